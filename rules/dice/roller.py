"""Rolls a parsed formula."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import floor
from types import MappingProxyType

from msgspec import Struct

from rules.dice.arithmetic import COMPARISONS, Number, written
from rules.dice.limits import MAX_DICE, TooManyDice
from rules.dice.reading import read_aloud
from rules.dice.source import Dice
from rules.dice.steps import step_for
from rules.dice.throw import Die, Throw
from rules.dice.tray import Step, Tray
from rules.dice.tree import Chain, Comparison, Formula, Node, Pool, has_dice, unwrapped

NO_VALUES: Mapping[str, int] = MappingProxyType({})


class Rolled(Struct, frozen=True):
    total: int
    passed: bool | None
    """Whether the total passed the formula's test, or None if it has no test."""
    throw: Throw


class _Test(Struct, frozen=True):
    holds: Callable[[Number, Number], bool]
    roll_target: Step


def roll(formula: Formula, dice: Dice, values: Mapping[str, int] = NO_VALUES) -> Rolled:
    """Roll a formula. `values` are the sheet values for `@name`, keyed by casefolded name."""
    roll_total, test, reading, in_successes = _prepared(formula)
    fallen: list[Die] = []
    tray = Tray(dice, values, fallen)
    exact, working = roll_total(tray)
    total = floor(exact)
    result = f"{total}"
    if in_successes:
        result += " success" if total == 1 else " successes"
    working = f"{reading}: {working} = {total if total == exact else written(exact)}"
    passed = None
    if test is not None:
        target, target_working = test.roll_target(tray)
        passed = test.holds(exact, target)
        result += ", pass" if passed else ", fail"
        if target_working != written(target):
            target_working += f" = {written(target)}"
        working += f", against {target_working}"
    elif total != exact:
        working += f", rounded down to {total}"
    # A term of one die skips this check while it is rolled, so the whole roll is checked here.
    if len(fallen) > MAX_DICE:
        raise TooManyDice
    return Rolled(total, passed, Throw(formula.source, tuple(fallen), result, working, total=total, passed=passed))


@lru_cache(maxsize=512)
def _prepared(formula: Formula) -> tuple[Step, _Test | None, str, bool]:
    total, test = formula.tree, None
    if isinstance(tested := unwrapped(total), Comparison):
        total = tested.left
        test = _Test(COMPARISONS[tested.comparison], step_for(tested.right))
    return step_for(total), test, read_aloud(formula), _is_in_successes(total)


def _is_in_successes(node: Node) -> bool:
    """Say whether the total is a number of successes: a count of dice, or a sum of counts and plain numbers."""
    match unwrapped(node):
        case Pool() as pool:
            return pool.is_counted
        case Chain(first, rest) if rest[0][0] in "+−":
            rolled = list(filter(has_dice, [first, *(term for _, term in rest)]))
            return bool(rolled) and all(map(_is_in_successes, rolled))
        case _:
            return False
