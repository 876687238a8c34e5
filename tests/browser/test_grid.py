"""The browser repeats the server's grid sums, and must get the same answers."""

from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from rules.board.grid import Grid, Shape
from tests.browser.screens import DESK

SUMS = """async (grids) => {
  const script = document.querySelector("script[type=module][src]").src;
  const load = (name) => import(new URL(`map/${name}.js`, script));
  const [sums, { model }] = await Promise.all([load("grid"), load("model")]);
  return grids.map(({ grid, pairs }) => {
    model.about.stage = { grid };
    return pairs.map(([one, other]) => [
      ...sums.cellAt(one.at),
      ...sums.centre(sums.cellAt(one.at)),
      ...sums.footing(one.at, one.size),
      ...sums.snapped(one.at, one.size),
      sums.apart(one, other),
    ]);
  });
}"""


def tokens(grid, random):
    """Each near the last or far from it, and loose or snapped as stored ones are."""
    for _ in range(150):
        reach, size = random.choice((4, 300)), random.randint(1, 4)
        at = (random.uniform(-1, reach), random.uniform(-1, reach))
        yield {"at": random.choice((at, grid.snap(at, size))), "size": size, "altitude": 0}


def on_the_server(grid, one, other):
    at, size = one["at"], one["size"]
    cell, footing = grid.cell(at), grid.cell(grid.footing(at, size))
    return [*cell, *grid.centre(cell), *footing, *grid.snap(at, size), grid.apart(at, size, other["at"], other["size"])]


def test_both_sides_agree_on_every_kind_of_grid(screens, server):
    random = Random(1)
    grids = [Grid(shape, offset) for shape in get_args(Shape) for offset in ((0, 0), (0.3, -0.45))]
    cases = [
        {"grid": {"shape": each.shape, "offset": each.offset}, "pairs": [*pairwise(tokens(each, random))]}
        for each in grids
    ]
    answers = screens.open(server.host_link, DESK).page.evaluate(SUMS, cases)
    for grid, case, found in zip(grids, cases, answers, strict=True):
        for pair, answer in zip(case["pairs"], found, strict=True):
            assert answer == pytest.approx(on_the_server(grid, *pair), abs=0.001), (grid, pair)
