"""Merges two people's edits of the same text."""

from difflib import Match, SequenceMatcher
from typing import Any

MOST_STEPS = 500_000


class BoundedMatcher(SequenceMatcher[str]):
    """A `SequenceMatcher` with a limit on its work. Lines that it does not get to count as changed.

    Without a limit, a long and repetitive page can take minutes.
    """

    a: list[str]
    b2j: dict[str, list[int]]
    _steps = 0

    def find_longest_match(self, alo: int = 0, ahi: Any = None, blo: int = 0, bhi: Any = None) -> Match:
        self._steps += sum(1 + len(self.b2j.get(line, ())) for line in self.a[alo:ahi])
        return super().find_longest_match(alo, ahi, blo, bhi) if self._steps <= MOST_STEPS else Match(alo, blo, 0)


def _kept_lines(base: list[str], edit: list[str]) -> dict[int, int]:
    blocks = BoundedMatcher(None, base, edit).get_matching_blocks()
    return {old + offset: new + offset for old, new, size in blocks for offset in range(size)}


def merged(was: str, theirs: str, mine: str) -> tuple[str, bool]:
    """Return the merged text, and whether both people changed the same lines. If so, both versions are kept."""
    if theirs in (was, mine):
        return mine, False
    base, first, second = (text.split("\n") for text in (was, theirs, mine))
    in_first, in_second = _kept_lines(base, first), _kept_lines(base, second)
    anchors = [(line, in_first[line], in_second[line]) for line in sorted(in_first.keys() & in_second.keys())]
    lines: list[str] = []
    clashed, starts = False, (0, 0, 0)
    for ends in (*anchors, (len(base), len(first), len(second))):
        old, one, other = (
            text[start:end] for text, start, end in zip((base, first, second), starts, ends, strict=True)
        )
        if one == old or other in (old, one):
            lines += other if one == old else one
        else:
            lines += [*one, *other]
            clashed = True
        lines += base[ends[0] : ends[0] + 1]
        starts = (ends[0] + 1, ends[1] + 1, ends[2] + 1)
    return "\n".join(lines), clashed
