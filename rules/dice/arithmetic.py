"""Defines the operators, comparisons and functions of formulas. Rolls and odds both use these tables."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from rules.dice.limits import MAX_NUMBER
from rules.refusal import Refusal

Number = int | Fraction


def bounded(number: Number) -> Number:
    """Refuse a number that is past the limit. Return a whole number as `int`, which is much faster than `Fraction`."""
    numerator, denominator = number.as_integer_ratio()
    if not -MAX_NUMBER <= numerator <= MAX_NUMBER or denominator > MAX_NUMBER:
        raise Refusal(f"A number in this formula grows too large or too fine: the limit is {MAX_NUMBER:,}.")
    return numerator if denominator == 1 else number


def _divide(dividend: Number, divisor: Number) -> Number:
    if divisor == 0:
        raise Refusal("This formula divides by zero. Keep the divisor above it, as in /max(1, …).")
    return bounded(Fraction(dividend, divisor))


def _round_half_up(number: Number) -> int:
    """Round to a whole number, with halves going up. Python's `round` sends them to the even side, as no game does."""
    return (2 * number + 1) // 2


OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": lambda left, right: bounded(left + right),
    "−": lambda left, right: bounded(left - right),
    "×": lambda left, right: bounded(left * right),
    "/": _divide,
}
COMPARISONS: dict[str, Callable[[Number, Number], bool]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
FUNCTIONS_OF_ONE: dict[str, Callable[[Number], Number]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _round_half_up,
    "abs": lambda number: max(number, -number),
}
FUNCTIONS_OF_SEVERAL: dict[str, Callable[[Number, Number], Number]] = {"min": min, "max": max}


def written(number: Number) -> str:
    """Write a number as a decimal if three places are exact, and otherwise as a fraction."""
    if number.denominator > 1 and 1000 % number.denominator == 0:
        whole, thousandths = divmod(abs(int(number * 1000)), 1000)
        return f"{'-' if number < 0 else ''}{whole}.{thousandths:03}".rstrip("0")
    return str(number)
