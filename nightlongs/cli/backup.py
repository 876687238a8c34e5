from argparse import Namespace
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError

from nightlongs.backups import making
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


def run(arguments: Namespace) -> None:
    prepare(arguments.data_dir)
    path = _zip_at(arguments.path) if arguments.path else None
    try:
        if path:
            making.make_zip(path)
        print(f"Backed up {settings.DATA_DIR} to {path or making.make('manual')}")
    except (OSError, DatabaseError) as error:
        raise Refusal(f"Cannot make the backup: {cause_of(error)}.") from error
