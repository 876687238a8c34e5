"""Removing things for good. Each step can be repeated, or run by two processes at once."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns import uploads
from campaigns.keeping import unused
from campaigns.lore import indexing
from campaigns.lore.models import Page, Revision
from campaigns.models import Campaign, StoredEntry
from campaigns.room.models import Recording
from characters.models import Portrait
from nightlongs.storage import files

# Every table waits while a transaction is open, so each is kept short.
ENTRIES_AT_A_TIME = 500


def _delete_pages(campaign_id: str, doomed: QuerySet[Page]) -> None:
    for page_id in list(doomed.values_list("id", flat=True)):
        with transaction.atomic():
            # Asked again, in case it has just been brought back.
            if page := doomed.select_for_update().filter(id=page_id).only("id").first():
                indexing.forget_words(campaign_id, page_id)
                page.delete()


def pages(campaign_id: str, which: Q) -> None:
    """With their history, and the pictures that no other page shows or ever showed."""
    doomed = Page.objects.filter(which, campaign=campaign_id)
    if not doomed.exists():
        return
    names = unused.names_linked(Q(campaign=campaign_id, page__in=doomed))
    _delete_pages(campaign_id, doomed)
    revisions = Revision.objects.filter(page__campaign=campaign_id)
    for picture in unused.lore_pictures(campaign_id, timezone.now()):
        if picture.name in names and not revisions.filter(body__icontains=picture.file_name).exists():
            picture.discard()


def tracks(doomed: QuerySet[Recording]) -> None:
    for recording in list(doomed):
        with transaction.atomic():
            uploads.remove(recording.campaign_id, recording.upload)
            recording.delete()


def map_pictures(campaign_id: str, ids: Iterable[str]) -> None:
    for picture_id in ids:
        uploads.remove(campaign_id, f"maps/{picture_id}/")


def portraits(ids: Iterable[str]) -> None:
    for portrait_id in ids:
        Portrait.objects.filter(id=portrait_id).delete()
        files.discard([Portrait(id=portrait_id).path])


def campaign(campaign_id: str) -> None:
    """The records go last, as they are what says that it is deleted."""
    _delete_pages(campaign_id, Page.objects.filter(campaign=campaign_id))
    uploads.remove(campaign_id, "")
    entries = StoredEntry.objects.filter(campaign=campaign_id)
    while some := list(entries.values_list("id", flat=True)[:ENTRIES_AT_A_TIME]):
        entries.filter(id__in=some).delete()
    Campaign.objects.filter(id=campaign_id).delete()
