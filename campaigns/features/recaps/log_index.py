"""An index that says which entries of the log a search needs to read.

The log is divided into stretches of equal length. Each full stretch is indexed once, some time after it is written, so
that no command waits for it. Until then, a search reads the whole stretch. A change to `query` needs a migration that
deletes the index, which is then made again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from msgspec import Struct, msgpack

from campaigns.features.recaps.models import LogIndex
from campaigns.features.recaps.query import KINDS, Query, speaker_of, text_of
from campaigns.table.engine.seat import Viewer
from campaigns.table.store import loading
from campaigns.table.transport.table import Table
from nightlongs.base.storage.database import giving_way
from rules.play.lines import Audience, Line

STRETCH = 128
"""The number of entries in a stretch. Every search reads the last, unfinished one. A position must fit in a byte."""
MOST_SEATS_APART = 12
"""A line for more seats than this is indexed once, with the public lines, and not once for each seat."""
EVERYONE, GMS, OTHERS = "", "gms", "others"

Places = dict[str, bytearray]


class Holdings(Struct, array_like=True):
    """The index of one stretch: what its lines contain, each with the positions of the entries that contain it."""

    words: Places = {}
    kinds: Places = {}
    speakers: Places = {}

    def add(self, line: Line, place: int) -> None:
        words, kinds = text_of(line).split(), [name for name, fits in KINDS.items() if fits(line)]
        for places, keys in (self.words, words), (self.kinds, kinds), (self.speakers, [speaker_of(line)]):
            for key in keys:
                places.setdefault(key, bytearray()).append(place)

    def answering(self, query: Query) -> set[int]:
        """Give the positions of the entries that may match. An entry may match only across several of its lines."""
        wanted: list[Iterable[bytearray]] = [
            [places for name, places in self.speakers.items() if name in query.names or not query.names],
            *([places for held, places in self.words.items() if word in held] for word in query.words),
        ]
        if query.kind:
            wanted.append([self.kinds.get(query.kind, bytearray())])
        return set.intersection(*(set(b"".join(each)) for each in wanted))


_holdings = msgpack.Decoder(Holdings)


def _readers(audience: Audience) -> list[str]:
    """List the groups of readers that a line is indexed for.

    Secrets are indexed separately. Otherwise the time that a search took would show whether they held a word.
    """
    if (audience.gms and audience.others) or len(audience.seats) > MOST_SEATS_APART:
        return [EVERYONE]
    return [GMS] * audience.gms + [OTHERS] * audience.others + list(audience.seats)


def unindexed(campaign_id: str, up_to: int) -> list[int]:
    """List the full stretches that have no index yet, newest first."""
    done = set(LogIndex.objects.filter(campaign=campaign_id, readers=EVERYONE).values_list("stretch", flat=True))
    return [each for each in reversed(range(up_to // STRETCH)) if each not in done]


def index(campaign_id: str, stretch: int) -> None:
    held = defaultdict(Holdings, {EVERYONE: Holdings()})
    for place, entry in enumerate(loading.entries_between(campaign_id, stretch * STRETCH, (stretch + 1) * STRETCH)):
        for line in entry.lines:
            for readers in _readers(line.audience) if line.text else ():
                held[readers].add(line, place)
    rows = [
        LogIndex(campaign_id=campaign_id, stretch=stretch, readers=readers, holdings=msgpack.encode(each))
        for readers, each in held.items()
    ]
    with giving_way():
        # Another process may have got there first.
        LogIndex.objects.bulk_create(rows, ignore_conflicts=True)


_stretches_indexed: WeakKeyDictionary[Table, int] = WeakKeyDictionary()


async def bring_up_to_date(table: Table) -> None:
    if table.number // STRETCH > _stretches_indexed.get(table, 0):
        # This is recorded first, so that a failure is not repeated every second.
        _stretches_indexed[table] = table.number // STRETCH
        for stretch in await loading.read(unindexed, table.id, table.number):
            await loading.read(index, table.id, stretch)


def candidates(campaign_id: str, viewer: Viewer, query: Query, after: int, up_to: int) -> Iterator[int]:
    """Yield the number of every entry that matches for this viewer, newest first. Some of them may not match."""
    stretches = range(after // STRETCH, -(-up_to // STRETCH))
    readers = EVERYONE, GMS if viewer.is_gm else OTHERS, viewer.seat
    rows = LogIndex.objects.filter(campaign=campaign_id, readers__in=readers, stretch__gte=stretches.start)
    held = defaultdict(list)
    for stretch, holdings in rows.filter(stretch__lt=stretches.stop).values_list("stretch", "holdings"):
        held[stretch].append(holdings)
    words = [word.encode() for word in query.words]
    for stretch in reversed(stretches):
        places = set[int]() if stretch in held else set(range(STRETCH))
        for holdings in held.get(stretch, ()):
            if all(word in holdings for word in words):
                places |= _holdings.decode(holdings).answering(query)
        numbers = (stretch * STRETCH + place + 1 for place in sorted(places, reverse=True))
        yield from (each for each in numbers if each <= up_to)
