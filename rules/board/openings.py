"""Cuts gaps in walls for doors and windows. A wall left along an open door would block it, with no visible cause."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import dist

from msgspec.structs import replace

from rules.board.grid import Cell
from rules.board.walls import Wall, squares_along

ON_THE_LINE = 0.15
"""An opening counts as part of a wall if it is this close to the wall's line."""


def _beside(wall: Wall, opening: Wall) -> Iterator[Wall]:
    """Yield the parts of a wall on either side of an opening, or the whole wall if the opening is not in it."""
    ends = (opening.start, opening.end)
    low, high = sorted(map(wall.share_nearest, ends))
    is_along = all(dist(end, wall.at(wall.share_nearest(end))) < ON_THE_LINE for end in ends)
    if not is_along or (min(high, 1) - max(low, 0)) * wall.length < 0.01:
        yield wall
        return
    # Each part ends exactly on the opening, so that there is no gap to see through.
    near, far = sorted(ends, key=wall.share_nearest)
    if low > 0:
        yield replace(wall, end=near)
    if high < 1:
        yield replace(wall, start=far)


class Openings:
    """An index of doors and windows by square, so that a wall is compared with only the few that are near it."""

    def __init__(self, walls: Iterable[Wall]) -> None:
        self._near: dict[Cell, list[Wall]] = defaultdict(list)
        for wall in walls:
            if wall.kind != "wall":
                squares = product(squares_along(*wall.start, *wall.end), (-1, 0, 1), (-1, 0, 1))
                for square in {(column + right, row + down) for (column, row), right, down in squares}:
                    self._near[square].append(wall)

    def cut(self, wall: Wall) -> list[Wall]:
        """Cut a gap in the wall for each opening, and return the pieces that are left."""
        pieces, squares = [wall], squares_along(*wall.start, *wall.end)
        for opening in dict.fromkeys(each for square in squares for each in self._near.get(square, ())):
            pieces = [left for piece in pieces for left in _beside(piece, opening)]
        return pieces


def make_room(walls: Mapping[str, Wall], opening: Wall) -> tuple[dict[str, Wall], list[Wall]]:
    """Cut a gap in every wall along an opening. Return the untouched walls, and the pieces left of the others."""
    untouched, remains = dict(walls), []
    middle, reach = opening.at(0.5), opening.length / 2 + ON_THE_LINE
    for key, wall in walls.items():
        is_near = dist(wall.start, middle) <= reach + dist(wall.start, wall.end)
        if is_near and (left := list(_beside(wall, opening))) != [wall]:
            del untouched[key]
            remains += left
    return untouched, remains


def lay(walls: Mapping[str, Wall], drawn: Sequence[Wall]) -> tuple[dict[str, Wall], list[Wall]]:
    """Fit newly drawn pieces in among a map's walls. Return the untouched walls, and the pieces to add.

    A door or window cuts its own gap. A wall that runs past an opening leaves a gap for it. A wall that is drawn
    exactly over an opening replaces it.
    """
    untouched, added, openings = dict(walls), [], Openings(walls.values())
    for piece in drawn:
        left = openings.cut(piece) if piece.kind == "wall" else []
        if left == [piece] or any(each.length > ON_THE_LINE for each in left):
            added += left
        else:
            untouched, remains = make_room(untouched, piece)
            added += [piece, *remains]
    return untouched, added
