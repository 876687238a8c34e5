"""Noting on a throw whose it was and how well it fell, so that a recap never runs the rules again."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from rules.dice.chances import every_fall, mid_ranks
from rules.dice.odds import Odds
from rules.dice.throw import Throw
from rules.play.game import Member


def credited(throw: Throw, thrower: Member[Any, Any], luck: float | None) -> Throw:
    """Only players have luck. The GM's characters' would hint at their sheets, and a hidden one's at who they are."""
    return replace(throw, seat=thrower.seat, luck=luck) if thrower.seat and not thrower.hidden else throw


def retold(throw: Throw) -> Throw:
    """For a line that shows a throw which another line is credited with."""
    return replace(throw, seat="", luck=None)


@cache
def _sum_ranks(sizes: tuple[int, ...]) -> dict[int, float]:
    return mid_ranks(sorted(every_fall(lambda dice: sum(map(dice, sizes))).items()))


def credited_by_sum(throw: Throw, thrower: Member[Any, Any], *, low_is_good: bool = False) -> Throw:
    """For a throw of a die or two that are added up."""
    if not (thrower.seat and throw.dice):
        return throw
    rank = _sum_ranks(tuple([die.sides for die in throw.dice]))[sum([die.face for die in throw.dice])]
    return credited(throw, thrower, round(1 - rank, 4) if low_is_good else rank)


def formula_ranks(odds: Odds | None, *, low_is_good: bool = False) -> Mapping[int | str, float]:
    """By total, or by "pass" and "fail"."""
    if odds is None:
        return {}
    chances = list(odds.chances.items())
    return mid_ranks(chances[::-1] if low_is_good or "pass" in odds.chances else chances)
