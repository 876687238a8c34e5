"""The difference between two states, field by field, and how to take it back."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, json

from campaigns.table.state import State, from_records
from rules.refusal import Refusal


class Change(Struct, frozen=True, array_like=True):
    key: tuple[str, ...]
    """A record's key, then the path to one field. A record that comes or goes has no path, and None on one side."""
    before: Any
    after: Any


def _plain(record: Struct | None) -> Any:
    # By way of JSON, so that values compare equal to those read back from the database.
    return json.decode(json.encode(record))


def _differences(key: tuple[str, ...], before: Any, after: Any) -> Iterator[Change]:
    # The rules check the options, and a sheet, as a whole. Half of one version and half of another may make no sense.
    is_one_value = key == ("options",) or key[1:] == ("sheet",)
    if not is_one_value and isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for field, value in after.items():
            if value != before[field]:
                yield from _differences((*key, field), before[field], value)
    else:
        yield Change(key, before, after)


def compare(before: State, after: State) -> tuple[list[Change], dict[str, Struct | None]]:
    """The changes, and the records to store (None for one to delete)."""
    if before is after:
        return [], {}
    old, new = before.records(), after.records()
    records = {
        key: new.get(key) for key in old | new if old.get(key) is not new.get(key) and old.get(key) != new.get(key)
    }
    changes = [each for key in records for each in _differences((key,), _plain(old.get(key)), _plain(new.get(key)))]
    return changes, records


def undone(state: State, changes: Sequence[Change]) -> State:
    """Allowed while every key still holds its *after* value, and nothing else has come to rely on it."""
    superseded = Refusal("Something later changed the same things. Undo that first, or set the numbers by hand.")
    records = {key: _plain(record) for key, record in state.records().items()}
    for change in changes:
        *path, field = change.key
        holder = records
        for step in path:
            holder = holder.get(step)  # type: ignore[assignment]
            if not isinstance(holder, dict):
                raise superseded
        if holder.get(field) != change.after:
            raise superseded
        holder[field] = change.before
    restored = from_records(state.system, {key: json.encode(data) for key, data in records.items() if data is not None})
    if not restored.is_whole():
        raise superseded
    return restored
