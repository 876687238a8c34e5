"""Copy SQLite's write-ahead log into the database, at a moment when nothing else can write.

Before SQLite 3.51.3, a checkpoint that overlaps another connection's commit can damage the database. See "The
WAL-Reset Bug" in https://sqlite.org/wal.html. SQLite's automatic checkpoints can overlap in that way, so the settings
turn them off. The tables' writer, long jobs and housekeeping call this module instead.
"""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from django.db import DatabaseError, connection

LONGEST_LOG = 16 * 2**20
"""SQLite cuts the log's file back to this size when it starts the log again, so a larger file means a longer log."""
LOOK_SECONDS = 0.1
LOCK_WAIT_SECONDS = 1

_next_look = 0.0


def is_due() -> bool:
    """Say whether the log is too long. This runs after every commit, so it seldom looks at the disk."""
    global _next_look
    if time.monotonic() < _next_look or connection.vendor != "sqlite":
        return False
    _next_look = time.monotonic() + LOOK_SECONDS
    try:
        return Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size > LONGEST_LOG
    except OSError:
        return False


def run() -> None:
    """Make a checkpoint while a second connection holds the write lock, which keeps out other processes too.

    A FULL checkpoint takes that lock itself, but it goes ahead without it after a wait, and it waits for backups.
    """
    path = connection.settings_dict["NAME"]
    # A busy database or a full disk loses nothing here: the log keeps its pages for the next try.
    with suppress(sqlite3.Error, DatabaseError), closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        connection.ensure_connection()
        connection.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
