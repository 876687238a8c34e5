"""The parts of a map that the party has explored. Whatever is partly under fog is cut off at its edge."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import groupby, pairwise
from math import ceil, dist

from msgspec import Struct

from rules.board.board import Board, Mark, MarkShape, Patch, cell_key
from rules.board.grid import Point, tidy
from rules.board.outlook import Outlook
from rules.board.walls import Kind, Wall, between

SAMPLES_A_SQUARE = 8
SHORTEST_PIECE = 0.3
"""Anything less is the stub of a wall on the far side of another."""
_SHADES = bytes([255, 130, 0])
"""How thick the fog is where nothing is known, where it is remembered, and where it is in sight."""


class Drawing(Struct, frozen=True, omit_defaults=True):
    shape: MarkShape
    runs: Sequence[Sequence[Point]]
    colour: str
    seat: str
    text: str = ""
    secret: bool = False

    @classmethod
    def of(cls, mark: Mark, runs: Sequence[Sequence[Point]] = ()) -> "Drawing":
        return cls(mark.shape, runs or [mark.points], mark.colour, mark.seat, mark.text, mark.secret)


def veil(board: Board, outlook: Outlook) -> str:
    """A PNG to stretch over the map, in base64."""
    picture = board.explored.mask(board.scene.extent).image.convert("L").point([0, *[1] * 255])
    picture.paste(2, mask=outlook.in_sight.image)
    picture.putpalette(bytes(9))
    file = BytesIO()
    picture.save(file, "PNG", transparency=_SHADES)
    return b64encode(file.getvalue()).decode()


def _is_at_hand(board: Board, point: Point) -> bool:
    """A wall on the very edge of what is explored belongs to it."""
    x, y = point
    return any(board.is_explored((x + right, y + down)) for right in (-0.02, 0.02) for down in (-0.02, 0.02))


def _explored_runs(points: Sequence[Point], is_known: Callable[[Point], bool]) -> Iterator[list[Point]]:
    """The stretches of a line that are explored, with only their ends and their corners."""
    samples = [(points[0], True)]
    for start, end in pairwise(points):
        count = ceil(dist(start, end) * SAMPLES_A_SQUARE)
        samples += [(between(start, end, step / count), step == count) for step in range(1, count + 1)]
    for is_explored, group in groupby(samples, key=lambda sample: is_known(sample[0])):
        if is_explored and len(run := list(group)) > 1:
            corners = (point for point, is_corner in run[1:-1] if is_corner)
            yield [tidy(point) for point in (run[0][0], *corners, run[-1][0])]


def drawings(board: Board) -> dict[str, Drawing]:
    found = {}
    for key, mark in board.marks.items():
        if mark.secret:
            continue
        if mark.shape == "pen" and board.scene.fog != "off":
            if runs := list(_explored_runs(mark.points, board.is_explored)):
                found[key] = Drawing.of(mark, runs)
        elif board.is_explored(mark.points[0]):
            found[key] = Drawing.of(mark)
    return found


def ground(board: Board) -> dict[str, Patch]:
    centre = board.scene.grid.centre
    return {cell_key(cell): patch for cell, patch in board.ground.by_cell.items() if board.is_explored(centre(cell))}


def _joined(walls: Sequence[Wall]) -> Iterator[Wall]:
    """Pieces in one straight line become one, so that no seam shows where a secret door is."""
    lines: dict[tuple[Kind, float, float], list[tuple[Point, Point]]] = defaultdict(list)
    for wall in walls:
        start, end = sorted((wall.start, wall.end))
        right, down = (end[0] - start[0]) / wall.length, (end[1] - start[1]) / wall.length
        kind: Kind = "window" if wall.kind == "window" else "wall"
        lines[kind, round(down, 2), round(right * start[1] - down * start[0], 1)].append((start, end))
    for (kind, _, _), pieces in lines.items():
        (start, end), *rest = sorted(pieces)
        for next_start, next_end in rest:
            if next_start > end and dist(next_start, end) > 0.01:
                yield Wall(start, end, kind)
                start = next_start
            end = max(end, next_end)
        yield Wall(start, end, kind)


def walls(board: Board) -> dict[str, Wall]:
    """A picture shows its own walls, so with one the players need only the doors."""
    found = {
        key: Wall(door.start, door.end, "door", door.open)
        for key, door in board.walls.doors.items()
        if door.kind == "door" and any(_is_at_hand(board, door.at(share)) for share in (0.25, 0.5, 0.75))
    }
    if board.scene.picture:
        return found
    pieces = [
        Wall(run[0], run[-1], wall.kind)
        for wall in _joined([each for each in board.walls.by_id.values() if each.kind != "door"])
        for run in _explored_runs((wall.start, wall.end), partial(_is_at_hand, board))
        if dist(run[0], run[-1]) >= min(SHORTEST_PIECE, wall.length - 0.01)
    ]
    return found | {f"{piece.start}{piece.end}": piece for piece in sorted(pieces, key=lambda each: each.start)}
