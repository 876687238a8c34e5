"""Who is fighting whom, for tactics."""

from collections.abc import Iterable
from typing import Any

from rules.dice.source import Dice
from rules.play.character import SheetT
from rules.play.game import Game, Member, StatusT


def enemies(game: Game[SheetT, StatusT, Any], member: Member[SheetT, StatusT]) -> list[Member[SheetT, StatusT]]:
    """Those still standing."""
    is_foe = member.side == "foe"
    return [each for each in game.cast.values() if (each.side == "foe") != is_foe and not each.is_down]


def friends(game: Game[SheetT, StatusT, Any], member: Member[SheetT, StatusT]) -> list[Member[SheetT, StatusT]]:
    """With the member, and those who are down."""
    is_foe = member.side == "foe"
    return [each for each in game.cast.values() if (each.side == "foe") == is_foe]


def usual_target(
    dice: Dice, member: Member[SheetT, StatusT], targets: list[Member[SheetT, StatusT]]
) -> Member[SheetT, StatusT]:
    """The party finishes off the weakest foe; foes pick at random."""
    if member.side == "foe":
        return targets[dice(len(targets)) - 1]
    return min(targets, key=lambda each: each.health)


def facing(me: Any, cast: Iterable[Any], fight: Any) -> list[Any]:
    """The other side's fighters who are standing, of cast members as templates get them."""
    is_foe, order = me.side == "foe", fight.order
    others = (each for each in cast if (each.side == "foe") != is_foe and not each.is_down)
    return [each for each in others if (each.leader or each.id) in order]
