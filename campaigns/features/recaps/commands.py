"""The command that records which lore page holds a night's recap."""

from campaigns.features.recaps.state import Recaps
from campaigns.table.engine.draft import Draft
from rules.play.command import Command
from rules.refusal import Refusal


class NoteRecap(Command, frozen=True):
    """Record a recap's page. Only the view that wrote the page gives this command, never a socket."""

    undoable = False

    was: Recaps
    now: Recaps

    def apply(self, play: Draft) -> None:
        if play[Recaps] != self.was:
            raise Refusal("That recap has just been written.")
        play[Recaps] = self.now
