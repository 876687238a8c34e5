"""The base class for commands that change one map."""

from typing import Annotated

from msgspec import Meta

from rules.board.board import Board
from rules.board.grid import Point
from rules.play.command import Command, Id
from rules.play.play import AnyPlay

MOST_POINTS = 500
Points = Annotated[tuple[Point, ...], Meta(min_length=1, max_length=MOST_POINTS)]


class OnMap(Command, frozen=True, kw_only=True):
    """A command that changes one map.

    It names the map, so that it cannot affect another if the GM has just switched.
    """

    quiet = True

    map: Id

    def change(self, play: AnyPlay, board: Board) -> None:
        raise NotImplementedError

    def apply(self, play: AnyPlay) -> None:
        self.change(play, play.board(self.map))
