"""Calculates exact distributions, as a whole-number weight for each outcome.

Each calculation is charged to a `WorkBudget` before it is made, so one that is too large is never started.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from math import lcm
from typing import TypeVar

Value = TypeVar("Value", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)
Result = TypeVar("Result", bound=Hashable)

_MAX_OUTCOMES = 50_000
# Python will not print a whole number of more than 4,300 digits.
_MAX_BITS = 8_000


class TooCostly(Exception):
    """The exact answer would take more work than the budget allows."""


class WorkBudget:
    """A limit on work. It counts steps and not seconds, so that a formula has the same answer on every machine.

    A step is about one multiplication of small weights, added into a table.
    """

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int, bits: int = 0) -> None:
        """Charge for some steps, or raise `TooCostly`. `bits` is the length of the weights: long ones cost more."""
        self.steps -= steps + steps * bits // 600
        if self.steps < 0 or bits > _MAX_BITS:
            raise TooCostly

    def hold(self, outcomes: int) -> None:
        """Raise `TooCostly` if this many outcomes are too many to keep in memory."""
        if outcomes > _MAX_OUTCOMES:
            raise TooCostly


def bits_in(weights: Mapping[Value, int]) -> int:
    return sum(weights.values()).bit_length()


def mapped(
    rule: Callable[[Value], Result], weights: Mapping[Value, int], budget: WorkBudget, cost: int
) -> dict[Result, int]:
    """Apply a rule to each outcome of a roll. `cost` is the steps that one use of the rule takes."""
    budget.spend(len(weights) * cost)
    results: dict[Result, int] = defaultdict(int)
    for value, weight in weights.items():
        results[rule(value)] += weight
    return results


def paired(
    rule: Callable[[Value, Other], Result],
    first: Mapping[Value, int],
    second: Mapping[Other, int],
    budget: WorkBudget,
    cost: int,
) -> dict[Result, int]:
    """Apply a rule to each pair of outcomes of two independent rolls."""
    pairs, first_bits, second_bits = len(first) * len(second), bits_in(first), bits_in(second)
    budget.spend(pairs * (cost + first_bits * second_bits // 100_000))
    budget.spend(pairs, first_bits + second_bits)
    results: dict[Result, int] = defaultdict(int)
    for one, one_weight in first.items():
        for other, other_weight in second.items():
            results[rule(one, other)] += one_weight * other_weight
        budget.hold(len(results))
    return results


def mixed(choices: list[tuple[Mapping[Value, int], int]], budget: WorkBudget) -> dict[Value, int]:
    """Return the weights when one of several rolls is chosen at random. Each comes with its weight of being chosen."""
    common = 1
    for weights, _ in choices:
        common = lcm(common, sum(weights.values()))
        budget.spend(2 * len(weights), common.bit_length())
    results: dict[Value, int] = defaultdict(int)
    for weights, share in choices:
        scale = share * common // sum(weights.values())
        for value, weight in weights.items():
            results[value] += weight * scale
        budget.hold(len(results))
    return results


def summed(weights: Mapping[int, int], count: int, budget: WorkBudget) -> dict[int, int]:
    """Return the weights of the sum of `count` identical dice.

    The sum is a power of the die's polynomial. J. C. P. Miller's recurrence gives each coefficient of a power from the
    earlier ones, in one pass however many dice there are.
    """
    if count == 1:
        return dict(weights)
    lowest = min(weights)
    rises = sorted((value - lowest, weight) for value, weight in weights.items() if value != lowest)
    reach = count * (max(weights) - lowest)
    budget.hold(reach)
    budget.spend((reach + 1) * (len(rises) + 2), count * bits_in(weights))
    sums = [weights[lowest] ** count]
    for above in range(1, reach + 1):
        total = 0
        for rise, weight in rises:
            if rise > above:
                break
            total += ((count + 1) * rise - above) * weight * sums[above - rise]
        sums.append(total // (above * weights[lowest]))
    return {count * lowest + above: weight for above, weight in enumerate(sums) if weight}
