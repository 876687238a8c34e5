"""Making backups, and keeping their number down."""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.db import connection
from django.utils import timezone

from nightlongs.backups import manifest
from nightlongs.backups.databases import database
from nightlongs.backups.manifest import DATABASE, UPLOADS, Manifest
from nightlongs.storage import data_folder, disk, versions
from nightlongs.storage.files import FOLDERS

Kind = Literal["daily", "before-upgrade", "before-restore", "manual"]


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def listed(kind: str = "") -> list[Path]:
    """Oldest first."""
    return sorted(path for path in folder().glob(f"[0-9]*{kind}") if (path / manifest.NAME).exists())


def stamp() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S}"


def share(target: Path, *sources: Path) -> None:
    """A hard link takes no more room. A copy is for disks that have none, or where no source is on the same disk."""
    target.parent.mkdir(parents=True, exist_ok=True)
    for source in sources:
        with suppress(OSError):
            os.link(source, target)
            return
    shutil.copyfile(sources[0], target)
    disk.sync(target)


def sync_folders(root: Path) -> None:
    for each, _, _ in os.walk(root):
        disk.sync(Path(each))


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


def share_uploads(target: Path, source: Path, *others: Path) -> None:
    """Whichever of them the target lacks. `others` may have the same files, on a disk where they can be linked."""
    for parent, _, names in chain(*(os.walk(source / each, onerror=_unless_gone) for each in FOLDERS)):
        for name in (Path(parent, each).relative_to(source) for each in names if not each.startswith(".")):
            if not (target / name).exists():
                with suppress(FileNotFoundError):
                    share(target / name, *(root / name for root in (source, *others)))


@contextmanager
def _draft() -> Iterator[Path]:
    """A whole backup, which is removed unless the block moves it."""
    draft = folder() / "unfinished"
    with data_folder.alone_in(folder()):
        shutil.rmtree(draft, ignore_errors=True)
        try:
            draft.mkdir(mode=0o700)
            sources = [Path(settings.MEDIA_ROOT), *(each / UPLOADS for each in listed()[-1:])]
            # Before and after, so that a file is there whether it comes or goes while the database is copied.
            share_uploads(draft / UPLOADS, *sources)
            database().dump(draft / DATABASE)
            share_uploads(draft / UPLOADS, *sources)
            disk.sync(draft / DATABASE)
            disk.write(draft / data_folder.KEY_FILE, settings.SECRET_KEY.encode())
            paths = sorted(path for path in draft.rglob("*") if path.is_file())
            files = {path.relative_to(draft).as_posix(): manifest.contents_of(path) for path in paths}
            version, made = versions.of_data_folder(), timezone.now().isoformat(timespec="seconds")
            migrations = versions.applied_migrations()
            manifest.write(draft, Manifest(manifest.FORMAT, version, made, connection.vendor, migrations, files))
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def make(kind: Kind) -> Path:
    with _draft() as draft:
        now = stamp()
        names = (folder() / f"{now}{f'.{number}' * (number > 1)}-{kind}" for number in count(1))
        path = next(each for each in names if not each.exists())
        sync_folders(draft)
        draft.rename(path)
        disk.sync(folder())
    return path


def make_zip(path: Path) -> None:
    with _draft() as draft, disk.writing(path) as file, zipfile.ZipFile(file, "w", strict_timestamps=False) as zipped:
        for each in sorted(each for each in draft.rglob("*") if each.is_file()):
            # Pictures and sound are compressed already.
            packing = zipfile.ZIP_DEFLATED if each.parent == draft else zipfile.ZIP_STORED
            zipped.write(each, each.relative_to(draft), packing)


def prune(kind: Kind, newest: Path) -> None:
    """`newest` is kept whatever the clock said when it was named."""
    with data_folder.alone_in(folder()):
        others = [each for each in listed(kind) if each != newest]
        for path in others[: max(len(others) + 1 - settings.BACKUPS_KEPT, 0)]:
            shutil.rmtree(folder() / "unfinished", ignore_errors=True)
            shutil.rmtree(path.rename(folder() / "unfinished"))
