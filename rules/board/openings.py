"""Keeps walls out of doors and windows. A wall that lay along an open door would seal it unseen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import dist

from msgspec.structs import replace

from rules.board.grid import Cell
from rules.board.walls import Wall, squares_along

ON_THE_LINE = 0.15
"""An opening that is this near to a wall's line is in that wall."""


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


class Openings:
    """Doors and windows, filed by square so that a wall is compared with only the few that are near it."""

    def __init__(self, walls: Iterable[Wall]) -> None:
        self._near: dict[Cell, list[Wall]] = defaultdict(list)
        for wall in walls:
            if wall.kind != "wall":
                squares = product(squares_along(*wall.start, *wall.end), (-1, 0, 1), (-1, 0, 1))
                for square in {(column + right, row + down) for (column, row), right, down in squares}:
                    self._near[square].append(wall)

    def cut(self, wall: Wall) -> list[Wall]:
        """The pieces of a wall that are left when it has a gap for each opening."""
        pieces, squares = [wall], squares_along(*wall.start, *wall.end)
        for opening in dict.fromkeys(each for square in squares for each in self._near.get(square, ())):
            pieces = [left for piece in pieces for left in _beside(piece, opening)]
        return pieces


def make_room(walls: Mapping[str, Wall], opening: Wall) -> tuple[dict[str, Wall], list[Wall]]:
    """Cuts a gap in whatever lies along an opening. Returns the walls that are untouched, and the rest's remains."""
    untouched, remains = dict(walls), []
    middle, reach = opening.at(0.5), opening.length / 2 + ON_THE_LINE
    for key, wall in walls.items():
        is_near = dist(wall.start, middle) <= reach + dist(wall.start, wall.end)
        if is_near and (left := list(_beside(wall, opening))) != [wall]:
            del untouched[key]
            remains += left
    return untouched, remains


def lay(walls: Mapping[str, Wall], drawn: Sequence[Wall]) -> tuple[dict[str, Wall], list[Wall]]:
    """Fits new pieces in among a map's walls. Returns the walls that are untouched, and the pieces to add.

    A door or window cuts its own gap. A wall that runs past one leaves a gap for it, while a wall that is drawn on
    nothing but an opening takes its place.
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
