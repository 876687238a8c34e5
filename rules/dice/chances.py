"""Finds the exact odds of a game's roll, by running its rule on every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeVar

from rules.dice.source import Dice

Outcome = TypeVar("Outcome", bound=Hashable)
First = TypeVar("First", bound=Hashable)
Second = TypeVar("Second", bound=Hashable)


class _NeedsDie(Exception):
    def __init__(self, sides: int) -> None:
        self.sides = sides


def _replay(faces: tuple[int, ...]) -> Dice:
    remaining = iter(faces)

    def dice(sides: int) -> int:
        face = next(remaining, None)
        if face is None:
            raise _NeedsDie(sides)
        return face

    return dice


def every_fall(rule: Callable[[Dice], Outcome]) -> dict[Outcome, Fraction]:
    """Return the chance of each outcome of a rule. This suits a few dice: build larger pools with `combine`."""
    odds: dict[Outcome, Fraction] = defaultdict(Fraction)
    falls: list[tuple[tuple[int, ...], tuple[int, ...]]] = [((), ())]
    while falls:
        faces, sizes = falls.pop()
        try:
            outcome = rule(_replay(faces))
        except _NeedsDie as needed:
            falls += [((*faces, face), (*sizes, needed.sides)) for face in range(needed.sides, 0, -1)]
        else:
            odds[outcome] += Fraction(1, prod(sizes))
    return dict(odds)


def combine(
    rule: Callable[[First, Second], Outcome], first: dict[First, Fraction], second: dict[Second, Fraction]
) -> dict[Outcome, Fraction]:
    """Return the odds of `rule` applied to two independent rolls."""
    odds: dict[Outcome, Fraction] = defaultdict(Fraction)
    for (one, one_chance), (other, other_chance) in product(first.items(), second.items()):
        odds[rule(one, other)] += one_chance * other_chance
    return dict(odds)


def mid_ranks(worst_first: Iterable[tuple[Outcome, Fraction]]) -> dict[Outcome, float]:
    """Return, for each outcome, the share of rolls that it beats. Ties count half, so any roll averages 0.5.

    The result is empty if there is only one outcome, because no luck is involved.
    """
    ranks, worse = {}, Fraction(0)
    for outcome, chance in worst_first:
        ranks[outcome] = round(float(worse + chance / 2), 4)
        worse += chance
    return ranks if len(ranks) > 1 else {}


def percent(chance: Fraction | float) -> str:
    """Write a chance as a whole percentage. Only an impossible result is 0%, and only a certain one is 100%."""
    halves = int(chance * 200) if isinstance(chance, float) else chance.numerator * 200 // chance.denominator
    rounded = (halves + 1) // 2
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"
