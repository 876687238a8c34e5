"""Find the difference between two states, field by field, and reverse it for an undo."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct, ValidationError, json
from msgspec.structs import astuple, replace

from campaigns.table.engine.state import State, assembled, read_record
from rules.board.board import Board
from rules.play.game import Fight, Member
from rules.refusal import Refusal


class Change(Struct, frozen=True, array_like=True):
    key: tuple[str, ...]
    """This is a record's key, then the path to one field.

    A record that is added or removed has no path, and None on one side.
    """
    before: Any
    after: Any


def _plain(value: object) -> Any:
    # Going through JSON makes values compare equal to those read back from the database.
    return json.decode(json.encode(value))


def _is_one_value(key: tuple[str, ...]) -> bool:
    """Say whether a value must be undone whole.

    The rules check options and sheets as a whole, and a mix may not pass.
    """
    return key == ("options",) or key[1:] == ("sheet",)


def _differences(key: tuple[str, ...], before: Any, after: Any) -> Iterator[Change]:
    if (
        isinstance(before, dict)
        and isinstance(after, dict)
        and before.keys() == after.keys()
        and not _is_one_value(key)
    ):
        for field, value in after.items():
            if value != before[field]:
                yield from _differences((*key, field), before[field], value)
    else:
        yield Change(key, before, after)


def _record_changes(key: str, before: Struct | None, after: Struct | None) -> Iterator[Change]:
    """Yield the changes to one record. Members and fights change often, so only their changed fields are encoded."""
    if isinstance(before, Member | Fight) and after:
        for field, was, now in zip(after.__struct_fields__, astuple(before), astuple(after), strict=True):
            if was is not now and was != now:
                yield from _differences((key, field), _plain(was), _plain(now))
    else:
        yield from _differences((key,), _plain(before), _plain(after))


def unlike(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    """List the keys that were added, removed or changed."""
    if old is new:
        return []
    changed = [key for key, value in new.items() if (was := old.get(key)) is not value and was != value]
    return changed + sorted(old.keys() - new.keys())


def compare(before: State, after: State) -> tuple[list[Change], dict[str, Struct | None]]:
    """Give the changes, and the records to store. A record to delete is None."""
    if before is after:
        return [], {}
    # An unchanged value is the same object in both states, so most of a large table is skipped quickly.
    boards = [
        (before.game.boards.get(key), after.game.boards.get(key))
        for key in unlike(before.game.boards, after.game.boards)
    ]
    olds = before.collections(old for old, _ in boards if old)
    news = after.collections(new for _, new in boards if new)
    changes: list[Change] = []
    records = {}
    for start in olds | news:
        old, new = olds.get(start, {}), news.get(start, {})
        for key in unlike(old, new):
            records[start + key] = new.get(key)
            changes += _record_changes(start + key, old.get(key), new.get(key))
    return changes, records


def _reusing_maps(old: Mapping[str, Board], new: Mapping[str, Board]) -> dict[str, Board]:
    """Give the new maps, reusing the old objects where they are equal. That keeps the fog and sight cached on them."""
    kept = dict(new)
    for key in old.keys() & new.keys():
        if old[key].walls == new[key].walls:
            board = replace(new[key], walls=old[key].walls)
            kept[key] = old[key] if board == old[key] else board
    return kept


_SUPERSEDED = "Something later changed the same things. Undo that first, or set the numbers by hand."


def _with_values(records: Mapping[str, Struct], values: Sequence[tuple[tuple[str, ...], Any]]) -> dict[str, Any]:
    """Give the records that these keys are in, as plain data, with each key set to its value."""
    touched = {key: _plain(records.get(key)) for key in {path[0] for path, _ in values}}
    for (*path, field), value in values:
        holder = touched
        for step in path:
            holder = holder.get(step)  # type: ignore[assignment]
            if not isinstance(holder, dict):
                raise Refusal(_SUPERSEDED)
        holder[field] = value
    return touched


def _as_record(state: State, key: str, data: Any) -> Any:
    try:
        return None if data is None else read_record(state.system, key, json.encode(data))
    except ValidationError:
        raise Refusal(_SUPERSEDED) from None


def undone(state: State, changes: Sequence[Change]) -> State:
    """Give the state with these changes reversed.

    Refuse if a value has changed since, or something else relies on it.
    """
    records = state.records()
    # They are compared as records, since an entry from an earlier release lacks any field that was added since.
    for key, data in _with_values(records, [(each.key, each.after) for each in changes]).items():
        if _as_record(state, key, data) != records.get(key):
            raise Refusal(_SUPERSEDED)
    touched = _with_values(records, [(each.key, each.before) for each in changes])
    for key, data in touched.items():
        if data is None:
            records.pop(key, None)
        else:
            records[key] = _as_record(state, key, data)
    restored = assembled(state.system, records)
    # A record with no place in the state was on a map that has gone.
    if not restored.is_whole() or records.keys() - restored.records().keys():
        raise Refusal(_SUPERSEDED)
    return replace(restored, game=replace(restored.game, boards=_reusing_maps(state.game.boards, restored.game.boards)))
