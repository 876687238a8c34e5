"""The stats, and the seven domains of the Gifted."""

from typing import Literal

from msgspec import Struct

from rules.refusal import Refusal
from rules.words import folded

Stat = Literal["strength", "dexterity", "intellect", "acuity", "spirit", "specialty", "combat"]

STATS: dict[Stat, str] = {
    "strength": "Fitness, toughness, and fighting up close",
    "dexterity": "Speed, agility, fine work, and not being hit",
    "intellect": "Remembering, planning and learning",
    "acuity": "Sharp senses, quick wits, and shooting",
    "spirit": "Will, courage, and staying sane",
    "specialty": "The one thing that you are known for",
    "combat": "Acuity and Dexterity together",
}
BOUGHT: tuple[Stat, ...] = tuple(stat for stat in STATS if stat != "combat")
STAT_NAMES: dict[str, Stat] = {**{stat: stat for stat in STATS}, "mentality": "intellect"}
LEVELS = dict(
    enumerate(
        ("below average", "average", "above average", "highly skilled", "exceptional", "human peak", "beyond mortal"), 1
    )
)


class Domain(Struct, frozen=True):
    stat: Stat
    novice: str
    master: str


DOMAINS = {
    "psionic": Domain(
        "intellect",
        "Move things by thought; soothe, rouse or shield a mind; turn an enemy’s fears and dreams against them",
        "rule one mind, then twenty",
    ),
    "primordial": Domain("spirit", "Bend gravity, friction, force and magnetism", "halt time for a few seconds"),
    "paranormal": Domain(
        "spirit", "See the dead and question them", "command wraiths, foresee, and mend or cut the lines of fate"
    ),
    "cosmic": Domain(
        "spirit", "Split space; strike or imprison with the void", "call meteors, cross universes, consult the stars"
    ),
    "xenositic": Domain(
        "strength",
        "Host an alien parasite: grow shell, tendrils or venom, and overhear the invaders",
        "keep the traits of what you devour",
    ),
    "cyber": Domain(
        "intellect", "Read data and work machines by touch", "run vast systems, and overload anyone’s gear"
    ),
    "elemental": Domain("acuity", "Wield fire, water, air or earth", "conjure and combine all four"),
}
DOMAIN_ALIASES = {"primal": "primordial"}


def stat_called(text: str, specialty_name: str = "") -> Stat:
    name = folded(text)
    if name in STAT_NAMES:
        return STAT_NAMES[name]
    if name and name == folded(specialty_name):
        return "specialty"
    raise Refusal(f"There is no stat called {text[:40]!r}.")
