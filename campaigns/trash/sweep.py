"""The daily sweep: what was deleted more than 30 days ago, and what a killed server left half done."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Q
from django.utils import timezone

from campaigns import uploads
from campaigns.features.lore.models import FILE_MODELS, Page
from campaigns.features.maps.importing import SCRATCH
from campaigns.features.music.models import Recording
from campaigns.models import Campaign, Upload
from campaigns.table.store import loading
from campaigns.trash import purging, unfinished, unused
from campaigns.trash.deleted import deleted_campaigns, unlisted_tracks
from characters.models import KeptCharacter, Portrait
from nightlongs.base.storage import files
from nightlongs.base.storage.retention import restorable_since

logger = logging.getLogger(__name__)

# No upload or import is still going after this long.
UNFINISHED = timedelta(days=1)
# So that nothing is purged while another process is bringing it back at the last moment.
MARGIN = timedelta(hours=1)


def _sweep_tracks(campaign_id: str, expired: datetime, settled: set[str]) -> None:
    unlisted = unlisted_tracks(campaign_id, loading.load_state(campaign_id)[0])
    purging.tracks(unlisted.filter(deleted__lt=expired))
    strays = [each.id for each in unlisted.filter(deleted=None) if each.upload in settled]
    unlisted.filter(id__in=strays).update(deleted=timezone.now())


def _sweep_campaign(campaign_id: str, expired: datetime, abandoned: datetime) -> None:
    rows = Upload.objects.filter(campaign=campaign_id, stored__lt=abandoned)
    settled = set(rows.filter(name__regex="^(lore|attachments|music)/").values_list("name", flat=True))
    purging.pages(campaign_id, Q(state=Page.State.DELETED, state_since__lt=expired))
    if Recording.objects.filter(campaign=campaign_id).exists():
        _sweep_tracks(campaign_id, expired, settled)
    purging.map_pictures(campaign_id, unused.map_pictures(campaign_id, abandoned, expired))
    claimed = {each.upload for model in FILE_MODELS for each in model.objects.filter(campaign=campaign_id)}
    claimed |= {each.upload for each in Recording.objects.filter(campaign=campaign_id)}
    for name in settled - claimed:
        uploads.remove(campaign_id, name)


def _paths_in(folder: str) -> Iterator[str]:
    """Files, and empty folders."""
    with suppress(FileNotFoundError):
        folders, names = default_storage.listdir(folder)
        yield from (f"{folder}/{name}" for name in names) if folders or names else [folder]
        for each in folders:
            yield from _paths_in(f"{folder}/{each}")


def _sweep_files(abandoned: datetime) -> None:
    """Those with no row. They are listed before the rows are read, since a file is stored before its row."""
    paths = {path for folder in files.FOLDERS for path in _paths_in(folder)}
    paths -= {uploads.path_of(*row) for row in Upload.objects.values_list("campaign", "name").iterator()}
    paths -= {portrait.path for portrait in Portrait.objects.only("id").iterator()}
    # Files from before this database are another's, as when DATABASE_URL has just been set.
    founded = MigrationRecorder(connection).migration_qs.earliest("applied").applied
    for path in paths:
        with suppress(FileNotFoundError):
            if founded < default_storage.get_modified_time(path) < abandoned:
                files.discard([path])


def _sweep_scratch(abandoned: datetime) -> None:
    for folder in settings.DATA_DIR.glob(f"{SCRATCH}*"):
        with suppress(FileNotFoundError):
            if folder.stat().st_mtime < abandoned.timestamp():
                shutil.rmtree(folder)


def sweep() -> None:
    unfinished.clear_away()
    expired, abandoned = restorable_since() - MARGIN, timezone.now() - UNFINISHED
    doomed = {each.id for each in deleted_campaigns() if each.deleted < expired}
    for campaign_id in list(Campaign.objects.values_list("id", flat=True)):
        try:
            if campaign_id in doomed:
                purging.campaign(campaign_id)
            else:
                _sweep_campaign(campaign_id, expired, abandoned)
        except Exception:
            logger.exception("Could not sweep campaign %s", campaign_id)
    KeptCharacter.with_deleted.filter(deleted__lt=expired).delete()
    purging.portraits(unused.portraits(Q(stored__lt=expired) | Q(owner=None, stored__lt=abandoned), expired))
    _sweep_files(abandoned)
    _sweep_scratch(abandoned)
