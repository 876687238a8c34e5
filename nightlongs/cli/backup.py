"""`nightlongs backup` backs up the whole install, even while it is serving."""

import gc
from argparse import Namespace
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from nightlongs.backups import making
from nightlongs.base.storage import disk
from nightlongs.preparation import cause_of, prepare
from rules.refusal import Refusal


def _zip_at(typed: str) -> Path:
    path = Path(typed).expanduser().resolve()
    if path.is_dir():
        path /= f"nightlongs-{making.stamp()}.zip"
    if path.exists():
        raise Refusal(f"There is already a file at {path}. Choose another name.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    return path


def _prepare_even_if_full(data_dir: str | None) -> None:
    """Open the data even on a full disk. SQLite needs room for a small file, unless it has the database to itself."""
    try:
        return prepare(data_dir)
    except Refusal as refusal:
        if not (disk.may_be_full(refusal) and connection.vendor == "sqlite"):
            raise
    connection.close()
    # Django does not close a connection that fails as it opens, and that one still has a lock.
    gc.collect()
    options = connection.settings_dict["OPTIONS"]
    options["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {options['init_command']}"
    return prepare(data_dir)


def run(arguments: Namespace) -> None:
    _prepare_even_if_full(arguments.data_dir)
    path = _zip_at(arguments.path) if arguments.path else None
    try:
        if path:
            making.make_zip(path)
        print(f"Backed up {settings.DATA_DIR} to {path or making.make('manual')}")
    except (OSError, DatabaseError) as error:
        advice = " Name a folder on a disk that has room." if disk.may_be_full(error) else ""
        raise Refusal(f"Cannot make the backup: {cause_of(error)}.{advice}") from error
