"""Companions are cast members, made from their owner's sheet and kept in step with it."""

from typing import Literal

from rules.play import casting
from rules.play.character import Character
from rules.play.command import Command, Id
from rules.refusal import Refusal
from rules.systems.monbuilder import holds
from rules.systems.monbuilder.marks import mark, marks_of, unmark
from rules.systems.monbuilder.profile import profile
from rules.systems.monbuilder.sheet import Sheet
from rules.systems.monbuilder.status import Fighter, MonPlay

AWAY = ("absent", "disabled", "captured")


def rewrite_sheet(play: MonPlay, member: Fighter, sheet: Sheet) -> None:
    """Replace a member's sheet. Their full health follows the sheet, and any wounds stay."""
    gained = profile(sheet).health - profile(member.sheet).health
    most = max(1, member.max_health + gained)
    health = member.health and max(1, min(member.health + gained, most))
    play.update(member.id, sheet=sheet, max_health=most, health=health)
    play.system.sheet_written(play, member.id, member.sheet)


def keep_in_step(play: MonPlay, owner: Fighter, before: Sheet | None) -> None:
    current = next(iter(play.game.followers(owner.id)), None)
    wanted, sheet = owner.sheet.companion, owner.sheet.companion_sheet()
    if wanted is None or sheet is None:
        if current:
            _part_with(play, current)
    elif current is None:
        (name,) = casting.numbered_names(play, wanted.name, 1)
        character = Character(name=name, sheet=sheet, concept="A companion", colour=owner.colour, icon="cat")
        side: Literal["foe", "ally"] = "foe" if owner.side == "foe" else "ally"
        casting.add_member(play, character, side, leader=owner.id, seat=owner.seat, hidden=owner.hidden)
    else:
        renamed = before is None or before.companion is None or before.companion.name != wanted.name
        if renamed:
            casting.require_free_name(play, wanted.name, but=current.id)
            current = play.update(current.id, name=wanted.name)
        if current.sheet != sheet:
            rewrite_sheet(play, current, sheet)


def _part_with(play: MonPlay, companion: Fighter) -> None:
    if marks_of(companion).intersection(AWAY) and not play.actor.is_gm:
        raise Refusal(f"{companion.name} must be back with you before you can part with them.")
    play.tell("cast", "{who} leaves the story.", who=companion)
    casting.remove_member(play, companion.id)


class SetCompanion(Command, frozen=True, tag="set_companion"):
    member: Id
    state: Literal["ready", "absent", "disabled", "captured"]

    def apply(self, play: MonPlay) -> None:
        companion = play.member(self.member)
        if not companion.leader:
            raise Refusal(f"{companion.name} is not a companion.")
        unmark(play, companion.id, *AWAY)
        if self.state != "ready":
            mark(play, companion.id, self.state, disabling=True)
            holds.release(play, companion.id)
        play.tell("condition", "{who} is {state}.", who=companion, state=self.state)
