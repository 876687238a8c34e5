"""End timed conditions when they run out, and restore them when the GM steps back."""

from msgspec.structs import replace

from rules.play.game import Condition, Fight
from rules.play.play import AnyPlay


def lasting(name: str, rounds: int, fight: Fight | None) -> Condition:
    """Make a condition that ends at this point of the fight, `rounds` later. Before a fight, count from round 1."""
    if not rounds:
        return Condition(name)
    if fight is None or not fight.round:
        return Condition(name, 1 + rounds)
    return Condition(name, fight.round + rounds, fight.turn or "")


def rounds_left(condition: Condition, fight: Fight | None) -> int | None:
    if condition.ends_in_round is None:
        return None
    if fight is None or not fight.round:
        return condition.ends_in_round - 1
    still_to_come = condition.ends_at in fight.waiting
    return condition.ends_in_round - fight.round + still_to_come


def _has_run_out(condition: Condition, fight: Fight) -> bool:
    left = rounds_left(condition, fight)
    return left is not None and left <= 0


def expire(play: AnyPlay) -> None:
    _set_over(play, True, "{who} is no longer {name}.")


def restore(play: AnyPlay) -> None:
    _set_over(play, False, "{who} is {name} again.")


def _set_over(play: AnyPlay, over: bool, template: str) -> None:
    fight = play.fight()
    for member in play.game.cast.values():
        due = [each for each in member.conditions if each.over != over and _has_run_out(each, fight) == over]
        if due:
            changed = tuple(replace(each, over=over) if each in due else each for each in member.conditions)
            play.update(member.id, conditions=changed)
            for condition in due:
                play.tell("condition", template, who=member, name=condition.name)


def hand_on(play: AnyPlay, leaving: str) -> None:
    """Make conditions that would end on a departing fighter's turn end on the next fighter's turn."""
    fight = play.fight()

    def moved(condition: Condition) -> Condition:
        if condition.ends_at != leaving or condition.ends_in_round is None:
            return condition
        order = fight.sequence if condition.ends_in_round == fight.round else fight.fighters
        if following := [each for each in order[order.index(leaving) + 1 :] if each in fight.fighters]:
            return replace(condition, ends_at=following[0])
        return replace(condition, ends_at="", ends_in_round=condition.ends_in_round + 1)

    for member in play.game.cast.values():
        if any(each.ends_at == leaving for each in member.conditions):
            play.update(member.id, conditions=tuple(map(moved, member.conditions)))


def drop_timed(play: AnyPlay) -> None:
    for member in play.game.cast.values():
        kept = tuple(each for each in member.conditions if each.ends_in_round is None)
        if kept != member.conditions:
            play.update(member.id, conditions=kept)
