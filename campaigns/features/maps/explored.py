"""Picks out the parts of a fogged map that the party has explored."""

from collections.abc import Mapping
from itertools import chain, compress
from math import dist
from operator import attrgetter, itemgetter

from campaigns.features.maps.clipping import Clipper, Run
from campaigns.features.maps.fog import Drawing, by_place
from campaigns.table.view.memo import Memo
from rules.board.board import Board, Ground, Mark, Patch, cell_from
from rules.board.grid import Grid, Point
from rules.board.spots import Spots
from rules.board.walls import Wall

SHORTEST_PIECE = 0.3
"""Shorter pieces of wall are not sent. They are only the ends of walls that lie behind another wall."""
AT_THE_EDGE = 0.02
"""A wall or door counts as explored if it is this close to explored ground."""
ALONG_A_DOOR = (0.25, 0.5, 0.75)


def _pieces(wall: Wall, runs: list[Run]) -> list[tuple[str, Wall]]:
    shortest = min(SHORTEST_PIECE, wall.length - 0.01)
    return [*by_place(Wall(start, end, wall.kind) for start, end in runs if dist(start, end) >= shortest).items()]


def _door_spots(doors: Mapping[str, Wall], extent: Point) -> Spots:
    return Spots([door.at(share) for door in doors.values() for share in ALONG_A_DOOR], extent, AT_THE_EDGE)


def _ground_spots(ground: Ground, grid: Grid, extent: Point) -> Spots:
    return Spots([grid.centre(cell_from(key)) for key in ground.patches], extent)


class ExploredParts:
    """Filters a map by its fog.

    Walls and pen strokes are cut at the fog's edge; other things are kept or dropped whole.
    """

    def __init__(self) -> None:
        self._memo = Memo()
        self._walls = Clipper(attrgetter("start", "end"), _pieces, AT_THE_EDGE)
        self._strokes = Clipper(attrgetter("points"), Drawing.of)

    def walls(self, board: Board, walls: Mapping[str, Wall]) -> dict[str, Wall]:
        pieces = chain.from_iterable(self._walls.clip(walls, board.explored_mask).values())
        # They are sorted so that their order says nothing of what is under the fog.
        return dict(sorted(pieces, key=itemgetter(0)))

    def doors(self, board: Board, doors: Mapping[str, Wall]) -> dict[str, Wall]:
        is_explored = self._memo.get(None, _door_spots, doors, board.scene.extent).inside(board.explored_mask)
        by_door = is_explored.reshape(-1, len(ALONG_A_DOOR)).tolist()
        return dict(compress(doors.items(), map(any, by_door)))

    def drawings(self, board: Board, marks: Mapping[str, Mark]) -> dict[str, Drawing]:
        strokes = self._strokes.clip(
            {key: each for key, each in marks.items() if each.shape == "pen"}, board.explored_mask
        )
        return {
            key: strokes.get(key) or Drawing.of(mark)
            for key, mark in marks.items()
            if (key in strokes if mark.shape == "pen" else board.is_explored(mark.points[0]))
        }

    def ground(self, board: Board) -> dict[str, Patch]:
        spots = self._memo.get(None, _ground_spots, board.ground, board.scene.grid, board.scene.extent)
        return dict(compress(board.ground.patches.items(), spots.inside(board.explored_mask)))
