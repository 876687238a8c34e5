"""From a picture or map file to a plan and a folder of tiles. It runs in a worker, which has no Django."""

from math import ceil
from pathlib import Path

from msgspec import Struct

from campaigns.maps import uvtt
from characters.pictures import opened
from rules.board.board import checked_extent
from rules.board.grid import Grid
from rules.board.walls import checked_walls
from rules.refusal import Refusal
from rules.words import megabytes

LARGEST_FILE = 100 * 2**20
MOST_PIXELS = 120_000_000
LONGEST_SIDE = 12_288
TILE = 512
QUALITY = 82
BACKDROP = (21, 16, 14)
PROGRESS = "progress"


class Cut(Struct):
    plan: uvtt.Plan
    pixels: tuple[int, int] | None


def levels(width: int, height: int) -> list[tuple[int, int]]:
    """The picture's size at each level of zoom: whole, then halved until it fits in one tile."""
    sizes = [(width, height)]
    while max(sizes[-1]) > TILE:
        sizes.append((ceil(sizes[-1][0] / 2), ceil(sizes[-1][1] / 2)))
    return sizes


def tile_name(level: int, column: int, row: int) -> str:
    return f"{level}-{column}-{row}.jpg"


def is_map_file(start: bytes) -> bool:
    """As against a picture. It is JSON in any encoding, or meant to be."""
    is_text = not start.startswith((b"\xff\xd8", b"\x89PNG", b"RIFF", b"GIF8"))
    return is_text and (start.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n")[:1] == b"{" or b'"resolution"' in start)


def _cut_tiles(data: bytes, folder: Path) -> tuple[int, int]:
    from PIL import Image

    picture = opened(data, LONGEST_SIDE, LARGEST_FILE, MOST_PIXELS)
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, BACKDROP), picture).convert("RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    sizes = levels(*picture.size)
    done, total = 0, sum(ceil(height / TILE) * width for width, height in sizes)
    for level, (width, height) in enumerate(sizes):
        picture = picture.reduce(2) if level else picture
        for top in range(0, height, TILE):
            for left in range(0, width, TILE):
                tile = picture.crop((left, top, min(left + TILE, width), min(top + TILE, height)))
                tile.save(folder / tile_name(level, left // TILE, top // TILE), quality=QUALITY, optimize=True)
            done += width
            (folder / PROGRESS).write_text(str(done / total))
    return sizes[0]


def cut(source: Path, folder: Path, across: float) -> Cut:
    """`across` is for a plain picture. A map file says its own size."""
    if source.stat().st_size > LARGEST_FILE:
        raise Refusal(f"A map can be {megabytes(LARGEST_FILE)} at most.")
    data = source.read_bytes()
    if not data:
        raise Refusal("That file is empty.")
    if not is_map_file(data[:1000]):
        width, height = _cut_tiles(data, folder)
        return Cut(uvtt.Plan((across, across * height / width), Grid(), []), (width, height))
    plan, picture = uvtt.read(data)
    checked_extent(*plan.extent)
    checked_walls({str(index): wall for index, wall in enumerate(plan.walls)})
    return Cut(plan, _cut_tiles(picture, folder) if picture else None)
