"""Load what other processes have stored at a table since this one last looked.

Only changed records are read. Everything else stays the same object, which keeps the caches that rest on it.
"""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from msgspec import Raw, Struct, json
from msgspec.structs import asdict, replace

from campaigns.models import Record, StoredEntry
from campaigns.table.engine.entry import Entry
from campaigns.table.engine.state import State, assembled, read_record
from campaigns.table.store import loading
from campaigns.table.store.writer import turn_at
from rules.board.walls import Walls

Value = TypeVar("Value", bound=Struct)

MOST_READ_BY_KEY = 900

_changes = json.Decoder(list[tuple[tuple[str, ...], Raw, Raw]])


class CaughtUp(Struct, frozen=True):
    state: State
    number: int
    missed: list[Entry] | None
    """These are the entries to send to open screens, or None if there are too many."""


def catch_up_from(campaign_id: str, state: State, known: int, longest_replay: int) -> CaughtUp:
    later = StoredEntry.objects.filter(campaign=campaign_id, number__gt=known).order_by("number")
    changes = list(later.values_list("changes", flat=True)[: longest_replay + 1])
    keys = {key[0] for each in changes for key, _, _ in _changes.decode(each)}
    number = known + len(changes)
    if len(changes) > longest_replay or len(keys) > MOST_READ_BY_KEY:
        state, number = loading.load_state(campaign_id)
    elif keys:
        stored = dict(Record.objects.filter(campaign=campaign_id, key__in=keys).values_list("key", "data"))
        if later.filter(number__gt=number).exists():
            # Some of those records may be newer than the entries, so read both again with the table locked.
            with turn_at(campaign_id):
                return catch_up_from(campaign_id, state, known, longest_replay)
        state = _with_records(state, keys, stored)
    missed = loading.entries_between(campaign_id, known, number) if number - known <= longest_replay else None
    return CaughtUp(state, number, missed)


def _with_records(state: State, keys: Collection[str], stored: Mapping[str, str]) -> State:
    """Give the state with these records replaced. A key that is missing from `stored` has been deleted."""
    on_maps = [key.split("/") for key in keys if key.startswith("map/")]
    touched, rebuilt = {path[1] for path in on_maps}, {path[1] for path in on_maps if path[2] == "wall"}
    old = state.game.boards
    # Walls are most of a large map, so they are left out of the work unless one has changed.
    opened = [old[key] if key in rebuilt else replace(old[key], walls=Walls()) for key in touched & old.keys()]
    records: dict[str, Any] = {
        start + key: record
        for start, collection in state.collections(opened).items()
        for key, record in collection.items()
        if start + key in stored or start + key not in keys
    }
    fresh = assembled(state.system, records | {key: read_record(state.system, key, stored[key]) for key in stored})
    boards = {key: each for key, each in old.items() if key not in touched or key in fresh.game.boards}
    for key, board in fresh.game.boards.items():
        if key in old:
            board = _sharing(old[key], board if key in rebuilt else replace(board, walls=old[key].walls))
        boards[key] = board
    return _sharing(state, replace(fresh, game=_sharing(state.game, replace(fresh.game, boards=boards))))


def _sharing(old: Value, new: Value) -> Value:
    return replace(new, **{name: was for name, was in asdict(old).items() if was == getattr(new, name)})
