"""Walls, windows and doors, and what they are in the way of."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from math import ceil, dist, floor
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from rules.board.grid import Cell, Grid, Point
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.board.rays import Blinds

MOST_WALLS = 20_000
LONGEST_IN_ALL = 40_000

Kind = Literal["wall", "window", "door", "secret"]
Segment = tuple[float, float, float, float]

# Walls are lengthened by this, which seals hairline gaps and keeps a diagonal step from cutting a corner.
_OVERLAP = 0.01
# And shifted by this, so that a cell's centre is always on one side of a wall or the other.
_SHIFT = (0.0013, 0.0007)
_STEPS_KEPT = 20_000
# A token dropped on a cell that is half off the map would be put on the next.
_EDGE = 0.25


class Wall(Struct, frozen=True, omit_defaults=True):
    start: Point
    end: Point
    kind: Kind = "wall"
    open: bool = False
    locked: bool = False
    outline: bool = False
    """Whether it is a side of an object, such as a pillar. The sides run clockwise, and hide only what is behind it."""

    @property
    def is_door(self) -> bool:
        return self.kind in ("door", "secret")

    @property
    def length(self) -> float:
        return dist(self.start, self.end)

    def at(self, share: float) -> Point:
        return between(self.start, self.end, share)

    def share_nearest(self, point: Point) -> float:
        """How far along its line the point lies: from 0 to 1 when it is beside the wall."""
        (x, y), (right, down) = self.start, (self.end[0] - self.start[0], self.end[1] - self.start[1])
        return ((point[0] - x) * right + (point[1] - y) * down) / (right * right + down * down)

    def nearest(self, point: Point) -> Point:
        return self.at(min(max(self.share_nearest(point), 0), 1))

    def sealed(self) -> Segment:
        more = _OVERLAP / self.length
        (x1, y1), (x2, y2) = self.at(-more), self.at(1 + more)
        return x1 + _SHIFT[0], y1 + _SHIFT[1], x2 + _SHIFT[0], y2 + _SHIFT[1]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def squares_along(x1: float, y1: float, x2: float, y2: float) -> Iterator[Cell]:
    """Every whole square that a line passes through, and a few beside them."""
    pieces = ceil(max(abs(x2 - x1), abs(y2 - y1))) or 1
    column, row = floor(x1), floor(y1)
    yield column, row
    for piece in range(1, pieces + 1):
        next_column, next_row = floor(x1 + (x2 - x1) * piece / pieces), floor(y1 + (y2 - y1) * piece / pieces)
        if next_column != column and next_row != row:
            yield column, next_row
            yield next_column, row
        column, row = next_column, next_row
        yield column, row


@lru_cache(maxsize=8192)
def _laid(wall: Wall) -> tuple[Segment, tuple[Cell, ...]]:
    """Kept, since drawing one wall has all of a map's walls filed again."""
    segment = wall.sealed()
    return segment, tuple(squares_along(*segment))


class Barriers:
    """Segments filed by square, so that a short step is tried against only a few."""

    def __init__(self, walls: Iterable[Wall], besides: "Barriers | None" = None) -> None:
        filed = defaultdict(list)
        for segment, squares in map(_laid, walls):
            for square in squares:
                filed[square].append(segment)
        others = besides._filed if besides else {}
        self._filed: dict[Cell, list[Segment]] = others | {
            square: others.get(square, []) + segments for square, segments in filed.items()
        }

    def block(self, start: Point, end: Point) -> bool:
        if not self._filed:
            return False
        (x, y), right, down = start, end[0] - start[0], end[1] - start[1]
        for square in squares_along(*start, *end):
            for x1, y1, x2, y2 in self._filed.get(square, ()):
                straddles = (right * (y1 - y) > down * (x1 - x)) != (right * (y2 - y) > down * (x2 - x))
                if straddles:
                    side = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
                    if (side > 0) != (side + (x2 - x1) * down - (y2 - y1) * right > 0):
                        return True
        return False


class OpenSteps(dict[tuple[Cell, Cell], tuple[Point, Point] | None]):
    """For a line between two cells' centres: its middle and its end, or None if it meets a wall or leaves the map."""

    def __init__(self, barriers: Barriers, grid: Grid, extent: Point) -> None:
        self._barriers, self._grid, self._extent = barriers, grid, extent

    def __missing__(self, step: tuple[Cell, Cell]) -> tuple[Point, Point] | None:
        if len(self) >= _STEPS_KEPT:
            self.clear()
        start, end = map(self._grid.centre, step)
        is_open = _EDGE <= end[0] <= self._extent[0] - _EDGE and _EDGE <= end[1] <= self._extent[1] - _EDGE
        found = self[step] = (
            (between(start, end, 0.5), end) if is_open and not self._barriers.block(start, end) else None
        )
        return found


def _blinds(walls: Iterable[Wall], besides: "Blinds | None" = None) -> "Blinds":
    # Imported here, since numpy is large and only sight needs it.
    from rules.board.rays import Blinds

    opaque = [wall for wall in walls if wall.kind != "window"]
    return Blinds([_laid(wall)[0] for wall in opaque], [wall.outline for wall in opaque], besides)


# These two keep what is made from a map's walls without its doors, so that opening a door costs little.
_fixed_barriers = lru_cache(maxsize=4)(Barriers)
_fixed_blinds = lru_cache(maxsize=4)(_blinds)


class Walls(Struct, frozen=True, dict=True):
    """What is worked out from them is kept for as long as they are unchanged."""

    by_id: dict[str, Wall] = {}

    @cached_property
    def to_feet(self) -> Barriers:
        """Also what stops a blow or a shot."""
        return Barriers(self._shut_doors, _fixed_barriers(self._fixed))

    @cached_property
    def open_steps(self) -> Callable[[Grid, Point], OpenSteps]:
        """For a grid and the map's extent."""
        return lru_cache(maxsize=1)(partial(OpenSteps, self.to_feet))

    @cached_property
    def to_eyes(self) -> "Blinds":
        return _blinds(self._shut_doors, _fixed_blinds(self._fixed))

    @property
    def _fixed(self) -> tuple[Wall, ...]:
        return tuple(wall for wall in self.by_id.values() if not wall.is_door)

    @property
    def _shut_doors(self) -> list[Wall]:
        return [door for door in self.doors.values() if not door.open]

    @cached_property
    def doors(self) -> dict[str, Wall]:
        return {key: wall for key, wall in self.by_id.items() if wall.is_door}


def require_few_walls(count: int, length: float) -> None:
    if count > MOST_WALLS:
        raise Refusal(f"A map can have {MOST_WALLS:,} pieces of wall at most, and that would make more.")
    if length > LONGEST_IN_ALL:
        raise Refusal(f"A map’s walls can be {LONGEST_IN_ALL:,} squares long in all, at most.")


def checked_walls(by_id: Mapping[str, Wall]) -> Walls:
    walls = {key: wall for key, wall in by_id.items() if wall.start != wall.end}
    require_few_walls(len(walls), sum(wall.length for wall in walls.values()))
    return Walls(walls)
