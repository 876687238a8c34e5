"""The numbers that follow from a sheet: stats after augments and armor, health, and every way to attack."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.systems.monbuilder import distances
from rules.systems.monbuilder.rolls import SIDES, lowest_critical
from rules.systems.monbuilder.sheet import Armor, Augment, Magic, Melee, Sheet, Shield, Spell, Stat, Weapon
from rules.systems.monbuilder.status import Deed
from rules.systems.monbuilder.terms import STATS
from rules.words import counted


class Strike(Struct, frozen=True):
    """A weapon, limb, thrown thing or spell, ready to use."""

    key: str
    name: str
    skill: str
    damage: int
    reach: int
    threat: int = 0
    effects: tuple[str, ...] = ()
    in_hold: bool = False
    deed: Deed = "attack"
    healing: int = 0
    barrier: int = 0

    @property
    def helps(self) -> bool:
        return bool(self.healing or self.barrier)

    @property
    def described(self) -> str:
        facts = (
            self.damage and f"{self.damage} damage",
            self.healing and f"heals {self.healing}",
            self.barrier and f"barrier {self.barrier}",
            counted(self.reach, "space") if self.reach else "yourself only",
            self.threat and f"critical on {lowest_critical(self.threat)}–{SIDES}",
            *self.effects,
            self.deed == "cast" and "1\N{NO-BREAK SPACE}Energy",
            self.deed == "offhand" and "free, after an attack",
        )
        return " · ".join(fact for fact in facts if fact)


class Profile(Struct, frozen=True):
    strength: int
    speed: int
    size: int
    toughness: int
    energy: int
    health: int
    armor: int
    shield: int
    encumbered: bool
    travel: tuple[str, ...]
    strikes: tuple[Strike, ...]
    """Their ways to attack, with the preferred one first."""


def least(stat: Stat) -> int:
    return 0 if stat == "toughness" else 1


@lru_cache(maxsize=2048)
def profile(sheet: Sheet) -> Profile:
    augments = sheet.every(Augment)
    encumbered = bool(sheet.every(Armor)) and "armor" not in sheet.skills

    def final(stat: Stat) -> int:
        changes = sum(-1 if each.lowers else 1 for each in augments if each.grants == stat)
        return max(least(stat), sheet.bought(stat) + changes - (encumbered and stat == "speed"))

    strength, speed, size, toughness, energy = map(final, STATS)
    strikes = [*_weapons(sheet, strength, speed), *_spells(sheet), *_improvised(sheet, strength)]
    return Profile(
        strength,
        speed,
        size,
        toughness,
        energy,
        health=10 + 2 * size + 2 * sheet.level,
        armor=sheet.level if sheet.every(Armor) else 0,
        shield=sheet.level if sheet.every(Shield) else 0,
        encumbered=encumbered,
        travel=tuple(dict.fromkeys(each.grants for each in augments if each.grants and each.grants not in STATS)),
        strikes=tuple(sorted(strikes, key=lambda strike: -_worth(sheet, strike))),
    )


def _worth(sheet: Sheet, strike: Strike) -> float:
    """Estimate a strike's average damage. Throwing ranks low unless they are good at it, as it uses up their things."""
    if strike.skill in sheet.skills:
        return strike.damage * 0.9
    return 0 if strike.key == "thrown" else strike.damage * 0.5


def _weapons(sheet: Sheet, strength: int, speed: int) -> list[Strike]:
    strikes = []
    for number, weapon in enumerate(sheet.every(Weapon), 1):
        if isinstance(weapon, Melee):
            own, stat, in_hold = 1 + weapon.damage - weapon.long, strength, weapon.in_hold
            reach = distances.melee_reach(long=weapon.long, bonuses=weapon.reach)
        else:
            own, stat, in_hold, reach = 1 + weapon.damage, speed, False, distances.ranged_reach(weapon.reach)
        key = f"weapon{number}"
        strike = Strike(key, weapon.label, weapon.kind, own + stat, reach, weapon.threat, weapon.effects, in_hold)
        strikes.append(strike)
        if weapon.dual_wield:
            strikes.append(replace(strike, key="offhand", name="Off hand", damage=max(1, own), deed="offhand"))
    return strikes


def spell_strike(spell: Spell, key: str = "") -> Strike:
    effects = (spell.effect,) if spell.effect else ()
    strike = Strike(key, spell.name, "casting", spell.damage, spell.range, effects=effects, deed="cast")
    return replace(strike, healing=spell.healing, barrier=spell.barrier)


def _spells(sheet: Sheet) -> list[Strike]:
    return [
        spell_strike(spell, f"spell{school}.{number}")
        for school, magic in enumerate(sheet.every(Magic), 1)
        for number, spell in enumerate(magic.spells[: sheet.level], 1)
        if spell.name
    ]


def _improvised(sheet: Sheet, strength: int) -> list[Strike]:
    strikes = [Strike("unarmed", "Unarmed", "unarmed", strength, distances.ARMS_REACH, in_hold=True)]
    if sheet.every(Shield) and "shield" in sheet.skills:
        strikes.append(Strike("shield", "Shield bash", "melee", strength, distances.ARMS_REACH))
    return [*strikes, Strike("thrown", "Throw", "thrown", 1 + strength, distances.thrown_reach(strength))]
