"""Measures a player's move into unexplored ground, on maps with many walls or drawings to cut off at the fog."""

import io
import json
from base64 import b64encode
from random import Random
from typing import NamedTuple

from PIL import Image

from rules.board.board import MOST_MARKS
from rules.board.grid import Point
from rules.systems import DEFAULT_SYSTEM
from scripts.benchmark.bench import Bench, judge, report
from scripts.benchmark.survey.campaign import NEW, Campaign, sides, started

MOVES = 9
STRIDE = 4
SIGHT_RANGE = 8
CORRIDOR = 3
"""The party walks along the top of the map. Short walls and drawings keep below this row."""


class Case(NamedTuple):
    side: int
    long_walls: int
    short_walls: int = 0
    drawings: int = 0
    picture: bool = False


WITH_PICTURE, WITHOUT_PICTURE = "300, 115 walls, a picture", "300, 115 walls"
CASES = {
    "100, 35 walls, a picture": Case(100, 35, picture=True),
    "100, 35 walls": Case(100, 35),
    WITH_PICTURE: Case(300, 115, picture=True),
    WITHOUT_PICTURE: Case(300, 115),
    "300, 19,000 short walls": Case(300, 1, short_walls=19_000),
    "100, 1,000 drawings": Case(100, 1, drawings=MOST_MARKS),
}


def _scribble(side: int, points: int, step: float, random: Random) -> list[Point]:
    line = [(random.uniform(4, side - 4), random.uniform(CORRIDOR + 4, side - 4))]
    while len(line) < points:
        x, y = line[-1]
        line.append((round(x + random.uniform(-step, step), 3), round(y + random.uniform(-step, step), 3)))
    return line


def _map_file(case: Case, random: Random) -> bytes:
    """Make a map file whose long walls run the whole way across."""
    rows = [CORRIDOR + index * (case.side - CORRIDOR) / case.long_walls for index in range(case.long_walls)]
    lines: list[list[Point]] = [[(0, y), (case.side, y)] for y in rows]
    lines += [_scribble(case.side, 2, 1, random) for _ in range(case.short_walls)]
    picture = io.BytesIO()
    if case.picture:
        Image.new("RGB", (1024, 1024), "grey").save(picture, "JPEG")
    plan = {
        "resolution": {"map_size": {"x": case.side, "y": case.side}},
        "line_of_sight": [[{"x": x, "y": y} for x, y in line] for line in lines],
        "image": b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(plan).encode()


async def _prepared(campaign: Campaign, case: Case) -> str:
    """Puts the map on the table, and returns its id. Short walls and drawings start explored, so all are sent."""
    give, random, side = campaign.table.give, campaign.random, case.side
    answer = await campaign.post("maps/upload?name=fog.uvtt", _map_file(case, random), "application/octet-stream")
    board: str = json.loads(answer)["map"]
    await give("set_up_map", map=board, sight_range=SIGHT_RANGE)
    for _ in range(case.drawings):
        await give("draw", map=board, shape="pen", points=_scribble(side, 40, 0.15, random))
    if case.short_walls or case.drawings:
        below = [(0, CORRIDOR), (side, CORRIDOR), (side, side), (0, side)]
        await give("paint_fog", map=board, reveal=True, shape="polygon", points=below)
    return board


async def fog(bench: Bench) -> None:
    """A player's moves into new ground with fog by sight, on square maps of 100 and 300, most with no picture."""
    cpu_ms = {}
    for name, case in CASES.items():
        async with started(DEFAULT_SYSTEM.id, NEW, bench.seed) as campaign:
            board, give = await _prepared(campaign, case), campaign.table.give
            (hero, *_), _ = sides(campaign.state())
            await give("place_tokens", map=board, members=[hero], at=(0.5, 1.5))
            showing = await campaign.timed(give("show_map", map=board))
            moves = [
                await campaign.timed(give("move_tokens", 1, map=board, to={hero: (0.5 + STRIDE * step, 1.5)}))
                for step in range(1, MOVES + 1)
            ]
        cpu_ms[name] = report(name, [each._asdict() | {"show_cpu_ms": showing.cpu_ms} for each in moves])["cpu_ms"]
    judge("CPU a move with no picture, beside with one", cpu_ms[WITHOUT_PICTURE] / cpu_ms[WITH_PICTURE], 2)
