"""Find the tracks that have been deleted, and remove them for good."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns import uploads
from campaigns.features.music.models import Recording
from campaigns.features.music.state import Music
from campaigns.models import Upload
from campaigns.table.engine.state import State
from campaigns.table.store import loading
from campaigns.trash.hooks import Cutoffs, DeletedThing, Purging, Restorable
from nightlongs.base.storage import retention


def _unlisted(campaign_id: str, state: State) -> QuerySet[Recording]:
    """Find the recordings that are not among the table's tracks.

    The state decides this, and not the row's mark, because a server may be killed between changing the two.
    """
    return Recording.objects.filter(campaign=campaign_id).exclude(id__in=[track.id for track in state[Music].tracks])


def deleted_tracks(campaign_id: str, state: State) -> QuerySet[Recording]:
    """Find the tracks that can still be brought back, with the last to be deleted first."""
    return _unlisted(campaign_id, state).filter(deleted__gt=retention.restorable_since()).order_by("-deleted")


def _delete(doomed: QuerySet[Recording]) -> None:
    for recording in list(doomed):
        with transaction.atomic():
            uploads.remove(recording.campaign_id, recording.upload)
            recording.delete()


def sweep(campaign_id: str, cutoffs: Cutoffs) -> None:
    """Remove the expired tracks. A recording that a killed server left unlisted is marked as deleted today."""
    if not Recording.objects.filter(campaign=campaign_id).exists():
        return
    unlisted = _unlisted(campaign_id, loading.load_state(campaign_id)[0])
    _delete(unlisted.filter(deleted__lt=cutoffs.expired))
    old_uploads = Upload.objects.filter(campaign=campaign_id, stored__lt=cutoffs.abandoned)
    strays = [each.id for each in unlisted.filter(deleted=None) if old_uploads.filter(name=each.upload).exists()]
    unlisted.filter(id__in=strays).update(deleted=timezone.now())


def make_room(campaign_id: str, state: State, stored_before: datetime) -> None:
    _delete(_unlisted(campaign_id, state).exclude(deleted=None))


def restorable(campaign_id: str, state: State) -> Restorable:
    tracks = [
        DeletedThing(track.name or "Untitled", track.deleted, reverse("restore-track", args=[campaign_id, track.id]))
        for track in deleted_tracks(campaign_id, state)
        if track.deleted
    ]
    none = "" if tracks else " No track has been deleted lately."
    return Restorable("Music", f"waits here for {retention.DAYS} days.{none}", tracks)


def _uploads_of_recordings(campaign_id: str) -> list[str]:
    return [recording.upload for recording in Recording.objects.filter(campaign=campaign_id)]


FILES = (uploads.FileKind("music", "Music", _uploads_of_recordings),)
PURGING = Purging(sweep=sweep, make_room=make_room, restorable=restorable)
