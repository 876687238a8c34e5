"""Works out a roll's odds for the odds page, with few enough points to draw."""

from fractions import Fraction
from itertools import accumulate

from msgspec import Struct

from rules import workers
from rules.dice.brief import average, in_brief
from rules.dice.notation import parse
from rules.dice.odds import is_quick
from rules.dice.reading import read_aloud
from rules.odds import is_game_roll, odds_of, read_request
from rules.refusal import Refusal

MOST_POINTS = 200
LONGEST_FRACTION = 10**12
# The ends of a long tail are left out once they are this unlikely, because they would only flatten the chart.
TAIL = 2e-4


class Point(Struct, frozen=True):
    outcome: int | str
    exactly: float
    at_least: float
    fraction: str


class Series(Struct, frozen=True):
    roll: str
    reading: str = ""
    note: str = ""
    problem: str = ""
    points: tuple[Point, ...] = ()
    thinned: bool = False


def _fraction(chance: Fraction) -> str:
    return str(chance) if chance.denominator < LONGEST_FRACTION else ""


def _work_out(text: str) -> Series:
    roll, values = read_request(text)
    odds = odds_of(roll, values)
    chances = [float(chance) for chance in odds.chances.values()]
    at_least = list(accumulate(reversed(chances)))[::-1]
    points = [
        Point(outcome, exactly, min(more, 1), "" if odds.note else _fraction(chance))
        for (outcome, chance), exactly, more in zip(odds.chances.items(), chances, at_least, strict=True)
    ]
    if odds.note or len(points) > MOST_POINTS:
        points = [each for each in points if each.at_least > TAIL and each.at_least - each.exactly < 1 - TAIL]
    stride = -(-len(points) // MOST_POINTS)
    words = [] if is_game_roll(roll) else [read_aloud(parse(roll))]
    words += [in_brief(odds)] if words or average(odds) is not None else []
    return Series(
        text,
        " · ".join(f"{each[0].upper()}{each[1:]}" for each in words if each != roll),
        odds.note,
        points=tuple(points[::stride]),
        thinned=stride > 1,
    )


def series_for(text: str) -> Series:
    """Work out the odds of one typed roll. A slow one goes to a worker process, and a bad one gets a `problem`."""
    try:
        roll, values = read_request(text)
        return _work_out(text) if is_game_roll(roll) or is_quick(parse(roll), values) else workers.run(_work_out, text)
    except Refusal as refusal:
        return Series(text, problem=str(refusal))
