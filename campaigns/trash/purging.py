"""Removing things for good. Each step can be repeated, or run by two processes at once."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns import uploads
from campaigns.features.lore import indexing
from campaigns.features.lore.models import Page, Revision
from campaigns.features.music.models import Recording
from campaigns.models import Campaign, StoredEntry
from campaigns.trash import unused
from characters.models import Portrait
from nightlongs.base.storage import files
from nightlongs.base.storage.database import giving_way

# Every table waits while a transaction is open, so each is kept short.
ENTRIES_AT_A_TIME = 500
PAGES_AT_A_TIME = 20


def delete_pages(campaign_id: str, doomed: QuerySet[Page]) -> None:
    ids = list(doomed.values_list("id", flat=True))
    for start in range(0, len(ids), PAGES_AT_A_TIME):
        with giving_way():
            # Asked again, in case one has just been brought back.
            asked = doomed.select_for_update().filter(id__in=ids[start : start + PAGES_AT_A_TIME])
            if some := list(asked.values_list("id", flat=True)):
                indexing.forget_words(campaign_id, *some)
                Page.objects.filter(id__in=some).only("id").delete()


def pages(campaign_id: str, which: Q) -> None:
    """With their history, and the files that no other page shows or ever showed."""
    doomed = Page.objects.filter(which, campaign=campaign_id)
    if not doomed.exists():
        return
    names = unused.names_linked(Q(campaign=campaign_id, page__in=doomed))
    delete_pages(campaign_id, doomed)
    revisions = Revision.objects.filter(page__campaign=campaign_id)
    for file in unused.lore_files(campaign_id, timezone.now()):
        if file.name in names and not revisions.filter(body__icontains=file.file_name).exists():
            file.discard()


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
    delete_pages(campaign_id, Page.objects.filter(campaign=campaign_id))
    uploads.remove(campaign_id, "")
    entries = StoredEntry.objects.filter(campaign=campaign_id)
    while some := list(entries.values_list("id", flat=True)[:ENTRIES_AT_A_TIME]):
        entries.filter(id__in=some).delete()
    Campaign.objects.filter(id=campaign_id).delete()
