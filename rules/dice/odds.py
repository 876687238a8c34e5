"""Works out a formula's odds. They are exact if that is quick enough, and otherwise estimated from trial rolls."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import floor, sqrt
from random import Random

from msgspec import Struct

from rules.dice.limits import MAX_DICE, TooManyDice
from rules.dice.pool_odds import RARE
from rules.dice.roller import NO_VALUES, roll
from rules.dice.source import seeded_dice
from rules.dice.tree import SELECTIONS, Comparison, Formula, Group, Pool, has_dice, parts, unwrapped, walk
from rules.dice.tree_odds import TreeOdds, cost_of, settling_cost
from rules.dice.weights import TooCostly, WorkBudget, bits_in, mapped
from rules.refusal import Refusal

_QUICK_STEPS = 20_000
_EXACT_STEPS = 2_500_000
_ESTIMATE_STEPS = 2_500_000
_MAX_ROLLS = 20_000
_CUT_OFF = (
    "Cut off: dice can explode without end, so each term is followed "
    f"until fewer than one roll in {RARE:,} would go further."
)


class Odds(Struct, frozen=True):
    chances: dict[int | str, Fraction]
    """The chance of each total, lowest first, or of "pass" and "fail". They add up to 1, and none is 0."""
    note: str
    """Explains why the chances are not exact. It is empty if they are."""


def formula_odds(formula: Formula, values: Mapping[str, int] = NO_VALUES) -> Odds:
    try:
        return _exact(formula, values, WorkBudget(_EXACT_STEPS))
    except (TooCostly, TooManyDice):
        pass
    # This is outside the `except` block, so that the traceback and the large tables that it holds are freed first.
    return _estimate(formula, values)


def is_quick(formula: Formula, values: Mapping[str, int] = NO_VALUES) -> bool:
    """Say whether `formula_odds` would answer or refuse within a few milliseconds. This check is as quick."""
    try:
        _exact(formula, values, WorkBudget(_QUICK_STEPS))
    except (TooCostly, TooManyDice):
        return False
    except Refusal:
        pass
    return True


def _exact(formula: Formula, values: Mapping[str, int], budget: WorkBudget) -> Odds:
    tree_odds = TreeOdds(values, budget)
    weights = tree_odds.weights(formula.tree)
    totals: dict[int, int] = mapped(floor, weights, budget, cost_of(weights))
    # The time to reduce a fraction grows with the square of its length.
    bits = bits_in(totals)
    budget.spend(len(totals) * (8 + bits // 200), bits)
    return Odds(_chances(formula, totals), _CUT_OFF if tree_odds.is_cut_off else "")


def _chances(formula: Formula, totals: Mapping[int, int]) -> dict[int | str, Fraction]:
    whole = sum(totals.values())
    if isinstance(unwrapped(formula.tree), Comparison):
        verdicts = (("pass", 1), ("fail", 0))
        return {verdict: Fraction(totals[value], whole) for verdict, value in verdicts if value in totals}
    return {total: Fraction(totals[total], whole) for total in sorted(totals)}


def _estimate(formula: Formula, values: Mapping[str, int]) -> Odds:
    # A fixed seed gives everyone the same estimate, every time.
    dice = seeded_dice(Random(0))
    roll_cost, die_cost = _rolling_costs(formula)
    totals: Counter[int] = Counter()
    rolls = refused = spent = 0
    while rolls < _MAX_ROLLS and spent < _ESTIMATE_STEPS:
        try:
            rolled = roll(formula, dice, values)
        except TooManyDice:
            refused += 1
            spent += roll_cost + die_cost * MAX_DICE
        else:
            rolls += 1
            spent += roll_cost + die_cost * len(rolled.throw.dice)
            totals[rolled.total if rolled.passed is None else int(rolled.passed)] += 1
    if not rolls:
        raise TooManyDice
    # Two standard errors, for the worst case of an even chance.
    margin = 100 / sqrt(rolls)
    note = (
        f"Estimated from {rolls:,} trial rolls, as the exact odds are too large to work out. "
        f"A chance may be off by about {margin:.1f} percentage points, and rare results are missing."
    )
    if refused:
        note += f" Another {refused:,} went past the limit of {MAX_DICE:,} dice and are left out."
    return Odds(_chances(formula, totals), note)


def _rolling_costs(formula: Formula) -> tuple[int, int]:
    """Return two costs in budget steps: that of one roll without its dice, and that of each die."""
    nodes = list(walk(formula.tree))
    pools = [node for node in nodes if isinstance(node, Pool)]
    resized = [pool for pool in pools if any(map(has_dice, parts(pool)))]
    roll_cost = 20 + 15 * len(nodes) + sum(map(settling_cost, resized))
    # Each group that drops a member marks its dice again.
    groups = sum(isinstance(node, Group) for node in nodes)
    return roll_cost, 2 * groups + max(map(_die_cost, pools), default=0)


def _die_cost(pool: Pool) -> int:
    if isinstance(pool.sides, str) or any(modifier.action not in SELECTIONS for modifier in pool.modifiers):
        return 16 + len(pool.modifiers)
    return 5 if pool.modifiers else 3
