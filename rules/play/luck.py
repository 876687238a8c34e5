"""Record on a throw whose it was and how lucky it was, so that a recap never runs the rules again."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from rules.dice.chances import every_fall, mid_ranks
from rules.dice.odds import Odds
from rules.dice.throw import Throw
from rules.play.game import Member


def credited(throw: Throw, thrower: Member[Any, Any], luck: float | None) -> Throw:
    """Record a player's seat and luck on a throw.

    The GM's characters get none, as it would hint at their sheets. Nor do hidden ones, as it would say who they are.
    """
    return replace(throw, seat=thrower.seat, luck=luck) if thrower.seat and not thrower.hidden else throw


def retold(throw: Throw) -> Throw:
    """Remove the seat and luck from a throw that another line already counts."""
    return replace(throw, seat="", luck=None)


@cache
def _sum_ranks(sizes: tuple[int, ...]) -> dict[int, float]:
    return mid_ranks(sorted(every_fall(lambda dice: sum(map(dice, sizes))).items()))


def credited_by_sum(throw: Throw, thrower: Member[Any, Any], *, low_is_good: bool = False) -> Throw:
    """Record a player's luck on a throw of one or two dice that are added up."""
    if not (thrower.seat and throw.dice):
        return throw
    rank = _sum_ranks(tuple([die.sides for die in throw.dice]))[sum([die.face for die in throw.dice])]
    return credited(throw, thrower, round(1 - rank, 4) if low_is_good else rank)


def formula_ranks(odds: Odds | None, *, low_is_good: bool = False) -> Mapping[int | str, float]:
    """Rank each result of a formula from 0 to 1. The keys are its totals, or "pass" and "fail"."""
    if odds is None:
        return {}
    chances = list(odds.chances.items())
    return mid_ranks(chances[::-1] if low_is_good or "pass" in odds.chances else chances)
