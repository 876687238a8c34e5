"""Finding a night in the log."""

from collections.abc import Collection
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from campaigns.table.engine.entry import Entry, Marked
from campaigns.table.engine.seat import ANY_SPECTATOR
from campaigns.table.store import loading
from campaigns.table.view.visibility import lines_for
from rules.play.lines import Line

LONGEST_NIGHT = 20_000
"""The most entries that a recap reads. A longer night is told from its last ones."""
LATELY = 5000
"""How many entries back to look for the end of a night."""
_LONGEST_RUN = 20


class Night(Struct, frozen=True):
    title: str
    entries: list[Marked]
    """The night's entries, without those that were undone."""
    senders: dict[str, str]
    is_cut_short: bool = False

    @property
    def carries_on(self) -> bool:
        """Whether it took up an adventure that an earlier night left unfinished."""
        return any(line.kind == "carry_on" for each in self.entries[:1] for line in each.entry.lines)


class Lately(Struct, frozen=True):
    night_end: str = ""
    """The id of the entry that ended the last night."""
    next_has_begun: bool = False
    scenes_since: int = 0
    """The number of scenes in the night that has begun since."""
    carrying_on: bool = False
    """Whether the night that has begun since continues an unfinished adventure."""


def _standing(entries: list[Entry]) -> list[Marked]:
    return [each for each in loading.with_marks(entries) if "undone" not in each.marks]


def _told(campaign_id: str, kinds: Collection[str], up_to: int, most: int) -> list[tuple[str, Line]]:
    """List the public lines of those kinds in the last `most` entries, each with its entry's id."""
    entries = [each.entry for each in _standing(loading.entries_telling(campaign_id, kinds, up_to - most, up_to))]
    return [(entry.id, line) for entry in entries for line in lines_for(ANY_SPECTATOR, entry) if line.kind in kinds]


def _first_of_its_run(campaign_id: str, night_end: str) -> str:
    """Find the first of several ends of a night in a row.

    A second tap on the button ends nothing, and must not replace the night with an empty one.
    """
    number = loading.number_of(campaign_id, night_end) or 0
    for each in reversed(_standing(loading.entries_between(campaign_id, number - _LONGEST_RUN, number))):
        kinds = {line.kind for line in lines_for(ANY_SPECTATOR, each.entry)}
        if "night_end" in kinds:
            night_end = each.entry.id
        elif kinds - {"lore", "show"}:
            break
    return night_end


def lately(campaign_id: str, up_to: int) -> Lately:
    now = Lately()
    for entry_id, line in _told(campaign_id, ("night", "carry_on", "night_end", "scene"), up_to, LATELY):
        if line.kind == "night_end":
            now = Lately(entry_id)
        elif line.kind == "night":
            now = Lately(now.night_end, next_has_begun=True)
        elif line.kind == "carry_on":
            now = replace(now, carrying_on=True)
        else:
            # A GM who plays without an adventure begins a night just by setting a scene.
            now = replace(now, next_has_begun=True, scenes_since=now.scenes_since + 1)
    return replace(now, night_end=now.night_end and _first_of_its_run(campaign_id, now.night_end))


def sitting_before(campaign_id: str, night: Night) -> str:
    """Give the id of the entry that ended the previous night of the adventure that this night continues, if any."""
    if not night.carries_on:
        return ""
    start = loading.number_of(campaign_id, night.entries[0].entry.id) or 0
    # A night without an adventure may have come between the two. It has an end, but no beginning.
    bounds = _told(campaign_id, ("night", "night_end"), start - 1, LONGEST_NIGHT)
    ends = [entry_id for (_, before), (entry_id, _) in pairwise(bounds) if before.kind == "night"]
    return ends[-1] if ends else ""


def night_ending_at(campaign_id: str, night_end: str) -> Night:
    last = loading.number_of(campaign_id, night_end) or 0
    bounds = _told(campaign_id, ("night", "night_end"), last - 1, LONGEST_NIGHT)
    title, after = "", max(last - LONGEST_NIGHT, 0)
    if bounds:
        entry_id, line = bounds[-1]
        after = loading.number_of(campaign_id, entry_id) or 0
        if line.kind == "night":
            # The entry that begins a night may also set its first scene.
            title, after = line.text, after - 1
    entries = _standing(loading.entries_between(campaign_id, after, last))
    return Night(title, entries, loading.senders_between(campaign_id, after, last), not bounds and after > 0)
