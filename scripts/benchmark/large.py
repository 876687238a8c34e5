"""Generates large sets of notes and large maps."""

import io
import json
import zipfile
from base64 import b64encode
from itertools import accumulate
from math import dist
from random import Random

from PIL import Image

PAGES = 2000
PIXELS_A_SQUARE = 64
ROOM, CLEARING = 6, 5


def vault(pages: int, seed: int) -> bytes:
    """Linked notes of 300 words each, from a vocabulary in which a few words are common and most are rare."""
    random = Random(seed)
    words = ["".join(random.choices("etaoinshrdlucmfw", k=random.randint(3, 9))) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(pages):
            text = " ".join(random.choices(words, cum_weights=weights, k=300))
            links = " ".join(f"[[Note {random.randrange(pages)}]]" for _ in range(5))
            archive.writestr(f"Note {number}.md", f"{text} lantern\n\n{links}\n\n> [!secret]\n> {text[:200]}")
    return file.getvalue()


def dungeon(across: int, down: int, walls: int, seed: int) -> bytes:
    """A Universal VTT file: broken rooms with a few doors and much clutter, around a clearing in the middle."""
    random, middle = Random(seed), (across // 2, down // 2)
    lines: list[list[dict[str, float]]] = []
    while len(lines) < walls:
        x, y, turn = random.randrange(1, across - 1), random.randrange(1, down - 1), random.random()
        upright, level = [(x - x % ROOM, y), (x - x % ROOM, y + 1)], [(x, y - y % ROOM), (x + 1, y - y % ROOM)]
        clutter = [(x + random.random(), y + random.random()), (x + random.random(), y + random.random())]
        ends = upright if turn < 0.35 else level if turn < 0.7 else clutter
        line = [{"x": round(x, 2), "y": round(y, 2)} for x, y in ends]
        if dist(ends[0], middle) > CLEARING + 2 and line[0] != line[1] and line not in lines:
            lines.append(line)
    picture, file = Image.frombytes("RGB", (across * 8, down * 8), random.randbytes(across * down * 192)), io.BytesIO()
    picture.resize((across * PIXELS_A_SQUARE, down * PIXELS_A_SQUARE)).save(file, "JPEG")
    doors = walls // 40
    plan = {
        "resolution": {"map_size": {"x": across, "y": down}},
        "line_of_sight": lines[doors:],
        "portals": [{"bounds": line} for line in lines[:doors]],
        "image": b64encode(file.getvalue()).decode(),
    }
    return json.dumps(plan).encode()
