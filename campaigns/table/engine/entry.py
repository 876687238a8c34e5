"""Define the log's entries, and the marks that later entries put on them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from campaigns.table.engine.changes import Change
from rules.play.lines import EVERYONE, Line

FORMAT = 1
"""Raise this in any migration that reshapes records which can be undone.

Older entries can then be read, but not undone.
"""

EntryMark = Literal["undone", "revealed"]


class Entry(Struct, frozen=True):
    """An entry is what one command did: the lines that it logged, and the changes that it made."""

    id: str
    """The id is random, since a gap in numbers would show players that the GM had done something."""
    at: int
    lines: Sequence[Line]
    changes: Sequence[Change] = ()
    undoable: bool = False
    marking: tuple[EntryMark, str] | None = None
    """An undo or a reveal puts this mark on the earlier entry with this id."""

    @property
    def is_undo(self) -> bool:
        """Say whether this entry is an undo. A redo also marks an entry as undone, but can itself be undone."""
        return self.marking is not None and self.marking[0] == "undone" and not self.undoable


class Marked(Struct, frozen=True):
    """An entry, with the marks that later ones have put on it."""

    entry: Entry
    marks: tuple[EntryMark, ...] = ()
    took_back: Entry | None = None
    """If the entry is an undo that is being redone, this is the entry that it undid."""


def is_public(lines: Sequence[Line]) -> bool:
    return any(line.audience == EVERYONE and line.text for line in lines)


def is_secret_roll(line: Line) -> bool:
    return bool(line.throws) and line.audience.gms and not line.audience.others


def secret_rolls(entry: Entry) -> list[Line]:
    """List the secret rolls whose dice the players have not seen in another line."""
    secret = [line for line in entry.lines if is_secret_roll(line)]
    seen = {line.throws for line in entry.lines if line.audience.others} if secret else ()
    return [each for each in secret if each.throws not in seen]
