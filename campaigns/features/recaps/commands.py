from campaigns.features.recaps.state import Recaps
from campaigns.table.engine.draft import Draft
from rules.play.command import Command
from rules.refusal import Refusal


class NoteRecap(Command, frozen=True):
    """Not for sockets: the view that gives it has written the page."""

    undoable = False

    was: Recaps
    now: Recaps

    def apply(self, play: Draft) -> None:
        if play[Recaps] != self.was:
            raise Refusal("That recap has just been written.")
        play[Recaps] = self.now
