"""The game's stats, skills and traits, each with a line that explains it."""

from typing import get_args

from rules.refusal import Refusal
from rules.systems.monbuilder.sheet import AnyTrait, Stat
from rules.words import folded

STATS: dict[Stat, str] = {
    "strength": "Damage up close, and winning grapples",
    "speed": "Spaces walked, going first, and damage at range",
    "size": "Health, jumping, and how far you can fall",
    "toughness": "Comes off all damage from attacks",
    "energy": "Pays for spells and kits, and wins wrestling bouts",
}
CHECK_SKILLS = {
    "unarmed": "Fists, claws and teeth",
    "melee": "Melee weapons",
    "ranged": "Ranged weapons",
    "thrown": "Anything that you throw",
    "casting": "Spells",
    "cavalry": "Every attack and spell while mounted",
    "ride": "Every other check while mounted",
    "crafting": "Making and repairing things",
    "gathering": "Finding things",
    "stealth": "Sneaking, flanking and stealing",
}
SKILLS = CHECK_SKILLS | {
    "armor": "No +5, but armor no longer hinders you",
    "shield": "No +5, but you can attack with a shield",
}
COMBAT_SKILLS = frozenset(("unarmed", "melee", "ranged", "thrown", "casting", "cavalry"))
TRAITS: dict[str, type[AnyTrait]] = {kind().kind: kind for kind in get_args(AnyTrait)}


def check_skill(text: str) -> str:
    """Read the name of a skill. It is empty for a check that no skill covers."""
    skill = folded(text)
    if skill and skill not in CHECK_SKILLS:
        raise Refusal(f"There is no {text[:40]!r} check. The skills that are rolled are {', '.join(CHECK_SKILLS)}.")
    return skill
