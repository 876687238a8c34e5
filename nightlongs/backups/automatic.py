"""The backups that a server makes when a night ends and when it stops."""

import time
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db.models import Max

from campaigns.models import StoredEntry
from nightlongs.backups import making
from nightlongs.base.storage import data_folder

REST_SECONDS = 5 * 60
"""The least time between two tries at a night's backup. Nights that end sooner share the next one."""


def back_up(kind: making.Kind) -> Path:
    backup = making.make(kind, only_if_changed=True)
    making.prune(kind, backup)
    return backup


def _latest_entry_id() -> int:
    return StoredEntry.objects.aggregate(latest=Max("id"))["latest"] or 0


def _is_backed_up(night_ended: int) -> bool:
    """Another process that shares the data folder may have made the backup already."""
    last = making.last_manifest("night-end")
    return last is not None and night_ended < datetime.fromisoformat(last.made).timestamp() <= time.time()


class NightEnds:
    """Watch the log for the end of a night. This is done from another thread, so that no table waits for a backup."""

    def __init__(self) -> None:
        self._read_up_to = _latest_entry_id()
        self._waiting = 0
        """When the latest night ended, until it has been backed up."""
        self._next_try = 0.0

    def back_up_if_due(self) -> None:
        latest = _latest_entry_id()
        new_entries = StoredEntry.objects.filter(id__gt=self._read_up_to, id__lte=latest)
        # Nobody's words can match this, because JSON escapes their quotes.
        ends = new_entries.filter(lines__contains='"kind":"night_end"').values_list("at", flat=True)
        self._waiting, self._read_up_to = max([self._waiting, *ends]), latest
        # Times are in whole seconds, so a backup is known to be the later only from the next second.
        if self._waiting and int(time.time()) != self._waiting and time.monotonic() >= self._next_try:
            self._next_try = time.monotonic() + REST_SECONDS
            with data_folder.alone_in(settings.DATA_DIR / "daily"):
                if not _is_backed_up(self._waiting):
                    back_up("night-end")
            self._waiting = 0
