"""The safety card, and lines and veils."""

from msgspec.structs import replace

from campaigns.room.state import Boundary, BoundaryKind
from campaigns.table.engine.draft import Draft
from rules.play.command import Command
from rules.play.lines import Line
from rules.refusal import Refusal
from rules.words import checked_text, one_line

BOUNDARY_LENGTH = 120
MOST_BOUNDARIES = 60


class PauseTable(Command, frozen=True, tag="pause_table"):
    allowed = "anyone"
    anonymous = True
    undoable = False

    def apply(self, play: Draft) -> None:
        if not play.room.paused:
            play.room = replace(play.room, paused=True)
            play.lines.append(Line("pause", "Someone has asked for a pause."))


class ResumeTable(Command, frozen=True, tag="resume_table"):
    undoable = False

    def apply(self, play: Draft) -> None:
        if play.room.paused:
            play.room = replace(play.room, paused=False)
            play.lines.append(Line("pause", "Play goes on."))


class AddBoundary(Command, frozen=True, tag="add_boundary"):
    """Not in the log, and kept in alphabetical order, as when one was added would hint at who added it."""

    allowed = "anyone"
    anonymous = True
    undoable = False

    kind: BoundaryKind
    text: str

    def apply(self, play: Draft) -> None:
        text = checked_text(one_line(self.text), f"A {self.kind}", BOUNDARY_LENGTH)
        if not text:
            raise Refusal("Name the subject first, such as spiders.")
        boundaries = {*play.room.boundaries, Boundary(self.kind, text[0].upper() + text[1:])}
        if len(boundaries) > MOST_BOUNDARIES:
            raise Refusal(f"A table can have {MOST_BOUNDARIES} lines and veils at most. The GM can remove some.")
        play.room = replace(play.room, boundaries=tuple(sorted(boundaries)))


class RemoveBoundary(Command, frozen=True, tag="remove_boundary"):
    undoable = False

    kind: BoundaryKind
    text: str

    def apply(self, play: Draft) -> None:
        gone = Boundary(self.kind, self.text)
        play.room = replace(play.room, boundaries=tuple(each for each in play.room.boundaries if each != gone))


COMMANDS = (PauseTable, ResumeTable, AddBoundary, RemoveBoundary)
