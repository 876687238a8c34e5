"""Searching the log, a bounded stretch at a time, among the lines that the viewer may see."""

from collections.abc import Callable
from itertools import islice

from msgspec import Struct

from campaigns.lore.text.terms import plain
from campaigns.table import storage
from campaigns.table.entry import Entry, Marked
from campaigns.table.sight import Sight, Viewer, lines_for
from rules.play.lines import Line

MOST_FOUND = 30
MOST_WORDS = 8
MOST_SEEN = 5000
"""Counted among the viewer's own entries, so that where a search pauses says nothing of the others."""
MOST_READ = 20_000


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


class Query(Struct, frozen=True):
    words: tuple[str, ...] = ()
    kind: str = ""
    names: frozenset[str] = frozenset()

    @classmethod
    def asked(cls, sight: Sight, text: str, kind: str, who: str) -> "Query":
        """Asking for a player finds their characters too."""
        names = {who, *(each.name for each in sight.cast.values() if each.player == who)} if who else set()
        return cls(tuple(_plain(text[:200]).split()[:MOST_WORDS]), kind if kind in KINDS else "", frozenset(names))

    def matches(self, line: Line) -> bool:
        speaker = line.speaker.name if line.speaker else ""
        if (self.names and speaker not in self.names) or (self.kind and not KINDS[self.kind](line)):
            return False
        # Other lines name whomever they are about, and do not show their speaker.
        text = _plain(f"{speaker} {line.text}" if line.kind in ("say", "whisper") else line.text)
        return all(word in text for word in self.words)


class Found(Struct, frozen=True):
    entries: list[Marked]
    """The newest first."""
    further: str
    """The id of the entry from which to go on, or empty at the start of the log."""


def search(campaign_id: str, viewer: Viewer, query: Query, up_to: int) -> Found:
    found: list[Entry] = []
    seen, further = 0, ""
    for read, entry in enumerate(islice(storage.entries_backwards(campaign_id, up_to, 100), MOST_READ), 1):
        lines = lines_for(viewer, entry)
        if any(map(query.matches, lines)):
            if len(found) == MOST_FOUND:
                further = found[-1].id
                break
            found.append(entry)
        seen += bool(lines)
        if seen == MOST_SEEN or read == MOST_READ:
            further = entry.id
            break
    return Found(storage.with_marks(found), further)
