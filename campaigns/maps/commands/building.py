"""The GM's walls, ground and fog."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from campaigns.maps.commands.base import MOST_POINTS, OnMap, Points
from rules.board.board import PLAIN, Board, Explored, Ground, Height, Surface, cell_key
from rules.board.grid import Point, tidy
from rules.board.walls import Kind, Wall, Walls, checked_walls
from rules.play.command import Id
from rules.play.game import new_id
from rules.play.play import AnyPlay
from rules.refusal import Refusal

MOST_PATCHES = 10_000
ON_THE_LINE = 0.15
"""An opening drawn this near to a wall is cut into it."""


def _beside(wall: Wall, opening: Wall) -> Iterator[Wall]:
    """What is left of a wall on either side of an opening; all of it, if the opening is elsewhere."""
    ends = (opening.start, opening.end)
    low, high = sorted(map(wall.share_nearest, ends))
    is_along = all(dist(end, wall.at(wall.share_nearest(end))) < ON_THE_LINE for end in ends)
    if not is_along or (min(high, 1) - max(low, 0)) * wall.length < 0.01:
        yield wall
        return
    # Each ends on the opening itself, which leaves no gap to see through.
    near, far = sorted(ends, key=wall.share_nearest)
    if low > 0:
        yield replace(wall, end=near)
    if high < 1:
        yield replace(wall, start=far)


class DrawWalls(OnMap, frozen=True, kw_only=True, tag="draw_walls"):
    points: Points
    kind: Kind = "wall"

    def change(self, play: AnyPlay, board: Board) -> None:
        points = [board.scene.nearest_to(each) for each in self.points]
        drawn = [Wall(start, end, self.kind) for start, end in pairwise(points) if start != end]
        if not drawn or (self.kind != "wall" and len(drawn) > 1):
            raise Refusal("A wall needs two different points or more, and a door or window just two.")
        walls = dict(board.walls.by_id)
        if self.kind != "wall":
            for key, wall in board.walls.by_id.items():
                if (left := list(_beside(wall, drawn[0]))) != [wall]:
                    del walls[key]
                    drawn += left
        play.update_board(board.id, walls=checked_walls(walls | {new_id(): wall for wall in drawn}))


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
        play.update_board(board.id, walls=checked_walls({**board.walls.by_id, self.wall: wall}))


class EraseWalls(OnMap, frozen=True, kw_only=True, tag="erase_walls"):
    walls: Annotated[frozenset[Id], Meta(max_length=MOST_POINTS)]

    def change(self, play: AnyPlay, board: Board) -> None:
        kept = {key: wall for key, wall in board.walls.by_id.items() if key not in self.walls}
        play.update_board(board.id, walls=Walls(kept))


class PaintGround(OnMap, frozen=True, kw_only=True, tag="paint_ground"):
    """Every cell that one of the points is in. What is left out stays as it is."""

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
        if len(patches) > MOST_PATCHES:
            raise Refusal(f"A map can have {MOST_PATCHES:,} squares of special ground at most.")
        play.update_board(board.id, ground=Ground(patches))


class PaintFog(OnMap, frozen=True, kw_only=True, tag="paint_fog"):
    """On a map with no fog it starts fog by hand: clear if the stroke covers, and thick if it reveals."""

    reveal: bool
    shape: Literal["polygon", "brush", "all"] = "all"
    points: Points = ((0.0, 0.0),)
    width: Annotated[float, Meta(ge=0.25, le=20)] = 2

    def change(self, play: AnyPlay, board: Board) -> None:
        scene, points = board.scene, [tidy(each) for each in self.points]
        mask = board.explored.mask(scene.extent)
        if scene.fog == "off":
            scene, mask = replace(scene, fog="hand"), mask.blank(scene.extent, full=not self.reveal)
        if self.shape == "all":
            mask = mask.blank(scene.extent, full=self.reveal)
        elif self.shape == "brush":
            mask = mask.with_stroke(points, self.width, inside=self.reveal)
        elif len(points) < 3:
            raise Refusal("A polygon needs three points or more.")
        else:
            mask = mask.with_polygon(points, inside=self.reveal)
        play.update_board(board.id, scene=scene, explored=Explored(mask.png()))


COMMANDS = (DrawWalls, SetWall, EraseWalls, PaintGround, PaintFog)
