"""Find the ids, such as those of pictures, that nothing refers to."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import chain

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaigns.models import Record, StoredEntry
from characters.models import KeptCharacter, Portrait

_WORD = re.compile(r"[0-9A-Za-z]+")


def unmentioned(ids: Iterable[str], texts: Iterable[str]) -> set[str]:
    """Return the ids that are in none of the texts."""
    left = {each for each in ids if _WORD.fullmatch(each)}
    for text in texts if left else ():
        left.difference_update(_WORD.findall(text))
        if not left:
            break
    return left


def table_texts(among: Q, since: datetime) -> Iterable[str]:
    """Yield the JSON of tables' records, and then of the changes that they have had since that moment.

    The records come first, so that whatever enters or leaves one meanwhile is found in a change.
    """
    yield from Record.objects.filter(among).values_list("data", flat=True).iterator()
    entries = StoredEntry.objects.filter(among, at__gte=since.timestamp()).exclude(changes="[]")
    yield from entries.values_list("changes", flat=True).iterator()


def portraits(among: Q, unused_since: datetime) -> set[str]:
    kept = KeptCharacter.with_deleted.values_list(Cast("data", TextField()), flat=True)
    ids = Portrait.objects.filter(among).values_list("id", flat=True)
    return unmentioned(ids, chain(kept.iterator(), table_texts(Q(), unused_since)))
