"""Random and ready-made characters, built around a role and fitted to the campaign's level and budgets."""

from functools import lru_cache
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.play.character import Character
from rules.play.names import made_up
from rules.play.setting import Role
from rules.systems.monbuilder.creation import budget, highest
from rules.systems.monbuilder.profile import least, profile
from rules.systems.monbuilder.schools import BRIAR, EMBER, TIDE
from rules.systems.monbuilder.sheet import (
    TOP_LEVEL,
    AnyTrait,
    Armor,
    Augment,
    Companion,
    Melee,
    Potions,
    Ranged,
    Sheet,
    Shield,
    Tools,
    Vehicle,
    Weapon,
)
from rules.systems.monbuilder.status import Options, Status
from rules.systems.monbuilder.terms import STATS

Leaning = tuple[float, ...]
"""How much each stat matters: Strength, Speed, Size, Toughness, Energy."""

COMPANION = "companion"
STRONG: Leaning = (8, 3, 5, 3, 2)
QUICK: Leaning = (2, 8, 4, 2, 3)
AT_HEEL: Leaning = (7, 7, 4, 1, 2)
"""A companion has one action, so a slow one never reaches the fight on a map."""
PETS = ("Biscuit", "Cinder", "Fig", "Moth", "Nettle", "Pebble", "Sprocket", "Tuft")
PET_KNACKS = (Augment(name="Wings", grants="fly"), Augment(name="Digging paws", grants="dig"), Shield(name="Shell"))
WINGS, HIDE = Augment(name="Wings", grants="fly"), Augment(name="Thick hide", grants="toughness")


class Archetype(Struct, frozen=True):
    name: str
    """The name of the role's ready-made character, if it has one."""
    concept: str
    icon: str
    colour: str
    leaning: Leaning
    picks: tuple[str | AnyTrait, ...]
    """Skills, traits and the companion, most wanted first. The first two are enough to fight with."""


# fmt: off
ARCHETYPES = (
    Archetype("Brannoch Slate", "A stone knight who stands in front", "shield", "slate", STRONG, (
        Melee(name="Maul"), "melee", Armor(), "armor", Shield(), "crafting", Tools(), "shield")),
    Archetype("Pip Gale", "A winged scout with a steady bow", "bird", "sky", QUICK, (
        Ranged(name="Bow"), "ranged", WINGS, "stealth", "gathering", Potions(), HIDE, COMPANION)),
    Archetype("Sorrel Ash", "A salamander who throws fire", "flame", "coral", (2, 6, 4, 2, 8), (
        EMBER, "casting", Ranged(name="Sling"), "ranged", HIDE, TIDE, "crafting", Shield())),
    Archetype("Marin Deep", "A river spirit who mends her friends", "heart", "teal", (6, 3, 4, 2, 6), (
        Melee(name="Trident"), "melee", TIDE, "casting", Augment(name="Gills", grants="swim"), Potions(), Shield())),
    Archetype("Big Umber", "A bear who wins by wrestling", "cat", "amber", (8, 2, 4, 3, 6), (
        "unarmed", Augment(name="Huge arms", grants="strength"), HIDE, "gathering", Armor(), "armor",
        Melee(name="Claws", in_hold=True), "melee")),
    Archetype("Juniper Fox", "A tracker who is never alone", "leaf", "moss", QUICK, (
        Ranged(name="Crossbow"), "ranged", COMPANION, "gathering", "stealth", Potions(), BRIAR, "casting")),
    Archetype("", "A duellist with a blade in each hand", "sword", "rose", (8, 5, 4, 2, 2), (
        Melee(name="Twin blades", dual_wield=True), "melee", "stealth", HIDE, Armor(), "armor", "thrown")),
    Archetype("", "A lancer on a giant beetle", "bug", "violet", STRONG, (
        Melee(name="Lance", long=True), "melee", Vehicle(name="Beetle"), Shield(), "ride", Armor(), "armor")),
    Archetype("", "A clockwork tinker with a bolt gun", "bot", "amber", QUICK, (
        Ranged(name="Bolt gun"), "ranged", Tools(), "crafting", COMPANION, Shield(), Potions())),
    Archetype("", "A hedge witch with thorns for friends", "wand-sparkles", "moss", (6, 3, 4, 2, 8), (
        BRIAR, "casting", Melee(name="Staff"), "melee", Potions(), "gathering", COMPANION)),
)
# fmt: on


def _spread(leaning: Leaning, points: int, level: int) -> dict[str, Any]:
    """Spread points over the stats. Each goes to the stat that is furthest behind its share."""
    stats, wanted = {stat: least(stat) for stat in STATS}, dict(zip(STATS, leaning, strict=True))
    for _ in range(points - sum(stats.values())):
        if room := [stat for stat in STATS if stats[stat] < highest(stat, level)]:
            stats[min(room, key=lambda stat: (stats[stat] + 1) / wanted[stat])] += 1
    return dict(stats.items())


