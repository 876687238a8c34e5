"""Replace an install's database, uploads and key with those of a backup."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from msgspec import Struct

from nightlongs.backups import making, manifest
from nightlongs.backups.databases import database
from nightlongs.backups.manifest import DATABASE, UPLOADS, Manifest, Source, damaged
from nightlongs.base.storage import data_folder, disk, versions
from nightlongs.base.storage.files import FOLDERS
from rules.refusal import Refusal

UNFINISHED = "restore-unfinished"
"""This file marks the data folder for as long as it is part old and part new."""
UPGRADING = "upgrade-unfinished"


def refuse_if_unfinished() -> None:
    if (mark := settings.DATA_DIR / UNFINISHED).exists():
        raise Refusal(f"A restore was cut short. Finish it with: nightlongs restore {os.fsdecode(mark.read_bytes())}")


@contextmanager
def _opened(path: Path) -> Iterator[Source]:
    if path.is_dir():
        yield path
        return
    try:
        with zipfile.ZipFile(path) as zipped:
            yield zipfile.Path(zipped)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise damaged(f"it is not a whole zip ({error})") from error


def _unpack(source: Source, name: str, size: int, target: Path) -> None:
    found = source / name
    if not found.is_file():
        raise damaged(f"{name} is missing")
    if size != (found.stat().st_size if isinstance(found, Path) else found.root.getinfo(name).file_size):
        raise damaged(f"{name} is not the size that it was")
    if isinstance(found, Path) and name.startswith(UPLOADS) and found.is_relative_to(making.folder()):
        making.share(target, found)
        return
    with found.open("rb") as file, disk.writing(target) as copy:
        shutil.copyfileobj(file, copy)


def _checked_copy(path: Path, staging: Path) -> Manifest:
    with _opened(path) as source:
        listed = manifest.read(source)
        versions.refuse_newer("That backup", listed.version, listed.migrations, MigrationLoader(None))
        if listed.engine != connection.vendor:
            raise Refusal(
                f"That backup is of a {listed.engine} database, and this install uses {connection.vendor}. "
                "Nothing was changed. To change database, export and import each campaign."
            )
        for name in {DATABASE, data_folder.KEY_FILE} - listed.files.keys():
            raise damaged(f"{name} is missing")
        for name, contents in listed.files.items():
            _unpack(source, name, contents.size, staging / name)
            if manifest.contents_of(staging / name) != contents:
                raise damaged(f"{name} does not match its checksum")
    making.sync_folders(staging)
    return listed


def _keep_what_is_there(live: Path) -> Path | None:
    try:
        return making.make("before-restore") if versions.applied_migrations() else None
    except DatabaseError:
        # The likeliest reason for a restore is that the database cannot be read, so its files are kept as they are.
        if not database().files():
            raise
        connection.close()
        kept = making.folder() / f"{making.stamp()}-damaged"
        disk.write(kept / data_folder.KEY_FILE, settings.SECRET_KEY.encode())
        for path in database().files():
            disk.sync(Path(shutil.copy2(path, kept)))
        making.share_uploads(kept / UPLOADS, live)
        making.sync_folders(kept)
        return kept


def _replace_uploads(live: Path, staged: Path) -> None:
    for each in FOLDERS:
        if (live / each).exists():
            shutil.rmtree(live / each)
        disk.make_folder(live / each)
    making.share_uploads(live, staged)
    for each in FOLDERS:
        making.sync_folders(live / each)


class Restored(Struct, frozen=True):
    made: str
    kept: Path | None
    """Where whatever the backup replaced is kept."""
    knew_later_changes: bool
    """Whether this data folder had a record of the links and passwords that have changed since."""


def restore(path: Path) -> Restored:
    # It imports models, and this module is imported before Django is set up.
    from nightlongs.backups import access_restoring

    folder, live = settings.DATA_DIR, Path(settings.MEDIA_ROOT)
    staging, unfinished = folder / "restoring", folder / UNFINISHED
    with data_folder.alone_in(folder):
        if data_folder.is_in_use(folder) or database().is_in_use():
            raise Refusal(f"A server or another command is using the data in {folder}. Stop it first.")
        shutil.rmtree(staging, ignore_errors=True)
        try:
            listed = _checked_copy(path, staging)
            is_retry = unfinished.exists()
            kept = None if is_retry else _keep_what_is_there(live)
            disk.write(unfinished, bytes(path))
            try:
                database().load(staging / DATABASE)
            except Refusal:
                # PostgreSQL has rolled back.
                if not is_retry:
                    unfinished.unlink()
                raise
            _replace_uploads(live, staging / UPLOADS)
            (staging / data_folder.KEY_FILE).replace(folder / data_folder.KEY_FILE)
            call_command("migrate", interactive=False, verbosity=0)
            knew_later_changes = access_restoring.carry_over(datetime.fromisoformat(listed.made))
            access_restoring.start_from_here()
            versions.stamp_data_folder(versions.THIS)
            (folder / UPGRADING).unlink(missing_ok=True)
            unfinished.unlink()
            disk.sync(folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
        if kept:
            making.prune("before-restore", kept)
    return Restored(listed.made, kept, knew_later_changes)
