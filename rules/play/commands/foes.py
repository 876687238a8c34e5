"""Commands with which the GM brings in, hides and removes cast members."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.play import casting, flavour, initiative
from rules.play.character import Character
from rules.play.command import Command, Id
from rules.play.game import Game, Side
from rules.play.play import AnyPlay
from rules.play.setting import Tier
from rules.refusal import Refusal
from rules.words import checked_name, folded, listed

Count = Annotated[int, Meta(ge=1, le=40)]
USUAL_PARTY = 4


def party_size(game: Game[Any, Any, Any]) -> int:
    return sum(member.is_played for member in game.cast.values()) or USUAL_PARTY


def bring_in(
    play: AnyPlay, character: Character[Any], count: int, side: Side, *, health: int, hidden: bool, gm_notes: str = ""
) -> None:
    """Several cast members from one sheet. They roll into a fight that is under way."""
    names = casting.numbered_names(play, character.name, count)
    added = [
        casting.add_member(play, replace(character, name=name), side, health=health, hidden=hidden, gm_notes=gm_notes)
        for name in names
    ]
    template = "{names} appears." if count == 1 else "{names} appear."
    play.tell("cast", template, who=added[0], names=listed(names))
    if play.game.fight and side != "player":
        initiative.call(play, [member.id for member in added])


class AddFoes(Command, frozen=True, tag="add_foes"):
    tier: Tier = "minion"
    count: Count | None = None
    name: str = ""
    hidden: bool = False
    kind: Id = ""
    """The name of one of the setting's foes, in place of a tier."""

    def apply(self, play: AnyPlay) -> None:
        game, size = play.game, party_size(play.game)
        menace = next((each for each in game.setting.foes if folded(each.name) == folded(self.kind)), None)
        if self.kind and not menace:
            raise Refusal(f"This setting has no foe called {self.kind}.")
        foe = (
            flavour.foe_from(play.system, game.options, menace, size)
            if menace
            else play.system.foe(self.tier, size, game.options)
        )
        character = replace(foe.character, name=checked_name(self.name.strip() or foe.character.name))
        bring_in(
            play,
            character,
            self.count or foe.count,
            "foe",
            health=foe.health,
            hidden=self.hidden,
            gm_notes=menace.notes if menace else "",
        )


class CopyMember(Command, frozen=True, tag="copy_member"):
    member: Id
    count: Count = 1

    def apply(self, play: AnyPlay) -> None:
        member = play.independent(self.member)
        character = replace(flavour.as_character(member, play.game.setting), notes="")
        bring_in(play, character, self.count, member.side, health=member.max_health, hidden=member.hidden)


class HideMember(Command, frozen=True, tag="hide_member"):
    member: Id
    hidden: bool

    def apply(self, play: AnyPlay) -> None:
        member = play.independent(self.member)
        if member.seat:
            raise Refusal("A character that someone plays cannot be hidden from the table.")
        if member.hidden != self.hidden:
            template = "{who} is hidden from the players." if self.hidden else "{who} appears."
            bystander = member.bystander and member.side != "foe"
            changed = play.update_with_followers(member.id, hidden=self.hidden, bystander=bystander)
            play.tell("cast", template, who=changed)


class RemoveMember(Command, frozen=True, tag="remove_member"):
    member: Id

    def apply(self, play: AnyPlay) -> None:
        play.tell("cast", "{who} leaves the story.", who=play.independent(self.member))
        casting.remove_member(play, self.member)


class ClearFallen(Command, frozen=True, tag="clear_fallen"):
    def apply(self, play: AnyPlay) -> None:
        fallen = [each for each in play.game.cast.values() if each.side == "foe" and each.is_down and not each.leader]
        if not fallen:
            raise Refusal("No foe is down.")
        play.tell("cast", "Cleared away: {names}.", names=listed(each.name for each in fallen), shown="gm")
        for member in fallen:
            casting.remove_member(play, member.id)


COMMANDS = (AddFoes, CopyMember, HideMember, RemoveMember, ClearFallen)
