"""The GM's commands for drawing walls and painting ground."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from campaigns.features.maps.commands.base import MOST_POINTS, OnMap, Points
from rules.board import openings
from rules.board.board import PLAIN, Board, Ground, Height, Surface, cell_key, require_few_patches
from rules.board.grid import Point
from rules.board.walls import Kind, Wall, Walls, checked_walls
from rules.play.command import Id
from rules.play.game import new_id
from rules.play.play import AnyPlay
from rules.refusal import Refusal


def with_pieces(walls: Mapping[str, Wall], pieces: list[Wall]) -> Walls:
    return checked_walls({**walls, **{new_id(): piece for piece in pieces}})


class DrawWalls(OnMap, frozen=True, kw_only=True, tag="draw_walls"):
    points: Points
    kind: Kind = "wall"

    def change(self, play: AnyPlay, board: Board) -> None:
        points = [board.scene.nearest_to(each) for each in self.points]
        drawn = [Wall(start, end, self.kind) for start, end in pairwise(points) if start != end]
        if not drawn or (self.kind != "wall" and len(drawn) > 1):
            raise Refusal("A wall needs two different points or more, and a door or window just two.")
        play.update_board(board.id, walls=with_pieces(*openings.lay(board.walls.by_id, drawn)))


class SetWall(OnMap, frozen=True, kw_only=True, tag="set_wall"):
    wall: Id
    kind: Kind | None = None
    locked: bool | None = None
    start: Point | None = None
    end: Point | None = None

    def change(self, play: AnyPlay, board: Board) -> None:
        old = board.walls.by_id.get(self.wall)
        if old is None:
            raise Refusal("That wall is no longer there.")
        start, end = (board.scene.nearest_to(each) for each in (self.start or old.start, self.end or old.end))
        wall = Wall(start, end, self.kind or old.kind)
        if wall.is_door:
            locked = old.locked if self.locked is None else self.locked
            wall = replace(wall, locked=locked, open=old.open and wall.kind == "door" and not locked)
        others = {key: each for key, each in board.walls.by_id.items() if key != self.wall}
        if wall.length:
            others, (first, *rest) = openings.lay(others, [wall])
            play.update_board(board.id, walls=with_pieces(others | {self.wall: first}, rest))
        else:
            play.update_board(board.id, walls=Walls(others))


class MakeWindows(OnMap, frozen=True, kw_only=True, tag="make_windows"):
    """Turn every open door into a window. A Universal VTT file stores the two in the same way."""

    def change(self, play: AnyPlay, board: Board) -> None:
        windows = {key: Wall(door.start, door.end, "window") for key, door in board.walls.doors.items() if door.open}
        play.update_board(board.id, walls=Walls(board.walls.by_id | windows))


class EraseWalls(OnMap, frozen=True, kw_only=True, tag="erase_walls"):
    walls: Annotated[frozenset[Id], Meta(max_length=MOST_POINTS)]

    def change(self, play: AnyPlay, board: Board) -> None:
        kept = {key: wall for key, wall in board.walls.by_id.items() if key not in self.walls}
        play.update_board(board.id, walls=Walls(kept))


class PaintGround(OnMap, frozen=True, kw_only=True, tag="paint_ground"):
    """Set the surface or height of every cell that contains one of the points. A field left out is not changed."""

    points: Points
    surface: Surface | None = None
    height: Height | None = None

    def change(self, play: AnyPlay, board: Board) -> None:
        patches = dict(board.ground.patches)
        for cell in {board.scene.grid.cell(each) for each in self.points if board.scene.holds(each)}:
            old = board.patch(cell)
            patches[cell_key(cell)] = replace(
                old, surface=self.surface or old.surface, height=old.height if self.height is None else self.height
            )
        patches = {key: patch for key, patch in patches.items() if patch != PLAIN}
        require_few_patches(patches)
        play.update_board(board.id, ground=Ground(patches))


COMMANDS = (DrawWalls, SetWall, MakeWindows, EraseWalls, PaintGround)
