"""What a table that meets in person has on it: a TV and real dice."""

from msgspec.structs import replace

from campaigns.table.engine.draft import Draft
from rules.play.command import Command


class AllowRealDice(Command, frozen=True, tag="allow_real_dice"):
    undoable = False

    allow: bool

    def apply(self, play: Draft) -> None:
        if self.allow != play.room.real_dice:
            play.room = replace(play.room, real_dice=self.allow)
            play.tell("options", "{actor} allows real dice." if self.allow else "{actor} puts the real dice away.")


class ClearTv(Command, frozen=True, tag="clear_tv"):
    def apply(self, play: Draft) -> None:
        play.tell("tv", "The TV goes back to the scene.")


class ReplaceTvLink(Command, frozen=True):
    """Not for sockets: the view that gives it shows the new link."""

    undoable = False

    def apply(self, play: Draft) -> None:
        play.room = replace(play.room, tv_link=play.room.tv_link + 1)
        play.tell("door", "{actor} replaces the TV’s link. The old one no longer works.", shown="gm")


COMMANDS = (AllowRealDice, ClearTv)