def _varied(random: Random, leaning: Leaning) -> Leaning:
    return tuple(each * random.uniform(0.8, 1.2) for each in leaning)


def _honed(random: Random, trait: AnyTrait, level: int) -> AnyTrait:
    if not isinstance(trait, Weapon):
        return trait
    spare = level - trait.bonuses
    threat = sum(random.random() < 0.3 for _ in range(spare))
    return replace(trait, damage=spare - threat, threat=threat)


def plain_companion(options: Options) -> Companion:
    return Companion(traits=(Melee(name="Bite", damage=1),), **_spread(AT_HEEL, options.companion_points, 1))


def random_companion(random: Random, level: int, options: Options) -> Companion:
    traits = (_honed(random, Melee(name="Bite"), level), random.choice(PET_KNACKS))
    stats = _spread(_varied(random, AT_HEEL), options.companion_points, level)
    return Companion(name=random.choice(PETS), traits=traits, **stats)


def blank_sheet(options: Options) -> Sheet:
    return _with_stats(Sheet(level=options.level, **_spread(STRONG, 0, 1)), (4, 4, 4, 2, 4), options)


def _with_stats(sheet: Sheet, leaning: Leaning, options: Options) -> Sheet:
    return replace(sheet, **_spread(leaning, budget(sheet, Status(), options).points, sheet.level))


def _with_slots(random: Random, sheet: Sheet, archetype: Archetype, options: Options) -> Sheet:
    spare = ("gathering", "stealth", "crafting", "thrown", "unarmed")
    picks = list(dict.fromkeys((*archetype.picks, *spare)))[: budget(sheet, Status(), options).slots]
    return replace(
        sheet,
        skills=tuple(each for each in picks if isinstance(each, str) and each != COMPANION),
        traits=tuple(_honed(random, each, sheet.level) for each in picks if not isinstance(each, str)),
        companion=random_companion(random, sheet.level, options) if COMPANION in picks else None,
    )


def _built(random: Random, archetype: Archetype, leaning: Leaning, options: Options) -> Sheet:
    return _with_slots(random, _with_stats(blank_sheet(options), leaning, options), archetype, options)


def random_character(random: Random, options: Options) -> Character[Sheet]:
    archetype = random.choice(ARCHETYPES)
    sheet = _built(random, archetype, _varied(random, archetype.leaning), options)
    return made_up(random, sheet, archetype.concept, archetype.icon)


def random_part(random: Random, sheet: Sheet, part: str, options: Options) -> Sheet:
    """Make up one part of a sheet to suit the rest: stats for the attacks already chosen, or attacks for the stats."""
    sheet = replace(sheet, level=max(1, min(sheet.level, TOP_LEVEL)))
    if part == COMPANION:
        return replace(sheet, companion=random_companion(random, sheet.level, options))
    if part == "stats":
        skill = profile(sheet).strikes[0].skill
        suited = [each for each in ARCHETYPES if skill in each.picks[:2] and sheet.traits] or list(ARCHETYPES)
        return _with_stats(sheet, _varied(random, random.choice(suited).leaning), options)
    quick = sheet.speed > sheet.strength
    suited = [each for each in ARCHETYPES if (each.leaning[1] > each.leaning[0]) == quick]
    return _with_slots(random, sheet, random.choice(suited), options)


@lru_cache(maxsize=32)
def ready_made(options: Options) -> tuple[Character[Sheet], ...]:
    return tuple(
        Character(
            name=each.name,
            concept=each.concept,
            icon=each.icon,
            colour=each.colour,
            sheet=_built(Random(each.name), each, each.leaning, options),
        )
        for each in ARCHETYPES
        if each.name
    )


_HAND, _RANGED = (Melee(name="Hand weapon"), "melee"), (Ranged(name="Ranged weapon"), "ranged")
_ROLES: dict[Role, tuple[Leaning, tuple[str | AnyTrait, ...]]] = {
    "fighter": ((8, 5, 4, 2, 2), (Melee(name="Hand weapons", dual_wield=True), "melee", "unarmed", "thrown")),
    "guardian": (STRONG, (*_HAND, Armor(), "armor", Shield())),
    "healer": ((2, 6, 4, 2, 7), (*_RANGED, Potions(), "crafting", "gathering")),
    "sneak": (QUICK, (*_RANGED, "stealth", Tools())),
    "talker": ((6, 4, 4, 2, 5), (*_HAND, Shield(), "gathering")),
    "scholar": ((2, 7, 4, 2, 5), (*_RANGED, Tools(), "crafting")),
}


def role_sheet(role: Role, options: Options) -> Sheet:
    leaning, picks = _ROLES[role]
    return _built(Random(role), Archetype("", "", "", "", leaning, picks), leaning, options)
