"""What a server does once a day: a backup, then the sweep. Of several processes, the first to look does it."""

import logging
import threading
import time
from importlib import import_module

from django.conf import settings
from django.db import connection

from campaigns.keeping.sweep import sweep
from nightlongs.backups import making
from nightlongs.storage import data_folder

logger = logging.getLogger(__name__)

DAY = 24 * 60 * 60
LOOK_EVERY = 60 * 60


def do_if_due() -> None:
    folder = settings.DATA_DIR / "daily"
    last_done = folder / "last-done"
    with data_folder.alone_in(folder):
        if not last_done.exists():
            last_done.touch()
        # Less a look, so that the hour does not creep later each day; abs, for a clock that has been put back.
        if abs(time.time() - last_done.stat().st_mtime) < DAY - LOOK_EVERY / 2:
            return
        try:
            making.prune("daily", making.make("daily"))
            last_done.touch()
        finally:
            # Even with no backup: on a full disk, this is what makes room.
            sweep()
            import_module(settings.SESSION_ENGINE).SessionStore.clear_expired()


def _keep_house() -> None:
    while True:
        try:
            do_if_due()
        except Exception as error:
            logger.error("The daily backup or sweep failed: %s", error)
        finally:
            connection.close()
        time.sleep(LOOK_EVERY)


def start() -> None:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()
