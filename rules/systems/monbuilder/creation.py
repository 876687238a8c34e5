"""The rules for making a character."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.systems.monbuilder.distances import RANGED_REACH
from rules.systems.monbuilder.profile import least
from rules.systems.monbuilder.sheet import (
    TOP_LEVEL,
    AnyTrait,
    Augment,
    Build,
    Companion,
    Magic,
    Melee,
    Sheet,
    Shield,
    Spell,
    Stat,
    Weapon,
)
from rules.systems.monbuilder.status import Options, Status
from rules.systems.monbuilder.terms import SKILLS, STATS
from rules.words import NAME_LENGTH, counted, folded, one_line

BuildT = TypeVar("BuildT", bound=Build)

COMPANION_SLOTS = 2
MOST_SCHOOLS = 2
MOST_TOUGHNESS = 2


def highest(stat: Stat, level: int) -> int:
    return MOST_TOUGHNESS if stat == "toughness" else 5 + level


def spell_power(number: int) -> int:
    """Give the most damage or healing allowed in a school's first spell, its second, and so on."""
    return 8 + 2 * number


class Budget(Struct, frozen=True):
    top_level: int
    points: int
    points_left: int
    slots: int
    slots_left: int


def budget(sheet: Sheet, status: Status, options: Options) -> Budget:
    points = options.stat_points + options.points_a_level * (sheet.level - 1) + status.extra_points
    slots = options.slots + options.slots_a_level * (sheet.level - 1) + status.extra_slots
    top_level = max(options.level, status.granted_level)
    return Budget(top_level, points, points - sheet.points, slots, slots - sheet.slots_filled)


def covering(sheet: Sheet, status: Status, options: Options) -> Status:
    spent = budget(sheet, status, options)
    return replace(
        status,
        granted_level=max(status.granted_level, sheet.level),
        extra_points=status.extra_points + max(0, -spent.points_left),
        extra_slots=status.extra_slots + max(0, -spent.slots_left),
        waived=tuple(_limit_faults(sheet, options)),
    )


def _tidy_trait(trait: AnyTrait) -> AnyTrait:
    trait = replace(trait, name=one_line(trait.name))
    if isinstance(trait, Weapon):
        return replace(trait, effects=tuple(dict.fromkeys(filter(None, map(one_line, trait.effects)))))
    if isinstance(trait, Magic):
        spells = [replace(each, name=one_line(each.name), effect=one_line(each.effect)) for each in trait.spells]
        while spells and spells[-1] == Spell():
            spells.pop()
        return replace(trait, spells=tuple(spells))
    return trait


def _tidy_traits(build: BuildT) -> BuildT:
    return replace(build, traits=tuple(map(_tidy_trait, build.traits)))


def tidy(sheet: Sheet) -> Sheet:
    companion = sheet.companion and replace(_tidy_traits(sheet.companion), name=one_line(sheet.companion.name))
    return replace(_tidy_traits(sheet), skills=tuple(dict.fromkeys(map(folded, sheet.skills))), companion=companion)


def faults(sheet: Sheet, status: Status, options: Options, *, budgets: bool) -> list[str]:
    if not 1 <= sheet.level <= TOP_LEVEL:
        return [f"Level must be from 1 to {TOP_LEVEL}, not {sheet.level}."]
    found = [f"There is no skill called {each[:40]!r}." for each in sheet.skills if each not in SKILLS]
    for whose, build in _builds(sheet):
        found += (whose + fault for fault in _rule_faults(build))
    if budgets:
        found += _budget_faults(sheet, status, options)
        found += (fault for fault in _limit_faults(sheet, options) if fault not in status.waived)
    return list(dict.fromkeys(found))


def _builds(sheet: Sheet) -> list[tuple[str, Build]]:
    return [("", sheet), ("Companion: ", sheet.companion)] if sheet.companion else [("", sheet)]


