"""What a server does in the background: backups, the daily sweep, and looking after the database."""

import logging
import threading
import time
from collections.abc import Callable
from importlib import import_module

from django.conf import settings
from django.db import connection

from campaigns.trash import unfinished
from campaigns.trash.sweep import sweep
from nightlongs.backups import access, making
from nightlongs.backups.automatic import NightEnds
from nightlongs.base.storage import checkpoints, data_folder, database

logger = logging.getLogger(__name__)

DAY = 24 * 60 * 60
LOOK_EVERY = 60 * 60
NIGHT_END_SECONDS = 3
ACCESS_SECONDS = 30
CHECKPOINT_SECONDS = 30


def do_if_due() -> None:
    """Make the daily backup, then sweep. Of several processes, the first to look does it."""
    folder = settings.DATA_DIR / "daily"
    last_done = folder / "last-done"
    with data_folder.alone_in(folder):
        if not last_done.exists():
            last_done.touch()
        # It is due a little early, so that the hour does not creep later each day. abs allows for a clock put back.
        if abs(time.time() - last_done.stat().st_mtime) < DAY - LOOK_EVERY / 2:
            return
        try:
            making.prune("daily", making.make("daily"))
            last_done.touch()
        finally:
            # The sweep runs even if the backup failed, because on a full disk it is what frees space.
            sweep()
            import_module(settings.SESSION_ENGINE).SessionStore.clear_expired()


def _shorten_log_if_due() -> None:
    """Run a checkpoint if one is due. Web pages write to the database too, perhaps for days while no table does."""
    if checkpoints.is_due():
        with database.tables_writing:
            checkpoints.run()


def repeat(job: Callable[[], None], seconds: float, what: str) -> None:
    """Run a job in a thread of its own, with a pause after each run. A failure is logged, and the job goes on."""

    def keep_running() -> None:
        while True:
            try:
                job()
            except Exception as error:
                logger.error("%s failed: %s", what, error)
            finally:
                connection.close()
            time.sleep(seconds)

    threading.Thread(target=keep_running, name=what, daemon=True).start()


def start() -> None:
    repeat(do_if_due, LOOK_EVERY, "The daily backup or sweep")
    repeat(unfinished.clear_away, DAY, "Clearing away an unfinished import")
    repeat(NightEnds().back_up_if_due, NIGHT_END_SECONDS, "The backup at a night’s end")
    repeat(access.record_changes, ACCESS_SECONDS, "Recording replaced links")
    repeat(_shorten_log_if_due, CHECKPOINT_SECONDS, "A checkpoint")
