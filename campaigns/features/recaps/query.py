"""What a search of the log asks for, and which lines answer it."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from campaigns.features.lore.public_text import plain
from campaigns.table.view.visible_member import VisibleMember
from rules.play.lines import Line

MOST_WORDS = 8


def _one_of(*kinds: str) -> Callable[[Line], bool]:
    return lambda line: line.kind in kinds


KINDS: dict[str, Callable[[Line], bool]] = {
    "Talk": _one_of("say", "emote", "whisper"),
    "Rolls": lambda line: bool(line.throws),
    "Story": _one_of(
        "night", "carry_on", "scene", "scene_title", "passage", "clue", "ending", "night_end", "day", "lore", "show"
    ),
    "Clues": _one_of("clue"),
    "Fights": _one_of("fight", "round", "turn", "initiative", "order", "threat", "attack", "hold", "down", "up"),
    "Secrets": lambda line: bool(line.audience.note),
}


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else plain(text).replace("’", "'")


def speaker_of(line: Line) -> str:
    return line.speaker.name if line.speaker else ""


def text_of(line: Line) -> str:
    """Give the text to search in a line. Talk includes its speaker's name. Other lines name whom they are about."""
    return _plain(f"{speaker_of(line)} {line.text}" if line.kind in ("say", "whisper") else line.text)


class Query(Struct, frozen=True):
    words: tuple[str, ...] = ()
    kind: str = ""
    names: frozenset[str] = frozenset()

    @classmethod
    def asked(cls, cast: Iterable[VisibleMember], text: str, kind: str, who: str) -> "Query":
        """Read a search form. A search for a player also finds their characters."""
        names = {who, *(each.name for each in cast if each.player == who)} if who else set()
        return cls(tuple(_plain(text[:200]).split()[:MOST_WORDS]), kind if kind in KINDS else "", frozenset(names))

    def matches(self, line: Line) -> bool:
        if (self.names and speaker_of(line) not in self.names) or (self.kind and not KINDS[self.kind](line)):
            return False
        return all(map(text_of(line).__contains__, self.words))