def _rule_faults(build: Build) -> Iterator[str]:
    """Yield the faults against rules that apply to the GM's characters too."""
    for stat in STATS:
        if build.bought(stat) < least(stat):
            yield f"{stat.title()} must be at least {least(stat)}."
    weapons, schools = build.every(Weapon), build.every(Magic)
    dual_wields = sum(each.dual_wield for each in weapons)
    if dual_wields > 1:
        yield "Dual wield can be taken only once."
    if dual_wields and build.every(Shield):
        yield "A shield rules out dual wield."
    if any(min(each.damage, each.threat, each.reach) < 0 for each in weapons):
        yield "A weapon bonus cannot be below 0."
    if any(each.in_hold and (each.long or each.reach) for each in build.every(Melee)):
        yield "Only a weapon that reaches 1 space can work in a hold."
    if len(schools) > MOST_SCHOOLS:
        yield "Magic can be taken twice at most."
    if len({folded(each.label) for each in schools}) < len(schools):
        yield "A second Magic trait must be a different school."
    spells = [spell for school in schools for spell in school.spells if spell != Spell()]
    for spell in spells:
        yield from _spell_faults(spell)
    if any(not folded(each.name) for each in build.every(Augment)):
        yield "An augment needs a name, such as “Wings”."
    names = [each.name for each in build.traits] + [effect for each in weapons for effect in each.effects]
    names += [text for spell in spells for text in (spell.name, spell.effect)]
    if isinstance(build, Companion):
        names.append(build.name)
        if not folded(build.name):
            yield "It needs a name."
    if any(len(name) > NAME_LENGTH for name in names):
        yield f"A name or effect can have {NAME_LENGTH} characters at most."


def _spell_faults(spell: Spell) -> Iterator[str]:
    name = spell.name or "A spell"
    if not spell.name:
        yield "Every spell needs a name."
    if min(spell.range, spell.damage, spell.healing, spell.barrier) < 0 or spell.barrier > TOP_LEVEL:
        yield f"{name} cannot have a number below 0, or a barrier above level {TOP_LEVEL}."
    if spell.damage and spell.helps:
        yield f"{name} can do damage, or heal and protect, but not both."
    if spell.damage and not spell.range:
        yield f"{name} needs a range of at least 1 to do damage."
    if not (spell.damage or spell.helps or spell.effect):
        yield f"{name} needs damage, healing, a barrier or an effect."


def _budget_faults(sheet: Sheet, status: Status, options: Options) -> Iterator[str]:
    spent = budget(sheet, status, options)
    if sheet.level > spent.top_level:
        yield f"The GM grants levels, and yours go up to {spent.top_level}."
    # Awarded points may stay unspent.
    if not 0 <= spent.points_left <= status.extra_points:
        yield f"The five stats must add up to {spent.points}; these make {sheet.points}."
    if spent.slots_left < 0:
        yield f"That is {counted(-spent.slots_left, 'slot')} too many: you have {spent.slots}."


def _limit_faults(sheet: Sheet, options: Options) -> Iterator[str]:
    for whose, build in _builds(sheet):
        yield from (whose + fault for fault in _level_faults(build, sheet.level))
    if companion := sheet.companion:
        if companion.points != options.companion_points:
            yield f"A companion’s stats must add up to {options.companion_points}; these make {companion.points}."
        if len(companion.traits) > COMPANION_SLOTS:
            yield f"A companion has {COMPANION_SLOTS} slots, not {len(companion.traits)}."


def _level_faults(build: Build, level: int) -> Iterator[str]:
    for stat in STATS:
        if build.bought(stat) > highest(stat, level):
            yield f"{stat.title()} can be {highest(stat, level)} at most, not {build.bought(stat)}."
    for weapon in build.every(Weapon):
        if weapon.bonuses > level:
            yield f"{weapon.label} can have {counted(level, 'bonus', 'bonuses')}, one a level; it has {weapon.bonuses}."
    for granted, times in Counter(each.grants for each in build.every(Augment)).items():
        if granted in STATS and times > 1:
            yield f"Only one augment can change {granted.title()}."
    for school in build.every(Magic):
        if not school.spells or not school.spells[0].name:
            yield f"{school.label} needs its first spell."
        for number, spell in enumerate(school.spells, 1):
            if max(spell.damage, spell.healing) > spell_power(number):
                yield f"{spell.name} is spell {number}, so it can deal or heal {spell_power(number)} at most."
            if spell.barrier > number:
                yield f"{spell.name} is spell {number}, so its barrier can be level {number} at most."
            if spell.range > RANGED_REACH:
                yield f"{spell.name} can have a range of {RANGED_REACH} at most."
