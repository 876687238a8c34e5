"""Read tables and their logs from the database."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from operator import or_
from typing import Any, ParamSpec, TypeVar

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.crypto import salted_hmac
from msgspec import Raw, json
from msgspec.structs import replace

from campaigns.models import Campaign, Record, StoredEntry
from campaigns.table.engine.changes import Change
from campaigns.table.engine.entry import FORMAT, Entry, EntryMark, Marked
from campaigns.table.engine.state import State, from_records
from nightlongs.base.storage.database import MOST_PARAMETERS, keep_own_connection
from rules.play.lines import Line
from rules.systems import SYSTEMS

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_readers = ThreadPoolExecutor(2, "reader", keep_own_connection)
_lines = json.Decoder(tuple[Line, ...])
_changed_keys = json.Decoder(list[tuple[list[str], Raw, Raw]])
_LATEST_NUMBERS = (
    f"SELECT id, (SELECT MAX(number) FROM {StoredEntry._meta.db_table} WHERE campaign_id = campaign.id) "
    f"FROM {Campaign._meta.db_table} AS campaign WHERE id IN"
)
ENTRIES_AT_A_TIME = 500
_FURTHEST_UNDO = 1000
_SHOWN_COLUMNS = ("token", "at", "lines", "undoable", "format", "mark", "marked")


async def read(query: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Run a query in a reader thread. It must not block the event loop, or the one thread that Channels shares."""

    def run() -> Result:
        try:
            return query(*args, **kwargs)
        except DatabaseError:
            # These few threads keep their connections, as opening one costs more than most queries.
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_readers, run)


def _latest_number(campaign: str) -> Subquery:
    return Subquery(StoredEntry.objects.filter(campaign=OuterRef(campaign)).order_by("-number").values("number")[:1])


def latest_numbers(campaign_ids: Collection[str]) -> dict[str, int]:
    """Give each campaign's latest entry number. It runs for every page, and plain SQL is ten times as quick here."""
    with connection.cursor() as cursor:
        cursor.execute(f"{_LATEST_NUMBERS} ({','.join(['%s'] * len(campaign_ids)) or 'NULL'})", list(campaign_ids))
        return {campaign_id: number or 0 for campaign_id, number in cursor.fetchall()}


def load_state(campaign_id: str) -> tuple[State, int]:
    """Load a state and the number of its latest entry. One query reads both, so they agree."""
    system = SYSTEMS[Campaign.objects.values_list("system", flat=True).get(id=campaign_id)]
    rows = list(Record.objects.filter(campaign=campaign_id).values_list("key", "data", _latest_number("campaign")))
    return from_records(system, {key: data for key, data, _ in rows}), rows[0][2] if rows else 0


def states_without_maps(campaign_ids: Collection[str]) -> dict[str, State]:
    """Load several campaigns' states in one query, leaving out their maps."""
    rows = Record.objects.filter(campaign__in=campaign_ids).exclude(key__startswith="map/")
    records: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for campaign_id, system, key, data in rows.values_list("campaign", "campaign__system", "key", "data"):
        records[campaign_id, system][key] = data
    return {campaign_id: from_records(SYSTEMS[system], each) for (campaign_id, system), each in records.items()}


def _entries(rows: QuerySet[StoredEntry]) -> list[Entry]:
    """Read rows as entries, without their changes. Only an undo needs those."""
    found: Sequence[Any] = list(rows.values_list(*_SHOWN_COLUMNS))
    return [
        Entry(token, at, _lines.decode(lines), (), undoable and version == FORMAT, (mark, marked) if mark else None)
        for token, at, lines, undoable, version, mark, marked in found
    ]


def _log(campaign_id: str) -> QuerySet[StoredEntry]:
    return StoredEntry.objects.filter(campaign=campaign_id)


def _between(campaign_id: str, after: int, up_to: int) -> QuerySet[StoredEntry]:
    return _log(campaign_id).filter(number__gt=after, number__lte=up_to).order_by("number")


def entries_between(campaign_id: str, after: int, up_to: int) -> list[Entry]:
    return _entries(_between(campaign_id, after, up_to))


def batches_forwards(campaign_id: str, up_to: int) -> Iterator[list[Entry]]:
    for after in range(0, up_to, ENTRIES_AT_A_TIME):
        yield entries_between(campaign_id, after, min(after + ENTRIES_AT_A_TIME, up_to))


def entries_telling(campaign_id: str, kinds: Collection[str], after: int, up_to: int) -> list[Entry]:
    """List the entries that have a line of one of these kinds. People's words cannot match, as JSON escapes quotes."""
    telling = reduce(or_, (Q(lines__contains=f'"kind":"{kind}"') for kind in kinds))
    return _entries(_between(campaign_id, after, up_to).filter(telling))


