from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from campaigns.table.engine.changes import Change
from rules.play.lines import EVERYONE, Line

FORMAT = 1
"""Raised by any migration that reshapes records. Older entries can then be read, but not undone."""

EntryMark = Literal["undone", "revealed"]


class Entry(Struct, frozen=True):
    """What one command did."""

    id: str
    """Random, since a gap in numbers would show players that the GM had done something."""
    at: int
    lines: Sequence[Line]
    changes: Sequence[Change] = ()
    undoable: bool = False
    marking: tuple[EntryMark, str] | None = None
    """For an undo or a reveal: the mark, and the id of the earlier entry that gets it."""

    @property
    def is_undo(self) -> bool:
        """A redo marks an entry as undone too, but can itself be undone."""
        return self.marking is not None and self.marking[0] == "undone" and not self.undoable


class Marked(Struct, frozen=True):
    """An entry, with the marks that later ones have put on it."""

    entry: Entry
    marks: tuple[EntryMark, ...] = ()
    took_back: Entry | None = None
    """For an undo that a command is about: the entry that it undid."""


def is_public(lines: Sequence[Line]) -> bool:
    return any(line.audience == EVERYONE and line.text for line in lines)


def is_secret_roll(line: Line) -> bool:
    return bool(line.throws) and line.audience.gms and not line.audience.others


def secret_rolls(entry: Entry) -> list[Line]:
    """Those whose dice the players have not seen in another line."""
    secret = [line for line in entry.lines if is_secret_roll(line)]
    seen = {line.throws for line in entry.lines if line.audience.others} if secret else ()
    return [each for each in secret if each.throws not in seen]
