"""Gives the odds of a dice formula, or of a game's roll that is asked for by name."""

import inspect
import re
from collections.abc import Mapping

from rules.dice.notation import parse
from rules.dice.odds import Odds, formula_odds
from rules.refusal import Refusal
from rules.systems import SYSTEMS

LARGEST_ARGUMENT = 999
GAME_ROLLS = {f"{system.id}.{name}": odds for system in SYSTEMS.values() for name, odds in system.odds.items()}

_GAME_ROLL = re.compile(r"[a-z]+\.[a-z_]+")
# An argument follows a space, and its name is never a die or a modifier. So `1d6 ro=1` and `d6 = 3` stay formulas.
_ARGUMENT = re.compile(r"\s+(?!(?:d\d*|d[f%]|cs|r[or]?|[xef]o?)\s*=)([a-z_]+)\s*=\s*([^\s,]*),?", re.IGNORECASE)


def read_request(text: str) -> tuple[str, dict[str, int]]:
    """Split `ROLL name=value ...` into the roll and its values."""
    values = {}
    for name, value in _ARGUMENT.findall(text[:2000]):
        if not re.fullmatch(r"[+-]?\d{1,9}", value) or abs(int(value)) > LARGEST_ARGUMENT:
            raise Refusal(
                f"{name} must be a whole number from −{LARGEST_ARGUMENT} to {LARGEST_ARGUMENT}, not {value!r}."
            )
        if name.lower() in values:
            raise Refusal(f"{name} is given twice.")
        values[name.lower()] = int(value)
    return _ARGUMENT.sub("", text[:2000]).strip(), values


def is_game_roll(roll: str) -> bool:
    return bool(_GAME_ROLL.fullmatch(roll.lower().partition(" ")[0]))


def usage(name: str) -> str:
    parameters = inspect.signature(GAME_ROLLS[name]).parameters.items()
    return " ".join(f"{key}=N" if each.default is each.empty else f"[{key}=N]" for key, each in parameters)


def odds_of(roll: str, values: Mapping[str, int]) -> Odds:
    """Return the odds of a roll. `values` are the arguments of a game's roll, or the `@names` of a formula."""
    if not is_game_roll(roll):
        return formula_odds(parse(roll), values)
    name, _, stray = roll.lower().partition(" ")
    if name not in GAME_ROLLS:
        raise Refusal(f"There is no roll called {name[:40]}. The games' rolls are {', '.join(GAME_ROLLS)}.")
    parameters = inspect.signature(GAME_ROLLS[name]).parameters
    if unknown := stray or min(values.keys() - parameters.keys(), default=""):
        raise Refusal(f"{name} takes {usage(name)}; not {unknown[:40]}.")
    if missing := [key for key, each in parameters.items() if each.default is each.empty and key not in values]:
        raise Refusal(f"{name} needs {' '.join(f'{each}=N' for each in missing)}.")
    return Odds({outcome: chance for outcome, chance in GAME_ROLLS[name](**values).items() if chance}, "")
