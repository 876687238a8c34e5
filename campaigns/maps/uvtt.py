"""Reading Universal VTT files, as their many exporters write them."""

import json
from base64 import b64decode
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rules.board.grid import Grid, Point, tidy
from rules.board.walls import Kind, Wall, between
from rules.refusal import Refusal

Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
LONGEST_PATH = 1000
"""An `image` that is this short and has a dot in it is a file's name, which is never opened."""


class _Position(Struct):
    x: Number
    y: Number


class _Resolution(Struct):
    map_size: _Position
    map_origin: _Position | None = None


class _Portal(Struct):
    bounds: Annotated[list[_Position], Meta(min_length=2)]
    closed: bool = True


class _File(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Position]] | None = None
    objects_line_of_sight: list[list[_Position]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


class Plan(Struct):
    extent: Point
    grid: Grid
    walls: list[Wall]


def _clipped(start: Point, end: Point, extent: Point) -> tuple[Point, Point] | None:
    """The part of a segment that is on the map."""
    enters, leaves = 0.0, 1.0
    for origin, target, side in zip(start, end, extent, strict=True):
        if origin != target:
            low, high = sorted((-origin / (target - origin), (side - origin) / (target - origin)))
            enters, leaves = max(enters, low), min(leaves, high)
        elif not 0 <= origin <= side:
            return None
    ends = tidy(between(start, end, enters)), tidy(between(start, end, leaves))
    return ends if enters < leaves and ends[0] != ends[1] else None


def _lines(file: _File) -> Iterator[tuple[list[_Position], Kind]]:
    for line in (*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())):
        yield line, "wall"
    for portal in file.portals or ():
        yield [portal.bounds[0], portal.bounds[-1]], "door" if portal.closed else "window"


def _picture(image: str) -> bytes:
    if len(image) < LONGEST_PATH and "." in image:
        return b""
    try:
        return b64decode(image.rpartition("base64,")[2])
    except ValueError as error:
        raise Refusal("The picture in that map file is damaged: it is not whole base64.") from error


def read(data: bytes) -> tuple[Plan, bytes]:
    """The plan, and the picture's file if there is one."""
    try:
        file = msgspec.convert(json.loads(data), _File, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"That is not a Universal VTT map: {error}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That map file is damaged or cut short: {str(error)[:200]}.") from error
    size, origin = file.resolution.map_size, file.resolution.map_origin or _Position(0, 0)
    extent = (size.x, size.y)
    walls = [
        Wall(*ends, kind)
        for line, kind in _lines(file)
        for start, end in pairwise((point.x - origin.x, point.y - origin.y) for point in line)
        if (ends := _clipped(start, end, extent))
    ]
    return Plan(extent, Grid(offset=tidy((-origin.x % 1, -origin.y % 1))), walls), _picture(file.image or "")
