"""Roll the damage of a blow."""

from functools import lru_cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.notation import parse
from rules.dice.roller import roll
from rules.dice.source import Dice, seeded_dice
from rules.dice.throw import Throw
from rules.refusal import Refusal
from rules.systems.gifted.rolls import AttackOutcome
from rules.systems.gifted.sheet import Means

GLANCING_DAMAGE = 1
LONGEST_FORMULA = 30
MOST_DICE = 50
TRIALS = 20


class Damage(Struct, frozen=True):
    dealt: int
    throws: tuple[Throw, ...] = ()
    working: str = ""


@lru_cache(maxsize=256)
def usual_damage(formula: str) -> float:
    """Estimate a damage formula's average by trial rolls. Refuse a formula that cannot be used as damage."""
    if len(formula) > LONGEST_FORMULA:
        raise Refusal(f"It can have {LONGEST_FORMULA} characters at most.")
    parsed, dice, total = parse(formula), seeded_dice(Random(0)), 0
    for _ in range(TRIALS):
        rolled = roll(parsed, dice)
        if rolled.passed is not None or parsed.label or len(rolled.throw.dice) > MOST_DICE:
            raise Refusal(f"It must be a plain total of up to {MOST_DICE} dice.")
        total += rolled.total
    if total < 0:
        raise Refusal("It cannot be negative.")
    return total / TRIALS


def roll_damage(dice: Dice, means: Means, outcome: AttackOutcome, armour: int) -> Damage | None:
    """Roll a blow's damage, less the target's armour. Give None if the blow does not land."""
    if outcome in ("dodge", "miss"):
        return None
    less = f" − Armour {armour}" if armour else ""
    if outcome == "glancing":
        return Damage(max(GLANCING_DAMAGE - armour, 0), working=f"{GLANCING_DAMAGE}{less}")
    rolled = roll(parse(means.damage), dice)
    times = means.critical if outcome == "critical" else 1
    throws = (replace(rolled.throw, label="Damage", role="follow_up"),) if rolled.throw.dice else ()
    working = f"{rolled.total}{f' × {times}' if times > 1 else ''}{less}"
    return Damage(max(rolled.total * times - armour, 1), throws, working)
