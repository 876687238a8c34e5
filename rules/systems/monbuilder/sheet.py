"""A MonBuilder character's sheet. Each skill, each trait and the companion fills one slot."""

from typing import Annotated, ClassVar, Literal, TypeVar

from msgspec import Meta, Struct

# These limits are wider than the rules allow, so that a mistake is refused with the rules' own message.
LARGEST = 99
Number = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Words = Annotated[str, Meta(max_length=200)]
Stat = Literal["strength", "speed", "size", "toughness", "energy"]
Travel = Literal["", "fly", "swim", "dig"]

TOP_LEVEL = 5
MOST_TRAITS = 24


class Trait(Struct, frozen=True, kw_only=True, tag_field="kind"):
    title: ClassVar[str]
    use: ClassVar[str]

    name: Words = ""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def label(self) -> str:
        return self.name or self.title


class Armor(Trait, frozen=True, tag="armor"):
    title = "Armor"
    use = "Takes your level off all damage but magic. Without its skill: −1 Speed, +1 difficulty. Two do not add up."


class Shield(Trait, frozen=True, tag="shield"):
    title = "Shield"
    use = "Stops one hit in ten for each of your levels, but rules out dual wield. Two do not add up."


class Weapon(Trait, frozen=True, kw_only=True):
    damage: Number = 0
    threat: Number = 0
    reach: Number = 0
    dual_wield: bool = False
    effects: Annotated[tuple[Words, ...], Meta(max_length=TOP_LEVEL)] = ()

    @property
    def bonuses(self) -> int:
        return self.damage + self.threat + self.reach + self.dual_wield + len(self.effects)


class Melee(Weapon, frozen=True, kw_only=True, tag="melee"):
    title = "Melee weapon"
    use = "Deals 1 + Strength to someone next to you, and has one bonus for each level."

    long: bool = False
    in_hold: bool = False


class Ranged(Weapon, frozen=True, tag="ranged"):
    title = "Ranged weapon"
    use = "Deals 1 + Speed up to 6 spaces away, and has one bonus for each level."


class Spell(Struct, frozen=True):
    name: Words = ""
    range: Number = 0
    damage: Number = 0
    healing: Number = 0
    barrier: Number = 0
    effect: Words = ""

    @property
    def helps(self) -> bool:
        return bool(self.healing or self.barrier)


class Magic(Trait, frozen=True, kw_only=True, tag="magic"):
    title = "Magic"
    use = "A school of five spells, of which each level unlocks one. A spell costs 1 Energy and ignores armor."

    spells: Annotated[tuple[Spell, ...], Meta(max_length=TOP_LEVEL)] = ()


class Vehicle(Trait, frozen=True, kw_only=True, tag="vehicle"):
    title = "Vehicle"
    use = "A mount or machine. While you ride it, you move as if your Speed were higher by 1 + your level."

    travel: Travel = ""


class Tools(Trait, frozen=True, tag="tools"):
    title = "Tool kit"
    use = "For 1 Energy, once a turn: an extra turn’s progress on crafting or a repair."


class Potions(Trait, frozen=True, tag="potions"):
    title = "Potion kit"
    use = "For 1 Energy, once a turn: give a friend 3 health, or +1 on their next check."


class Augment(Trait, frozen=True, kw_only=True, tag="augment"):
    title = "Augment"
    use = "Anything that sets you apart. It may let you fly, swim or dig, or change one stat by 1."

    grants: Travel | Stat = ""
    lowers: bool = False


AnyTrait = Melee | Ranged | Magic | Armor | Shield | Potions | Tools | Vehicle | Augment
TraitT = TypeVar("TraitT", bound=Trait)


class Build(Struct, frozen=True, kw_only=True, cache_hash=True):
    """What a character and a companion have in common. These stats are as bought, before augments and armor."""

    strength: Number
    speed: Number
    size: Number
    toughness: Number
    energy: Number
    traits: Annotated[tuple[AnyTrait, ...], Meta(max_length=MOST_TRAITS)] = ()

    def bought(self, stat: Stat) -> int:
        value: int = getattr(self, stat)
        return value

    @property
    def points(self) -> int:
        return self.strength + self.speed + self.size + self.toughness + self.energy

    def every(self, kind: type[TraitT]) -> list[TraitT]:
        return [trait for trait in self.traits if isinstance(trait, kind)]


class Companion(Build, frozen=True, kw_only=True):
    name: Words = ""


class Sheet(Build, frozen=True, kw_only=True):
    level: Number = 1
    skills: Annotated[tuple[Words, ...], Meta(max_length=24)] = ()
    companion: Companion | None = None

    @property
    def slots_filled(self) -> int:
        return len(self.skills) + len(self.traits) + (self.companion is not None)

    def companion_sheet(self) -> "Sheet | None":
        """The sheet that the companion plays by, at its owner's level."""
        if self.companion is None:
            return None
        return Sheet(level=self.level, **{name: getattr(self.companion, name) for name in Build.__struct_fields__})
