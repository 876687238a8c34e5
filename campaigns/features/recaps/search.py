"""Searching the log, a bounded step at a time, among the lines that the viewer may see."""

from itertools import islice

from msgspec import Struct

from campaigns.features.recaps import log_index
from campaigns.features.recaps.query import Query
from campaigns.table.engine.entry import Entry, Marked
from campaigns.table.engine.seat import Viewer
from campaigns.table.store import loading
from campaigns.table.view.visibility import lines_for

MOST_FOUND = 30
MOST_SEEN = 5000
"""The most entries that one step of a search looks at.

Only the viewer's own entries count, so the place where a search pauses says nothing about secret ones.
"""
MOST_STRETCHES = 80
READ_AT_A_TIME = log_index.STRETCH + MOST_FOUND


class Found(Struct, frozen=True):
    entries: list[Marked]
    """The entries that match, newest first."""
    further: str
    """The id of the entry to continue from. It is empty once the search has reached the start of the log."""


def _matching(campaign_id: str, viewer: Viewer, query: Query, up_to: int) -> tuple[list[Entry], str]:
    found: list[Entry] = []
    floor = max(up_to // log_index.STRETCH - MOST_STRETCHES, 0) * log_index.STRETCH
    numbers, seen = log_index.candidates(campaign_id, viewer, query, floor, up_to), 0
    while some := list(islice(numbers, READ_AT_A_TIME)):
        for entry in loading.entries_numbered(campaign_id, some):
            lines = lines_for(viewer, entry)
            if any(map(query.matches, lines)):
                if len(found) == MOST_FOUND:
                    return found, found[-1].id
                found.append(entry)
            if (seen := seen + bool(lines)) == MOST_SEEN:
                return found, entry.id
    return found, loading.id_of(campaign_id, floor + 1) if floor else ""


def search(campaign_id: str, viewer: Viewer, query: Query, up_to: int) -> Found:
    found, further = _matching(campaign_id, viewer, query, up_to)
    return Found(loading.with_marks(found), further)
