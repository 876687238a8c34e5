"""Remove campaigns and portraits for good. Each step can be repeated, or run by two processes at once."""

from collections.abc import Iterable

from campaigns import uploads
from campaigns.models import Campaign, StoredEntry
from campaigns.table.installed import declared
from characters.models import Portrait
from nightlongs.base.storage import files

# Every table waits while a transaction is open, so each is kept short.
ENTRIES_AT_A_TIME = 500


def portraits(ids: Iterable[str]) -> None:
    for portrait_id in ids:
        Portrait.objects.filter(id=portrait_id).delete()
        files.discard([Portrait(id=portrait_id).path])


def campaign(campaign_id: str) -> None:
    """Remove a campaign. Its records go last, because they mark it as deleted if this is interrupted."""
    for feature in declared("purging"):
        if feature.campaign:
            feature.campaign(campaign_id)
    uploads.remove(campaign_id, "")
    entries = StoredEntry.objects.filter(campaign=campaign_id)
    while some := list(entries.values_list("id", flat=True)[:ENTRIES_AT_A_TIME]):
        entries.filter(id__in=some).delete()
    Campaign.objects.filter(id=campaign_id).delete()
