"""A fighter's place in the order, and the actions that their turn gives them."""

from typing import Annotated

from msgspec import Meta

from rules.play.command import Id
from rules.play.commands.fight import TurnAction
from rules.play.game import Score
from rules.play.luck import credited_by_sum
from rules.refusal import Refusal
from rules.systems.gifted.rolls import throw_of, two_dice
from rules.systems.gifted.sheet import Fighter, GiftedPlay
from rules.words import counted, folded

UNAWARE = "unaware"
"""The condition that the GM puts on someone who can be surprised."""


def roll_initiative(play: GiftedPlay, member_id: str, what: str = "initiative") -> Score:
    member, faces = play.game.cast[member_id], two_dice(play.dice)
    combat = member.sheet.combat
    throw = credited_by_sum(throw_of("Initiative", faces, ((combat, "Combat"),)), member)
    template = "{who} rolls {what}: {total}."
    play.tell(
        "initiative", template, who=member, what=what, total=throw.result, throws=(throw,), shown=member.numbers_shown
    )
    return sum(faces) + combat, combat


def is_unaware(member: Fighter) -> bool:
    return any(folded(each.name) == UNAWARE and not each.over for each in member.conditions)


def alert(play: GiftedPlay, member_id: str) -> None:
    member = play.game.cast[member_id]
    if is_unaware(member):
        play.update(member.id, conditions=tuple(each for each in member.conditions if folded(each.name) != UNAWARE))


def begin_turn(play: GiftedPlay, member_id: str) -> None:
    status = play.game.cast[member_id].status
    edge_round = play.fight().round if status.dodged else status.edge_round
    play.update_status(member_id, actions_used=0, dodged=False, edge_round=edge_round)
    alert(play, member_id)


def actions_left(member: Fighter) -> int:
    return max(member.sheet.actions - member.status.actions_used, 0)


class Action(TurnAction, frozen=True, kw_only=True):
    """Something that takes one of a turn's actions."""

    member: Id
    action: Annotated[int, Meta(ge=0, le=99)] = 0
    """Which of the turn's actions this is, counting from 1. With `turn`, it stops a double tap from spending two."""
    free: bool = False
    """Whether the GM allows it out of turn, or with no action left."""

    def doer(self, play: GiftedPlay) -> Fighter:
        member = play.controlled(self.member)
        if member.is_down:
            raise Refusal(f"{member.name} is down, and cannot act until healed.")
        if self.free and not play.actor.is_gm:
            raise Refusal("Only the GM can allow a free action.")
        return member

    def spend_action(self, play: GiftedPlay) -> None:
        fight = play.game.fight
        if fight is None or self.free:
            return
        member = play.game.cast[self.member]
        if fight.turn != member.id:
            raise Refusal(f"It is not {member.name}’s turn.")
        if not actions_left(member):
            actions = counted(member.sheet.actions, "action")
            raise Refusal(f"{member.name} has no actions left: Combat {member.sheet.combat} gives {actions} a turn.")
        if self.action and self.action != member.status.actions_used + 1:
            raise Refusal("That action has already been taken.")
        if not actions_left(play.update_status(member.id, actions_used=member.status.actions_used + 1)):
            play.acting(member.id)
