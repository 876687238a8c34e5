"""Commands that clear the TV and replace its link."""

from campaigns.features.tv.state import Tv
from campaigns.table.engine.draft import Draft
from rules.play.command import Command


class ClearTv(Command, frozen=True, tag="clear_tv"):
    def apply(self, play: Draft) -> None:
        play.tell("tv", "The TV goes back to the scene.")


class ReplaceTvLink(Command, frozen=True):
    """Replace the TV's link. A socket cannot send this: a view does, and then shows the new link."""

    undoable = False

    def apply(self, play: Draft) -> None:
        play[Tv] = Tv(play[Tv].link + 1)
        play.tell("door", "{actor} replaces the TV’s link. The old one no longer works.", shown="gm")
