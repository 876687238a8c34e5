"""Choose what the turn's panel offers ahead of an attack.

The forecast uses this too, so it takes `Member`s or `VisibleMember`s.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from rules.systems.monbuilder.body import Body
from rules.systems.monbuilder.sheet import Potions


class Revival(Struct, frozen=True):
    patient: str
    spell: str | None
    """The key of a healing spell, or None for a potion."""


def revival(body: Body, friends: Iterable[Any]) -> Revival | None:
    """Find their best way to get a fallen friend back up, if they have one."""
    fallen = next((each for each in friends if not each.health and not each.leader), None)
    if fallen is None:
        return None
    if spells := [
        each for each in body.stats.strikes if each.healing and each.reach and not body.strike_hindrance(each)
    ]:
        return Revival(fallen.id, max(spells, key=lambda each: each.healing).key)
    return Revival(fallen.id, None) if body.sheet.every(Potions) and not body.hindrance("kit") else None
