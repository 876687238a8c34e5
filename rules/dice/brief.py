"""Describes a formula's odds in a few words, to go on a button."""

from collections.abc import Mapping
from functools import lru_cache

from rules.dice.chances import percent
from rules.dice.notation import parse
from rules.dice.odds import Odds, formula_odds, is_quick
from rules.refusal import Refusal


def average(odds: Odds) -> float | None:
    """Return the average total, or None if the outcomes are words such as "pass"."""
    totals = [(outcome, chance) for outcome, chance in odds.chances.items() if isinstance(outcome, int)]
    return sum(outcome * float(chance) for outcome, chance in totals) if totals else None


def in_brief(odds: Odds) -> str:
    mean = average(odds)
    if mean is None:
        return f"{'about ' * bool(odds.note)}{percent(odds.chances.get('pass', 0))} to pass"
    rounded = f"{mean:,.1f}".removesuffix(".0").replace("-0", "0", abs(mean) < 0.05)
    if odds.note:
        return f"average about {rounded}"
    least, *others = odds.chances
    return f"{least} to {others[-1]}, average {rounded}" if others else f"always {least}"


def brief_odds(text: str, values: Mapping[str, int]) -> str:
    return in_brief(formula_odds(parse(text), values))


@lru_cache(maxsize=512)
def _quick_odds(text: str, values: tuple[tuple[str, int], ...]) -> Odds | None:
    try:
        formula = parse(text)
        return formula_odds(formula, dict(values)) if is_quick(formula, dict(values)) else None
    except Refusal:
        return None


def quick_odds(text: str, values: Mapping[str, int]) -> Odds | None:
    """Return a formula's odds if they are quick to work out.

    Return None if they would keep the event loop waiting, or if the formula cannot be rolled with these values.
    """
    return _quick_odds(text, tuple(values.items()) if "@" in text else ())
