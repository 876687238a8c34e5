"""What the GM grants between dangers: rest, attribute points, and higher limits on stats."""

from typing import Annotated, Any

from msgspec import Meta

from rules.play.command import Command, Id
from rules.play.facts import Facts
from rules.refusal import Refusal
from rules.systems.gifted.creation import CAP
from rules.systems.gifted.rolls import HIGHEST
from rules.systems.gifted.sheet import Fighter, GiftedPlay
from rules.words import counted


class _Grant(Command, frozen=True, kw_only=True):
    member: Id = ""
    """The member who receives it. If it is empty, the whole party does."""

    def receivers(self, play: GiftedPlay, *, allies: bool = False) -> list[Fighter]:
        if self.member:
            return [play.member(self.member)]
        sides = ("player", "ally") if allies else ("player",)
        party = [each for each in play.game.cast.values() if each.side in sides]
        if not party:
            raise Refusal("Nobody has a character yet.")
        return party

    def announce(self, play: GiftedPlay, template: str, **words: Any) -> None:
        member = play.member(self.member) if self.member else None
        shown = member.numbers_shown if member else "all"
        play.tell("grant", template, tone="good", shown=shown, who=member or "The party", **words)


class Rest(_Grant, frozen=True, tag="rest"):
    def apply(self, play: GiftedPlay) -> None:
        if play.game.fight:
            raise Refusal("Nobody can rest in a fight. End it first, or set their numbers by hand.")
        self.announce(play, "{who} rests, and is back to full health and Presence.", facts=Facts(effect="healing"))
        for member in self.receivers(play, allies=True):
            play.update_status(member.id, presence=member.status.gift, dodged=False, last_wound=None)
            play.set_health(member.id, member.max_health)


class Award(_Grant, frozen=True, tag="award"):
    points: Annotated[int, Meta(ge=1, le=99)] = 1

    def apply(self, play: GiftedPlay) -> None:
        for member in self.receivers(play):
            play.update_status(member.id, awarded=member.status.awarded + self.points)
        points = counted(self.points, "attribute point") + ("" if self.member else " each")
        self.announce(play, "{who} earns {points}.", points=points)


class LiftCap(_Grant, frozen=True, tag="lift_cap"):
    lifted: bool = True

    def apply(self, play: GiftedPlay) -> None:
        for member in self.receivers(play):
            if not self.lifted and member.side == "player" and member.sheet.highest > CAP:
                raise Refusal(f"{member.name} already has a stat above {CAP}. Lower it on their sheet first.")
            play.update_status(member.id, cap_lifted=self.lifted)
        self.announce(play, "{who} can now raise stats as far as {top}.", top=HIGHEST if self.lifted else CAP)
