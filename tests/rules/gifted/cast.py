"""The sheets that these tests share, and ways to set a scene."""

import msgspec
from msgspec.structs import replace

from rules.systems.gifted.sheet import Power, Sheet, Weapon

FIREBOLT = Power("Firebolt", description="A dart of flame.", attack=True)
# Combat 6, so two actions, and melee attacks at +4.
SOLDIER = Sheet(3, 3, 1, 3, 1, 4, "Marksman", luck=7, weapons=(Weapon("Axe"),))
# Combat 6, and Firebolt at +5.
FIREBRAND = Sheet(2, 2, 1, 4, 1, luck=11, domain="elemental", weapons=(Weapon("Knife"),), powers=(FIREBOLT,))
# Combat 4, attacks at +3, and 14 to beat.
GOON = Sheet(2, 2, 2, 2, 2, weapons=(Weapon("Claws"),))


def start(table, *members):
    """A fight in that order, for fighters whose Combat is within 3 of each other."""
    faces = [face for place in range(len(members)) for face in (10 - 2 * place,) * 2]
    table.do("gm", "start_fight", *faces, members=members)
    assert [place.member for place in table.fight.order] == list(members)


def rewrite(table, by, member, **changes):
    sheet = msgspec.to_builtins(replace(table[member].sheet, **changes))
    return table.do(by, "edit_character", member=member, character={"name": table[member].name, "sheet": sheet})
