"""Conditions that the rules read. The whole table sees them, and the GM can add or remove any by hand."""

from rules.play.game import Condition
from rules.systems.monbuilder.status import Fighter, MonPlay

HIDING = "hiding"
DEFENDING = "defending"
HELD = "held"
HOLDING = "holding on"
UNCONSCIOUS = "unconscious"
CONCEALMENT = (HIDING, "in cover", "cover", "disguised", "disguise", "in disguise")


def marks_of(member: Fighter) -> frozenset[str]:
    return frozenset([each.name.casefold() for each in member.conditions if not each.over])


def mark(play: MonPlay, member_id: str, name: str, *, disabling: bool = False) -> None:
    unmark(play, member_id, name.casefold())
    play.update(member_id, conditions=(*play.game.cast[member_id].conditions, Condition(name, disabling=disabling)))


def unmark(play: MonPlay, member_id: str, *names: str) -> bool:
    """Remove conditions by their casefolded names, and say whether there was any to remove."""
    conditions = play.game.cast[member_id].conditions
    kept = tuple([each for each in conditions if each.name.casefold() not in names])
    if len(kept) < len(conditions):
        play.update(member_id, conditions=kept)
    return len(kept) < len(conditions)
