"""Made-up characters and foes. They are worked out from each field's range, so they fit any template."""

from random import Random

from msgspec import Struct

from rules.play.character import Character
from rules.play.commands.rulings import LARGEST_NUMBER
from rules.play.names import made_up
from rules.play.setting import Role, Tier
from rules.play.system import Foe
from rules.systems.freeform.creation import tidy
from rules.systems.freeform.parts import Theme
from rules.systems.freeform.sheet import Sheet, filled
from rules.systems.freeform.template import Template


class Calling(Struct, frozen=True):
    name: str
    concept: str
    icon: str
    colour: str
    best: tuple[Theme, Theme]
    gear: str
    drive: str
    trouble: str


CALLINGS = (
    Calling("Bruna Holt", "A bodyguard who hits first", "shield", "coral", ("force", "senses"),
            "A heavy coat and a heavier club", "Get everyone home", "Cannot walk away from a dare"),
    Calling("Teo Swift", "A courier nobody has caught", "zap", "amber", ("speed", "guile"),
            "A sling, a rope and a sealed parcel", "Outrun an old debt", "Leaps before looking"),
    Calling("Ilse Fenn", "A tracker who misses nothing", "eye", "moss", ("senses", "speed"),
            "A bow and a spyglass", "Find the one who got away", "Trusts animals more than people"),
    Calling("Osei Marlow", "A doctor with too many books", "book-open", "sky", ("lore", "force"),
            "Bandages, notebooks and a stout cane", "Learn how it all works", "Has to be right"),
    Calling("Juno Bright", "A singer who knows everybody", "music", "rose", ("charm", "speed"),
            "A fiddle and a hidden knife", "Be remembered", "Promises too much"),
    Calling("Moth", "A burglar, mostly retired", "key-round", "violet", ("guile", "speed"),
            "Lockpicks and soft shoes", "One last perfect job", "Wanted in three towns"),
)  # fmt: skip

_STRENGTHS = (2, 1, 1)


def _sheet(random: Random, calling: Calling, template: Template) -> Sheet:
    """Make a sheet that is strong in the calling's own numbers and one more, and weak in one.

    Quick characters are harder to hit.
    """
    numbers = [field for field in template.of_kind("number") if field not in template.defences]
    shuffled = random.sample(numbers, len(numbers))
    ranked = sorted(shuffled, key=lambda field: (*calling.best, field.theme).index(field.theme))
    steps = dict(zip(ranked, _STRENGTHS, strict=False))
    if len(ranked) > 2:
        steps[ranked[-1]] = -1
    steps[template.health] = int("force" in calling.best)
    steps |= dict.fromkeys(template.defences, int("speed" in calling.best))
    texts = {"gear": calling.gear, "drive": calling.drive, "trouble": calling.trouble}
    values = (
        filled(field, texts.get(field.theme, "") if field.kind == "text" else field.stepped(steps.get(field, 0)))
        for field in template.fields
    )
    return tidy(Sheet(tuple(values)))


def random_character(random: Random, template: Template) -> Character[Sheet]:
    calling = random.choice(CALLINGS)
    return made_up(random, _sheet(random, calling, template), calling.concept, calling.icon)


def random_part(random: Random, sheet: Sheet, kind: str, template: Template) -> Sheet:
    """Make up new values for one kind of field. A text field that has no suggestions is left as it was typed."""
    fresh = _sheet(random, random.choice(CALLINGS), template)
    fields = [field for field in template.fields if field.kind == kind and fresh.written(field) is not None]
    kept = [each for each in sheet.values if not any(map(each.fills, fields))]
    return Sheet((*(each for each in fresh.values if any(map(each.fills, fields))), *kept))


def ready_made(template: Template) -> list[Character[Sheet]]:
    return [
        Character(
            name=each.name,
            concept=each.concept,
            icon=each.icon,
            colour=each.colour,
            sheet=_sheet(Random(seed), each, template),
        )
        for seed, each in enumerate(CALLINGS)
    ]


def foe(tier: Tier, party_size: int, template: Template) -> Foe[Sheet]:
    """Make a group of foes. Together they have a share of a usual party's health."""
    icon, colour, steps, count, share = {
        "minion": ("bug", "moss", -1, party_size, 0.6),
        "rival": ("axe", "coral", 1, (party_size + 1) // 2, 0.75),
        "boss": ("skull", "violet", 3, 1, 0.85),
    }[tier]
    health = max(1, min(round(template.health.usual * party_size * share / count), LARGEST_NUMBER))
    # A foe that is hard to hit only makes the fight long.
    numbers = [
        filled(field, field.stepped(min(steps, 1) if field in template.defences else steps))
        for field in template.of_kind("number")
    ]
    pools = [filled(template.health, health), *(filled(pool, pool.usual) for pool in template.counters)]
    return Foe(Character(name=tier.title(), icon=icon, colour=colour, sheet=Sheet((*numbers, *pools))), health, count)


_ROLES: dict[Role, tuple[Theme, Theme]] = {
    "fighter": ("force", "speed"),
    "guardian": ("force", "senses"),
    "healer": ("lore", "senses"),
    "sneak": ("guile", "speed"),
    "talker": ("charm", "guile"),
    "scholar": ("lore", "guile"),
}


def role_sheet(role: Role, template: Template) -> Sheet:
    return _sheet(Random(role), Calling("", "", "", "", _ROLES[role], "", "", ""), template)
