"""Write a backup or an archive from the command line, into a folder that the user chose."""

import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.files import locks

from nightlongs.base.storage import disk

PREFIX = "nightlongs-unfinished-"
LOCK = "in-use.lock"


def _remove_abandoned(parent: Path) -> None:
    """Remove the working folders of commands that were killed. A command that is still running holds its lock."""
    for path in parent.glob(f"{PREFIX}*/{LOCK}"):
        with suppress(OSError):
            with path.open("r+b") as file:
                is_abandoned = locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
            if is_abandoned:
                shutil.rmtree(path.parent)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which becomes `path` only if the block succeeds. Only its owner can read it.

    The draft is in a working folder beside `path`, where the block may keep other files for a while. The folder is not
    hidden, so that anyone can see what a killed command left, and the next command that writes there removes it.
    """
    _remove_abandoned(path.parent)
    # A plain `kill` then clears up as Ctrl+C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        tempfile.TemporaryDirectory(prefix=PREFIX, dir=path.parent) as folder,
        Path(folder, LOCK).open("wb") as lock,
    ):
        locks.lock(lock, locks.LOCK_EX)
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft
        disk.sync(draft)
        draft.replace(path)
    disk.sync(path.parent)
