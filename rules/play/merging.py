"""Merging two edits of one character, such as a player's and the GM's, so that both are kept."""

from collections import Counter
from collections.abc import Sequence
from operator import eq
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from rules.play.character import Character

SheetT = TypeVar("SheetT", bound=Struct)

_ABSENT: Any = object()
"""Stands for a row or a key that one version does not have."""


def merged(
    was: Character[SheetT], mine: Character[SheetT], theirs: Character[SheetT]
) -> tuple[Character[SheetT], list[str]]:
    """Combine two edits that both began from `was`.

    Where both changed the same thing in different ways, `mine` is used. The list describes each such clash.
    """
    merge = _Merge()
    return merge.values("", was, mine, theirs), merge.clashes


class _Merge:
    def __init__(self) -> None:
        self.clashes: list[str] = []

    def values(self, label: str, was: Any, mine: Any, theirs: Any) -> Any:
        if mine in (was, theirs) or _is_only_sorted(was, mine):
            return theirs
        are_alike = type(was) is type(mine) is type(theirs)
        if are_alike and isinstance(was, Struct):
            return self._fields(label, was, mine, theirs)
        if theirs == was:
            return mine
        if are_alike:
            if isinstance(was, dict):
                return self._keys(was, mine, theirs)
            if isinstance(was, tuple):
                return self._rows(label, was, mine, theirs)
        label = "the description" if label == " concept" else label.removeprefix(" sheet").replace("_", " ").strip()
        self.clashes.append(f"{label} (to “{str(theirs)[:60]}”)" if isinstance(theirs, str | int) else label)
        return mine

    def _fields(self, label: str, *versions: Struct) -> Struct:
        return replace(
            versions[0],
            **{
                field: self.values(f"{label} {field}", *(getattr(version, field) for version in versions))
                for field in versions[0].__struct_fields__
            },
        )

    def _keys(self, *versions: dict[str, Any]) -> dict[str, Any]:
        keys = {key: None for version in versions for key in version}
        values = {key: self.values(key, *(version.get(key, _ABSENT) for version in versions)) for key in keys}
        return {key: value for key, value in values.items() if value is not _ABSENT}

    def _rows(self, label: str, was: Sequence[Any], mine: Sequence[Any], theirs: Sequence[Any]) -> tuple[Any, ...]:
        """Merge lists such as skills or weapons, in which either edit may have added, removed or changed rows."""
        my_rows, my_new = _follow_rows(was, mine)
        their_rows, their_new = _follow_rows(was, theirs)
        versions = list(zip(was, my_rows, their_rows, strict=True))
        for row in my_new:
            twin = next((other for other in their_new if _is_same_row(row, other)), _ABSENT)
            their_new = [other for other in their_new if other is not twin]
            versions.append((_ABSENT, row, twin))
        versions += [(_ABSENT, _ABSENT, row) for row in their_new]
        rows = (self.values(_row_label(label, each), *each) for each in versions)
        return tuple(row for row in rows if row is not _ABSENT)


def _identity(row: Any) -> tuple[type, Any]:
    """Identify a row by its type and its first field, such as a weapon's name or a training's skill."""
    return type(row), astuple(row)[0] if isinstance(row, Struct) else row


def _row_label(label: str, versions: Sequence[Any]) -> str:
    return next((str(name) for row in versions if row is not _ABSENT and (name := _identity(row)[1])), label)


def _is_same_row(old: Any, new: Any) -> bool:
    return _identity(old) == _identity(new)


def _is_named(row: Any) -> bool:
    """Say whether people name and arrange this row themselves, as with a weapon.

    Others, such as skills, are picked from a list.
    """
    return isinstance(row, Struct) and "name" in row.__struct_fields__


def _may_be_renamed(old: Any, new: Any) -> bool:
    return type(old) is type(new) and _is_named(old)


def _is_only_sorted(was: Any, mine: Any) -> bool:
    """Say whether only the order of picked rows differs.

    That is not an edit, because a form lists them in its own order.
    """
    are_picked_rows = isinstance(was, tuple) and isinstance(mine, tuple) and not any(map(_is_named, was))
    return are_picked_rows and Counter(was) == Counter(mine)


# The ways to recognise a row after an edit, surest first. Each says whether the row may also have moved.
_RECOGNISERS = ((eq, False), (eq, True), (_is_same_row, False), (_is_same_row, True), (_may_be_renamed, False))


def _follow_rows(was: Sequence[Any], edited: Sequence[Any]) -> tuple[list[Any], list[Any]]:
    """Find what each old row has become in an edited list. The rows that are left over are new."""
    found, left_over = [_ABSENT] * len(was), dict(enumerate(edited))
    for recognises, may_move in _RECOGNISERS:
        for place, old in enumerate(was):
            matches = [at for at, new in left_over.items() if (may_move or at == place) and recognises(old, new)]
            if matches and found[place] is _ABSENT:
                found[place] = left_over.pop(matches[0])
    return found, list(left_over.values())
