"""Searching the log, a bounded stretch at a time, among the lines that the viewer may see."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec import Struct

from campaigns.lore.text.terms import plain
from campaigns.table import storage
from campaigns.table.entry import Marked
from campaigns.table.sight import Figure, Viewer, lines_for
from rules.play.lines import Line

MOST_FOUND = 30
MOST_WORDS = 8
MOST_SEEN = 5000
"""Counted among the viewer's own entries, so that where a search pauses says nothing of the others."""
MOST_READ = 20_000
STRETCH = 250


def _one_of(*kinds: str) -> Callable[[Line], bool]:
    return lambda line: line.kind in kinds


KINDS: dict[str, Callable[[Line], bool]] = {
    "Talk": _one_of("say", "emote", "whisper"),
    "Rolls": lambda line: bool(line.throws),
    "Story": _one_of("night", "scene", "passage", "clue", "ending", "night_end", "day", "lore", "show"),
    "Clues": _one_of("clue"),
    "Fights": _one_of("fight", "round", "turn", "initiative", "order", "threat", "attack", "hold", "down", "up"),
    "Secrets": lambda line: bool(line.audience.note),
}


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else plain(text).replace("’", "'")


class Gist(Struct, frozen=True, gc=False):
    """What a search needs of one line."""

    speaker: str
    kinds: tuple[str, ...]
    text: str

    @classmethod
    def of(cls, line: Line) -> "Gist":
        speaker = line.speaker.name if line.speaker else ""
        # Other lines name whomever they are about, and do not show their speaker.
        text = _plain(f"{speaker} {line.text}" if line.kind in ("say", "whisper") else line.text)
        return cls(speaker, tuple([name for name, fits in KINDS.items() if fits(line)]), text)


class Query(Struct, frozen=True):
    words: tuple[str, ...] = ()
    kind: str = ""
    names: frozenset[str] = frozenset()

    @classmethod
    def asked(cls, cast: Iterable[Figure], text: str, kind: str, who: str) -> "Query":
        """Asking for a player finds their characters too."""
        names = {who, *(each.name for each in cast if each.player == who)} if who else set()
        return cls(tuple(_plain(text[:200]).split()[:MOST_WORDS]), kind if kind in KINDS else "", frozenset(names))

    def matches(self, line: Gist) -> bool:
        if (self.names and line.speaker not in self.names) or (self.kind and self.kind not in line.kinds):
            return False
        return all(word in line.text for word in self.words)


class Stretch(Struct, frozen=True):
    """One viewer's part of a stretch of the log."""

    entries: list[tuple[str, list[Gist]]]
    """Each id with its lines, the newest first."""
    text: str
    """All of it, so that a stretch without a word is passed over at a glance."""


@lru_cache(maxsize=64)
def _stretch(campaign_id: str, viewer: Viewer, after: int, up_to: int) -> Stretch:
    """Kept, as entries never change and a search is made again with each letter typed."""
    read = reversed(storage.entries_between(campaign_id, after, up_to))
    entries = [(each.id, [*map(Gist.of, lines)]) for each in read if (lines := lines_for(viewer, each))]
    return Stretch(entries, " ".join([line.text for _, lines in entries for line in lines]))


class Found(Struct, frozen=True):
    entries: list[Marked]
    """The newest first."""
    further: str
    """The id of the entry from which to go on, or empty at the start of the log."""


def _matching(campaign_id: str, viewer: Viewer, query: Query, up_to: int) -> tuple[list[str], str]:
    found: list[str] = []
    seen, floor = 0, max(up_to - MOST_READ, 0)
    for after in reversed(range(floor - floor % STRETCH, up_to, STRETCH)):
        stretch = _stretch(campaign_id, viewer, max(after, floor), min(after + STRETCH, up_to))
        entries = stretch.entries[: MOST_SEEN - seen]
        if all(word in stretch.text for word in query.words):
            found += [entry_id for entry_id, lines in entries if any(map(query.matches, lines))]
        seen += len(entries)
        if len(found) > MOST_FOUND:
            return found[:MOST_FOUND], found[MOST_FOUND - 1]
        if seen == MOST_SEEN:
            return found, entries[-1][0]
    return found, storage.id_of(campaign_id, floor + 1) if floor else ""


def search(campaign_id: str, viewer: Viewer, query: Query, up_to: int) -> Found:
    found, further = _matching(campaign_id, viewer, query, up_to)
    return Found(storage.with_marks(storage.entries_with_ids(found)), further)
