"""Measure each player's luck against the exact odds of their rolls."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import sqrt
from statistics import fmean

from msgspec import Struct

from campaigns.features.recaps.night import Night
from campaigns.table.engine.entry import Marked, secret_rolls
from campaigns.table.engine.seat import ANY_SPECTATOR
from campaigns.table.view.visibility import lines_for
from rules.dice.brief import quick_odds
from rules.dice.throw import Throw
from rules.play.lines import Line
from rules.play.luck import formula_ranks
from rules.refusal import Refusal

MOST_FORMULAS = 100
"""The most typed formulas that one recap works out odds for. Each can take a few milliseconds."""


class Fall(Struct, frozen=True):
    seat: str
    luck: float
    throw: Throw
    line: Line


class Fortune(Struct, frozen=True):
    seat: str
    rolls: int
    luck: float

    @property
    def verdict(self) -> str:
        """Describe the luck in a word, by its standard errors from par.

        So one good roll does not make a charmed night. The variance of a rank is 1/12.
        """
        errors = (self.luck - 0.5) * sqrt(12 * self.rolls)
        if abs(errors) < 1:
            return "about par"
        return ("charmed" if errors > 0 else "cursed") if abs(errors) >= 2 else "lucky" if errors > 0 else "unlucky"


class _TypedFormulas:
    """Works out the luck of formulas typed in the chat. It is done at recap time, so that chat rolls stay cheap."""

    def __init__(self) -> None:
        self._ranks: dict[str, Mapping[int | str, float]] = {}

    def luck(self, line: Line, throw: Throw) -> float | None:
        formula = throw.label
        # A line about a cast member holds a roll from their sheet, which is labelled with its name.
        is_typed = line.kind in ("say", "emote", "roll") and not (line.facts.who or throw.role)
        if not (is_typed and throw.dice) or throw.total is None:
            return None
        if formula not in self._ranks and len(self._ranks) < MOST_FORMULAS:
            try:
                self._ranks[formula] = formula_ranks(quick_odds(formula, {}))
            except Refusal:
                self._ranks[formula] = {}
        ranks = self._ranks.get(formula)
        if not ranks:
            return None
        return ranks.get(throw.total if throw.passed is None else "pass" if throw.passed else "fail")


def _open_throws(marked: Marked) -> Iterator[tuple[Line, Throw]]:
    """Yield an entry's throws that the players have seen.

    A revealed throw counts in the entry where it was rolled, unless the players saw the same dice at the time.
    """
    lines = [line for line in lines_for(ANY_SPECTATOR, marked.entry) if line.kind != "reveal"]
    seen = [(line, throw) for line in lines for throw in line.throws]
    yield from seen
    if "revealed" in marked.marks:
        known = {(throw.seat, throw.dice) for _, throw in seen}
        secret = ((line, throw) for line in secret_rolls(marked.entry) for throw in line.throws)
        yield from ((line, throw) for line, throw in secret if (throw.seat, throw.dice) not in known)


def falls_in(night: Night, players: Collection[str]) -> list[Fall]:
    falls, typed = [], _TypedFormulas()
    for each in night.entries:
        for line, throw in _open_throws(each):
            seat = throw.seat or night.senders[each.entry.id]
            if seat in players and (luck := throw.luck if throw.seat else typed.luck(line, throw)) is not None:
                falls.append(Fall(seat, luck, throw, line))
    return falls


def fortunes(falls: Sequence[Fall]) -> list[Fortune]:
    """Sum up each player's luck, with the luckiest first."""
    by_seat = defaultdict(list)
    for fall in falls:
        by_seat[fall.seat].append(fall.luck)
    found = (Fortune(seat, len(ranks), fmean(ranks)) for seat, ranks in by_seat.items())
    return sorted(found, key=lambda each: -each.luck)
