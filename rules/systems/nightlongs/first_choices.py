"""Choose what the turn's panel offers first. The forecast uses this too, so it takes `Member`s or `VisibleMember`s."""

from collections.abc import Iterable
from typing import Any

from rules.systems.nightlongs.healing import SUCCESSES_PER_POINT
from rules.systems.nightlongs.hero import most_hero_dice


def patient(me: Any, cast: Iterable[Any]) -> Any:
    """Find a fallen friend whom they have the skill to revive, or give None."""
    if me.sheet.training("first_aid").rank < SUCCESSES_PER_POINT["first_aid"]:
        return None
    friends = (each for each in cast if (each.side == "foe") == (me.side == "foe"))
    return next((each for each in friends if each.is_down and each.status.wounds), None)


def hero_dice(me: Any, *skills: str, against: int | None = None) -> int:
    """Choose how many hero dice to spend.

    On their turn, spend all that they can. `against` is an attack's successes, and then they spend only if it could put
    them down.
    """
    return most_hero_dice(me, *skills) if against is None or against >= me.health else 0
