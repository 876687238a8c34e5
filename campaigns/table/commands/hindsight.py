"""Commands about something that was done, or sent, earlier."""

from msgspec.structs import replace

from campaigns.table.changes import undone
from campaigns.table.draft import Draft
from campaigns.table.entry import Entry, Mark, secret_rolls
from rules.play.command import Command, Id
from rules.play.lines import EVERYONE, Audience, Line
from rules.refusal import Refusal


class AboutEntry(Command, frozen=True):
    """The table reads the named entry from the database before deciding one of these."""

    undoable = False

    entry: Id
    """Empty for the latest that can be undone, which may be a change to the map that the log does not show."""

    def mark(self, play: Draft, mark: Mark) -> Entry:
        if play.recalled is None:
            raise Refusal("There is no such entry in this log." if self.entry else f"Nothing is left to be {mark}.")
        if play.recalled.marks and (mark in play.recalled.marks or "undone" in play.recalled.marks):
            raise Refusal(f"That has already been {'undone' if 'undone' in play.recalled.marks else mark}.")
        play.marking = (mark, play.recalled.entry.id)
        return play.recalled.entry


class Undo(AboutEntry, frozen=True, tag="undo"):
    def apply(self, play: Draft) -> None:
        entry = self.mark(play, "undone")
        if not entry.undoable:
            raise Refusal("That cannot be undone.")
        state = undone(play.state(), entry.changes)
        play.details, play.game = state.details, state.game
        play.nights, play.recaps, play.room = state.nights, state.recaps, state.room
        # Each audience is told in the words that it first heard, so an undo gives nothing away.
        first_heard: dict[Audience, Line] = {}
        for line in entry.lines:
            first_heard.setdefault(line.audience, line)
        for audience, line in first_heard.items():
            play.lines.append(Line("undo", f"Undone: {line.text}", audience, play.actor.speaker))


class Reveal(AboutEntry, frozen=True, tag="reveal"):
    def apply(self, play: Draft) -> None:
        lines = secret_rolls(self.mark(play, "revealed"))
        if not lines:
            raise Refusal("There is no secret roll in that entry.")
        play.lines += [replace(line, kind="reveal", text=f"Revealed: {line.text}", audience=EVERYONE) for line in lines]


class Withdraw(Command, frozen=True, tag="withdraw"):
    """Sent under the id of a command that is too old to resend: acknowledged if that was stored, else refused."""

    allowed = "anyone"

    def apply(self, play: Draft) -> None:
        raise Refusal("Something that you did while the connection was down never reached the table. Try it again.")


COMMANDS = (Undo, Reveal, Withdraw)
