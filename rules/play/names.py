"""Names and looks for made-up characters, fit for any setting."""

from random import Random

from rules.play.character import COLOURS, Character, SheetT

GIVEN = (
    "Ada", "Anouk", "Bao", "Bex", "Cass", "Dario", "Edda", "Emeka", "Fen", "Greer", "Hana", "Idris", "Ines",
    "Jun", "Kestrel", "Kofi", "Lark", "Leif", "Mira", "Nadia", "Nico", "Odile", "Pax", "Priya", "Quill", "Rafe",
    "Ren", "Sable", "Sunny", "Tam", "Tova", "Uma", "Vesper", "Wren", "Xan", "Yara", "Yusuf", "Zev",
)  # fmt: skip
FAMILY = (
    "Ash", "Bellweather", "Calloway", "Crane", "Dunmore", "Farrow", "Gale", "Hollis", "Ito", "Kade", "Larkin",
    "Marsh", "Nakamura", "Okafor", "Pike", "Quist", "Reyes", "Rook", "Salt", "Thorne", "Vale", "Voss", "Winter",
)  # fmt: skip


def random_name(random: Random) -> str:
    return f"{random.choice(GIVEN)} {random.choice(FAMILY)}"


def made_up(random: Random, sheet: SheetT, concept: str, icon: str) -> Character[SheetT]:
    colour = random.choice(COLOURS[:-1])
    return Character(name=random_name(random), sheet=sheet, concept=concept, icon=icon, colour=colour)
