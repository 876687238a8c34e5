"""Ready-made foes. Their health is what a party of that size and level deals in about four rounds."""

from rules.play.character import Character
from rules.play.setting import Tier
from rules.play.system import Foe
from rules.systems.monbuilder.sheet import Melee, Sheet


def _sheet(level: int, strength: int, size: int, toughness: int, energy: int, damage: int, *skills: str) -> Sheet:
    return Sheet(
        level=level,
        strength=strength,
        speed=4,
        size=size,
        toughness=toughness,
        energy=energy,
        skills=skills,
        traits=(Melee(name="Claws", damage=damage),),
    )


def foe(tier: Tier, party_size: int, level: int) -> Foe[Sheet]:
    share = 32 + 13 * level
    # A lone hero has nobody to draw attacks away or to revive them.
    strength = 3 + level - 2 * (party_size == 1)
    if tier == "minion":
        sheet = _sheet(level, strength, 2, 1, 2 + level, 1)
        return Foe(Character(name="Minion", icon="bug", colour="moss", sheet=sheet), share - 4, party_size)
    if tier == "rival":
        count = (party_size + 1) // 2
        sheet = _sheet(level, strength, 4, 1, 4 + level, min(party_size, 2) - 1, "melee")
        character = Character(name="Rival", icon="axe", colour="coral", sheet=sheet)
        return Foe(character, round(share * party_size / count), count)
    # Its damage comes from Strength, so that one wrestler seldom pins it while the others cannot miss.
    skills, strength = ("melee",) if party_size > 3 else (), strength + min(2 * party_size - 1, 6)
    sheet = _sheet(level, strength, 7, 1, 7 + level, min(max(0, party_size - 5), 20), *skills)
    return Foe(Character(name="Boss", icon="skull", colour="violet", sheet=sheet), share * party_size, 1)
