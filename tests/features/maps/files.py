"""Small map files, made here."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image, ImageDraw

WEST_FLOOR, EAST_FLOOR = (60, 110, 70), (200, 40, 200)


def two_rooms(scale=100, kind="PNG"):
    """12 by 8 squares. No pixel of the western room is anything like the eastern floor."""
    picture = Image.new("RGB", (12 * scale, 8 * scale), WEST_FLOOR)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((6 * scale, 0, 12 * scale, 8 * scale), EAST_FLOOR)
    pen.line((6 * scale, 0, 6 * scale, 8 * scale), (40, 40, 40), scale // 2)
    file = BytesIO()
    picture.save(file, kind)
    return file.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(**changes):
    plan = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 8}, "pixels_per_grid": 100},
        "line_of_sight": [points((6, 0), (6, 3)), points((6, 4), (6, 8))],
        "portals": [{"position": {"x": 1, "y": 1}, "bounds": points((6, 3), (6, 4)), "closed": True}],
        "image": b64encode(two_rooms()).decode(),
    }
    return json.dumps(plan | changes).encode()


def shows_the_east(jpeg):
    colours = Image.open(BytesIO(jpeg)).convert("RGB").getcolors(2**24)
    return any(red > green + 60 and blue > green + 60 for _, (red, green, blue) in colours)