def entries_numbered(campaign_id: str, numbers: Sequence[int]) -> list[Entry]:
    """List the entries with these numbers, newest first."""
    return _entries(_log(campaign_id).filter(number__in=numbers).order_by("-number"))


def senders_between(campaign_id: str, after: int, up_to: int) -> dict[str, str]:
    """Give the seat that sent each entry's command, by the entry's id."""
    return dict(_between(campaign_id, after, up_to).values_list("token", "seat"))


def entries_backwards(campaign_id: str, start: int, batch: int) -> Iterator[Entry]:
    """Yield the entries that have lines, from number `start` back to the first. They are read in batches, as needed."""
    told = _log(campaign_id).exclude(lines="[]").order_by("-number")
    while start > 0:
        found = _entries(told.filter(number__lte=start)[:batch])
        yield from found
        start = (number_of(campaign_id, found[-1].id) or 0) - 1 if len(found) == batch else 0
        batch = min(batch * 2, 5000)


def latest_public_entries(campaign_ids: Collection[str]) -> dict[str, Entry]:
    public = StoredEntry.objects.filter(campaign=OuterRef("id"), public=True).order_by("-number").values("token")[:1]
    tokens = dict(Campaign.objects.filter(id__in=campaign_ids).values_list(Subquery(public), "id"))
    return {tokens[entry.id]: entry for entry in _entries(StoredEntry.objects.filter(token__in=tokens))}


def number_of(campaign_id: str, entry_id: str) -> int | None:
    return _log(campaign_id).filter(token=entry_id).values_list("number", flat=True).first()


def id_of(campaign_id: str, number: int) -> str:
    return _log(campaign_id).values_list("token", flat=True).get(number=number)


def with_marks(entries: Sequence[Entry]) -> list[Marked]:
    marks: dict[str, list[EntryMark]] = defaultdict(list)
    for start in range(0, len(entries), MOST_PARAMETERS):
        ids = [entry.id for entry in entries[start : start + MOST_PARAMETERS]]
        # Excluding the blanks is what lets the database use its partial index.
        marking = StoredEntry.objects.exclude(marked="").filter(marked__in=ids)
        found: Sequence[Any] = list(marking.values_list("marked", "mark"))
        for entry_id, mark in found:
            marks[entry_id].append(mark)
    return [Marked(entry, tuple(sorted(marks[entry.id]))) for entry in entries]


Wanted = Callable[[Sequence[str], str], bool]
"""Says whether an entry is the one to undo, from the keys of the records that it changed and the seat that gave it."""


def _latest_undoable(campaign_id: str, is_wanted: Wanted) -> str:
    latest = _log(campaign_id).order_by("-number").values_list("token", "undoable", "mark", "marked", "seat")
    undone = set()
    for token, undoable, mark, marked, seat in latest[:_FURTHEST_UNDO]:
        if mark == "undone":
            undone.add(marked)
        if undoable and token not in undone:
            changes = _log(campaign_id).values_list("changes", flat=True).get(token=token)
            if is_wanted([key[0] for key, _, _ in _changed_keys.decode(changes)], seat):
                return token
    return ""


def _with_changes(campaign_id: str, entry_id: str) -> Entry | None:
    row = _log(campaign_id).filter(token=entry_id)
    for entry in _entries(row):
        return replace(entry, changes=json.decode(row.values_list("changes", flat=True).get(), type=list[Change]))
    return None


def recall(campaign_id: str, entry_id: str, is_wanted: Wanted = lambda keys, seat: True) -> Marked | None:
    """Load an entry with its changes and marks. With no id, load the latest wanted entry that can still be undone."""
    entry = _with_changes(campaign_id, entry_id or _latest_undoable(campaign_id, is_wanted))
    if entry is None:
        return None
    took_back = _with_changes(campaign_id, entry.marking[1]) if entry.marking and entry.is_undo else None
    return replace(with_marks([entry])[0], took_back=took_back)


def was_stored(campaign_id: str, seat_id: str, command_id: str) -> bool:
    named, anonymous = Q(seat=seat_id, command_id=command_id), Q(seat="", command_id=disguised(seat_id, command_id))
    return any(_log(campaign_id).exclude(command_id="").filter(each).exists() for each in (named, anonymous))


def disguised(seat_id: str, command_id: str) -> str:
    """Give the id to store an anonymous command under. It identifies a resend without naming the seat."""
    return command_id and salted_hmac("anonymous command", f"{seat_id}/{command_id}", algorithm="sha256").hexdigest()
