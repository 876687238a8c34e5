"""Remove what imports left when they were killed or ran out of disk. Nobody can see it, but it takes up room."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files import locks
from django.db import DatabaseError
from django.db.models import Q

from campaigns.table.installed import declared
from campaigns.trash import purging, unused
from campaigns.trash.deleted import deleted_campaigns
from nightlongs.base.storage.disk import make_folder
from nightlongs.base.storage.files import told_of_failure
from nightlongs.base.storage.retention import restorable_since
from rules.refusal import Refusal

logger = logging.getLogger(__name__)

LOCK_FILE = "imports.lock"
SPARE_BYTES = 16 * 2**20


def _lock_file() -> IO[str]:
    """Open the file on which every running import shares a lock. The system releases that when a process dies.

    It is among the uploads, as that is the one folder that several machines share.
    """
    folder = Path(settings.MEDIA_ROOT)
    make_folder(folder)
    return (folder / LOCK_FILE).open("a")


def _remove_leftovers() -> None:
    for feature in declared("purging"):
        if feature.unfinished_imports:
            feature.unfinished_imports()
    # Until an archive's import ends, its campaign has no name and is marked as deleted long ago.
    for campaign in [each for each in deleted_campaigns() if not each.name and each.deleted <= restorable_since()]:
        purging.campaign(campaign.id)
        purging.portraits(unused.portraits(Q(owner=None), restorable_since()))


def clear_away() -> None:
    """Remove the leftovers, unless an import is running. Its rows look just the same."""
    with _lock_file() as file:
        if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            try:
                _remove_leftovers()
            finally:
                locks.unlock(file)


def require_spare_disk() -> None:
    """Stop an import before the disk is quite full, as removing its rows also needs room, and so do the tables."""
    if shutil.disk_usage(settings.DATA_DIR).free < SPARE_BYTES:
        raise Refusal("The server’s disk is too full for that import, so nothing was changed.")


@contextmanager
def undoing_quietly() -> Iterator[None]:
    """Wrap the removal of a failed import's rows. If that fails too, the first error is still the one reported."""
    try:
        yield
    except (OSError, DatabaseError) as error:
        logger.error("What a failed import left will be removed later: %s", error)


@contextmanager
def import_running() -> Iterator[None]:
    """Wrap an import. What earlier ones left is removed first, so that it counts against no limit."""
    with told_of_failure(), _lock_file() as file:
        clear_away()
        require_spare_disk()
        locks.lock(file, locks.LOCK_SH)
        try:
            yield
        finally:
            locks.unlock(file)
