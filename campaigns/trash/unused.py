"""Finding the pictures that nothing refers to."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import chain

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaigns.features.lore.models import FILE_MODELS, LoreFile, Term
from campaigns.features.lore.text import terms
from campaigns.features.lore.visible_pages import starting
from campaigns.models import Record, StoredEntry, Upload
from characters.models import KeptCharacter, Portrait

_WORD = re.compile(r"[0-9A-Za-z]+")


def _unmentioned(ids: Iterable[str], texts: Iterable[str]) -> set[str]:
    left = {each for each in ids if _WORD.fullmatch(each)}
    for text in texts if left else ():
        left.difference_update(_WORD.findall(text))
        if not left:
            break
    return left


def _at_tables(among: Q, since: datetime) -> Iterable[str]:
    """Records first: whatever leaves or enters one meanwhile is then in an entry."""
    yield from Record.objects.filter(among).values_list("data", flat=True).iterator()
    entries = StoredEntry.objects.filter(among, at__gte=since.timestamp()).exclude(changes="[]")
    yield from entries.values_list("changes", flat=True).iterator()


def map_pictures(campaign_id: str, stored_before: datetime, unused_since: datetime) -> set[str]:
    """Their ids. Each has many files, named `maps/ID/...`."""
    files = Upload.objects.filter(campaign=campaign_id, name__startswith="maps/").values_list("name", "stored")
    latest = {name.split("/")[1]: stored for name, stored in files.order_by("stored")}
    settled = (picture for picture, stored in latest.items() if stored < stored_before)
    return _unmentioned(settled, _at_tables(Q(campaign=campaign_id), unused_since))


def portraits(among: Q, unused_since: datetime) -> set[str]:
    kept = KeptCharacter.with_deleted.values_list(Cast("data", TextField()), flat=True)
    ids = Portrait.objects.filter(among).values_list("id", flat=True)
    return _unmentioned(ids, chain(kept.iterator(), _at_tables(Q(), unused_since)))


def names_linked(pages: Q) -> set[str]:
    links = Term.objects.filter(pages, starting(terms.LINK)).values_list("term", flat=True)
    return {terms.link_of(term).name for term in links}


def lore_files(campaign_id: str, stored_before: datetime) -> list[LoreFile]:
    """Return the pictures and attachments that no page refers to, counting deleted pages."""
    recent = set(Upload.objects.filter(campaign=campaign_id, stored__gte=stored_before).values_list("name", flat=True))
    shown = names_linked(Q(campaign=campaign_id))
    files = (each for model in FILE_MODELS for each in model.objects.filter(campaign=campaign_id, arriving=False))
    return [each for each in files if each.name not in shown and each.upload not in recent]
