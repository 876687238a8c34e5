"""The attributes and skills of the Nightlongs game."""

from typing import Literal

from msgspec import Struct

Attribute = Literal["brains", "brawn", "moxie"]

ATTRIBUTES: dict[Attribute, str] = {
    "brains": "Thinking and remembering. Also gives skill points.",
    "brawn": "Strength, toughness and control of your body. You fight with it.",
    "moxie": "Alertness, charm, quick hands and luck.",
}


class Skill(Struct, frozen=True):
    name: str
    attribute: Attribute
    use: str
    example_subject: str = ""
    """An example of a specialisation. Only a skill that always needs a specialisation has one."""


SKILLS = {
    "knowledge": Skill("Knowledge", "brains", "What you know of one subject", "old films"),
    "medicine": Skill("Medicine", "brains", "Treat wounds and sickness after a fight"),
    "first_aid": Skill("First Aid", "brains", "Patch someone up during a fight"),
    "linguistics": Skill("Linguistics", "brains", "Know a language per rank; puzzle out others"),
    "survival": Skill("Survival", "brains", "Track, forage and live wild"),
    "investigation": Skill("Investigation", "brains", "Read a scene; know whom to ask"),
    "athletics": Skill("Athletics", "brawn", "Run, jump, climb and lift"),
    "attack": Skill("Attack", "brawn", "Hit with any weapon or martial art"),
    "defense": Skill("Defense", "brawn", "Dodge or block an attack"),
    "stealth": Skill("Stealth", "brawn", "Move and hide unnoticed"),
    "acrobatics": Skill("Acrobatics", "brawn", "Balance, tumble and swing"),
    "endurance": Skill("Endurance", "brawn", "Keep going through long effort"),
    "persuade": Skill("Persuade", "moxie", "Win people over honestly"),
    "perform": Skill("Perform", "moxie", "One stage art, from speeches to card tricks", "singing"),
    "thievery": Skill("Thievery", "moxie", "Pick pockets and locks; slip bonds"),
    "bluff": Skill("Bluff", "moxie", "Lie and be believed"),
    "gambling": Skill("Gambling", "moxie", "Win at games of chance and nerve"),
    "intimidate": Skill("Intimidate", "moxie", "Frighten people into it"),
    "perception": Skill("Perception", "moxie", "Notice things; avoid an ambush"),
}
