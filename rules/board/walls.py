"""Defines walls, windows and doors, and works out what they block."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from math import ceil, dist, floor
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from rules.board.grid import Cell, Grid, Point
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.board.rays import VisionBlockers

MOST_WALLS = 20_000
LONGEST_IN_ALL = 40_000

Kind = Literal["wall", "window", "door", "secret"]
Segment = tuple[float, float, float, float]

# Walls are lengthened by this, which seals hairline gaps and keeps a diagonal step from cutting a corner.
_OVERLAP = 0.01
# Walls are shifted by this, so that a cell's centre is always on one side of a wall or the other.
_SHIFT = (0.0013, 0.0007)
_STEPS_KEPT = 20_000
# A cell is usable only if its centre is this far inside the map. A token dropped nearer the edge would move inwards.
_EDGE = 0.25


class Wall(Struct, frozen=True, omit_defaults=True):
    start: Point
    end: Point
    kind: Kind = "wall"
    open: bool = False
    locked: bool = False
    outline: bool = False
    """Whether this is a side of an object, such as a pillar.

    The sides run clockwise. They hide what is behind the object, but not the object itself.
    """

    @property
    def is_door(self) -> bool:
        return self.kind in ("door", "secret")

    @property
    def length(self) -> float:
        return dist(self.start, self.end)

    def at(self, share: float) -> Point:
        return between(self.start, self.end, share)

    def share_nearest(self, point: Point) -> float:
        """Return how far along the wall's line the point lies: 0 at the wall's start, and 1 at its end."""
        (x, y), (right, down) = self.start, (self.end[0] - self.start[0], self.end[1] - self.start[1])
        return ((point[0] - x) * right + (point[1] - y) * down) / (right * right + down * down)

    def nearest(self, point: Point) -> Point:
        return self.at(min(max(self.share_nearest(point), 0), 1))

    def sealed(self) -> Segment:
        """Return the wall as a segment that is slightly lengthened and shifted, ready for tests of crossing."""
        more = _OVERLAP / self.length
        (x1, y1), (x2, y2) = self.at(-more), self.at(1 + more)
        return x1 + _SHIFT[0], y1 + _SHIFT[1], x2 + _SHIFT[0], y2 + _SHIFT[1]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def squares_along(x1: float, y1: float, x2: float, y2: float) -> Iterator[Cell]:
    """Yield every square that a line passes through, and a few squares beside them."""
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
def _segment_and_squares(wall: Wall) -> tuple[Segment, tuple[Cell, ...]]:
    """Return a wall's segment and its squares. This is cached, because drawing one wall indexes every wall again."""
    segment = wall.sealed()
    return segment, tuple(squares_along(*segment))


class Barriers:
    """The wall segments that block movement, indexed by square so that a short step is tested against only a few.

    `besides` is another set, whose segments are included too.
    """

    def __init__(self, walls: Iterable[Wall], besides: "Barriers | None" = None) -> None:
        by_square = defaultdict(list)
        for segment, squares in map(_segment_and_squares, walls):
            for square in squares:
                by_square[square].append(segment)
        others = besides._by_square if besides else {}
        self._by_square: dict[Cell, list[Segment]] = others | {
            square: others.get(square, []) + segments for square, segments in by_square.items()
        }

    def block(self, start: Point, end: Point) -> bool:
        """Say whether the straight line between two points crosses a wall."""
        if not self._by_square:
            return False
        (x, y), right, down = start, end[0] - start[0], end[1] - start[1]
        for square in squares_along(*start, *end):
            for x1, y1, x2, y2 in self._by_square.get(square, ()):
                straddles = (right * (y1 - y) > down * (x1 - x)) != (right * (y2 - y) > down * (x2 - x))
                if straddles:
                    side = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
                    if (side > 0) != (side + (x2 - x1) * down - (y2 - y1) * right > 0):
                        return True
        return False


class OpenSteps(dict[tuple[Cell, Cell], tuple[Point, Point] | None]):
    """A cache that says whether a straight step between two cells is possible.

    The value is the step's middle and end, or None if the step meets a wall or leaves the map.
    """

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


def _vision_blockers(walls: Iterable[Wall], besides: "VisionBlockers | None" = None) -> "VisionBlockers":
    # This import is late because it loads numpy, which is large and is needed only for line of sight.
    from rules.board.rays import VisionBlockers

    opaque = [wall for wall in walls if wall.kind != "window"]
    return VisionBlockers(
        [_segment_and_squares(wall)[0] for wall in opaque], [wall.outline for wall in opaque], besides
    )


# These two caches leave out the doors, so that opening a door does not index every wall again.
_fixed_barriers = lru_cache(maxsize=4)(Barriers)
_fixed_vision_blockers = lru_cache(maxsize=4)(_vision_blockers)


class Walls(Struct, frozen=True, dict=True):
    """All of a map's walls, windows and doors. It is immutable, so what is worked out from it is cached."""

    by_id: dict[str, Wall] = {}

    @cached_property
    def to_feet(self) -> Barriers:
        """The barriers to movement. They also stop a blow or a shot."""
        return Barriers(self._shut_doors, _fixed_barriers(self._fixed))

    @cached_property
    def open_steps(self) -> Callable[[Grid, Point], OpenSteps]:
        """A function that gives the `OpenSteps` for a grid and a map's extent."""
        return lru_cache(maxsize=1)(partial(OpenSteps, self.to_feet))

    @cached_property
    def to_eyes(self) -> "VisionBlockers":
        """The barriers to vision. Windows and open doors are not among them."""
        return _vision_blockers(self._shut_doors, _fixed_vision_blockers(self._fixed))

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
