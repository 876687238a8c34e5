"""Commit entries, in one thread. All that are waiting, from every table, share one transaction and one sync to disk."""

import asyncio
import logging
import queue
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from django.db import IntegrityError, connection, transaction
from msgspec import Struct, json

from campaigns.models import Record, StoredEntry
from campaigns.table.engine.decide import Decision
from campaigns.table.engine.entry import FORMAT, is_public
from nightlongs.base.storage import checkpoints, database
from nightlongs.base.storage.database import Row
from rules.refusal import Refusal

logger = logging.getLogger(__name__)

# A batch must fit in one statement, under SQLite's limit on parameters.
MOST_IN_BATCH = 64
ENTRY_COLUMNS = (
    *("campaign_id", "number", "token", "at", "seat", "command_id"),
    *("lines", "changes", "format", "undoable", "public", "mark", "marked"),
)
_RECORDS = Record._meta.db_table


Done = asyncio.Future[None]
Rows = Callable[[], None]
"""A function like this stores rows outside the table's state.

It runs inside the entry's transaction, and may refuse.
"""


class Write(Struct):
    entry: Row
    saved: list[Row]
    deleted: list[Row]
    also: Rows | None


def write_for(
    campaign_id: str, number: int, seat: str, command_id: str, decision: Decision, also: Rows | None
) -> Write:
    entry, records = decision.entry, decision.records
    return Write(
        entry=(
            *(campaign_id, number, entry.id, entry.at, seat, command_id),
            *(json.encode(entry.lines).decode(), json.encode(entry.changes).decode(), FORMAT, entry.undoable),
            is_public(entry.lines),
            *(entry.marking or ("", "")),
        ),
        saved=[(campaign_id, key, json.encode(each).decode()) for key, each in records.items() if each is not None],
        deleted=[(campaign_id, key) for key, each in records.items() if each is None],
        also=also,
    )


def _store(writes: Sequence[Write]) -> None:
    # This uses as few statements as it can, since after each one the thread must wait for the GIL.
    statements = database.inserts(StoredEntry, ENTRY_COLUMNS, [write.entry for write in writes])
    upsert = 'ON CONFLICT (campaign_id, "key") DO UPDATE SET data = excluded.data'
    if saved := [row for write in writes for row in write.saved]:
        statements += database.inserts(Record, ("campaign_id", "key", "data"), saved, upsert)
    delete = f'DELETE FROM {_RECORDS} WHERE campaign_id = %s AND "key" = %s'
    statements += [(delete, row) for write in writes for row in write.deleted]
    also = [write.also for write in writes if write.also]
    # A lone statement is a transaction already.
    is_lone = len(statements) == 1 and not (also or database.needs_locks())
    with nullcontext() if is_lone else transaction.atomic(savepoint=False), connection.cursor() as cursor:
        database.lock(str(write.entry[0]) for write in writes)
        for statement in statements:
            cursor.execute(*statement)
        for store in also:
            store()


@contextmanager
def turn_at(campaign_id: str) -> Iterator[Callable[[Write], None]]:
    """Lock a table against other processes, so that what the block reads is still true when it stores."""
    with transaction.atomic():
        database.lock([campaign_id])
        yield lambda write: _store([write])


def _outcomes(writes: Sequence[Write]) -> list[Exception | None]:
    try:
        _store(writes)
    except Exception as error:
        if not isinstance(error, IntegrityError | Refusal):
            logger.error("Could not store an entry: %s", error)
            was_cut_off = connection.connection is None or not connection.is_usable()
            connection.close()
            if was_cut_off:
                # The commit may have got through, so a second try could double it.
                return [error] * len(writes)
        if len(writes) == 1:
            return [error]
        # Try them one by one to find the bad one. Savepoints would not do, as a foreign key fails only at commit.
        return [_outcomes([write])[0] for write in writes]
    return [None] * len(writes)


def _settle(results: list[tuple[Done, Exception | None]]) -> None:
    for done, error in results:
        if done.cancelled():
            continue
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)


class Writer:
    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[tuple[Write, Done]] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None

    def commit(self, write: Write) -> Done:
        """Queue a write.

        The future fails with `IntegrityError` if the entry's number or the command's id has been used.
        """
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
            self._thread.start()
        done = asyncio.get_running_loop().create_future()
        self._waiting.put((write, done))
        return done

    def _run(self) -> None:
        database.keep_own_connection()
        while True:
            batch = [self._waiting.get()]
            while len(batch) < MOST_IN_BATCH and not self._waiting.empty():
                batch.append(self._waiting.get())
            by_loop = defaultdict(list)
            database.note_play()
            with database.tables_writing:
                outcomes = _outcomes([write for write, _ in batch])
            for (_, done), error in zip(batch, outcomes, strict=True):
                by_loop[done.get_loop()].append((done, error))
            for loop, results in by_loop.items():
                if not loop.is_closed():
                    loop.call_soon_threadsafe(_settle, results)
            if checkpoints.is_due():
                with database.tables_writing:
                    checkpoints.run()


writer = Writer()
