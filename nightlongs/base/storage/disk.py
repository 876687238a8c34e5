"""Make changes to files outlast a power cut, and recognise a full disk."""

import errno
import os
import secrets
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_POSTGRESQL_DISK_FULL = "53100"


def may_be_full(error: BaseException | None) -> bool:
    """Say whether a full disk may have caused this error. SQLite reports some of those as plain disk errors."""
    if error is None:
        return False
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    # The low byte is SQLite's primary result code.
    if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return True
    return getattr(error, "sqlstate", "") == _POSTGRESQL_DISK_FULL or may_be_full(error.__cause__ or error.__context__)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves the data in the drive's cache. Some file systems, such as network ones, refuse this.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync(path: Path) -> None:
    """Flush a file's contents, or a folder's list of names, to the disk. Windows flushes folders by itself."""
    if os.name == "nt" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        _flush(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync(folder.parent)


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Open a file to write. It appears whole or not at all, and only its owner can read it."""
    make_folder(path.parent)
    draft = path.with_name(f".{secrets.token_hex(8)}")
    try:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
        sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def write(path: Path, data: bytes) -> None:
    with writing(path) as file:
        file.write(data)
