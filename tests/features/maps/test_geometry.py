"""The quick sums against slow and obvious ones."""

from itertools import pairwise
from math import dist
from random import Random

import pytest

from rules.board import paths
from rules.board.board import Board, MapSetup
from rules.board.grid import Grid
from rules.board.walls import Wall, Walls


def crosses(a, b, c, d):
    def turn(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


def is_blocked(walls, start, end):
    return any(crosses(start, end, each[:2], each[2:]) for each in map(Wall.sealed, walls.by_id.values()))


def somewhere(random):
    return random.uniform(0, 20), random.uniform(0, 20)


def scattered(random):
    starts = [somewhere(random) for _ in range(30)]
    ends = [(x + random.uniform(-4, 4), y + random.uniform(-4, 4)) for x, y in starts]
    return Walls({str(index): Wall(*each) for index, each in enumerate(zip(starts, ends, strict=True))})


@pytest.mark.parametrize("seed", range(5))
def test_barriers_and_rays_agree_with_trying_every_wall(seed):
    random = Random(seed)
    walls, eye = scattered(random), somewhere(random)
    view, places = walls.to_eyes.view(eye, 40), [somewhere(random) for _ in range(400)]
    clear = {place for place in places if not is_blocked(walls, eye, place)}
    assert {place for place in places if not walls.to_feet.block(eye, place)} == clear
    seen = {place for place in places if view.takes_in(place)}
    assert seen <= clear
    assert len(clear - seen) <= 4 < len(seen)


@pytest.mark.parametrize("shape", ["square", "hex", "hex_flat", "none"])
def test_no_way_crosses_a_wall(shape):
    random = Random(shape)
    board = Board("", MapSetup(1, "", (20, 20), Grid(shape, (0.3, 0.1))), walls=scattered(random))
    trips = [(somewhere(random), somewhere(random)) for _ in range(40)]
    ways = [(start, *way) for start, end in trips if (way := paths.way_between(board, start, end, board.scene.holds))]
    assert len(ways) > 30
    assert not any(is_blocked(board.walls, *step) for way in ways for step in pairwise(way))


@pytest.mark.parametrize("shape", ["square", "hex", "hex_flat"])
def test_a_point_is_in_the_cell_with_the_nearest_centre(shape):
    grid, random = Grid(shape, (0.25, 0.6)), Random(1)
    for point in [somewhere(random) for _ in range(200)]:
        cell = grid.cell(point)
        assert min((cell, *grid.around(cell)), key=lambda each: dist(grid.centre(each), point)) == cell
        assert {grid.apart(grid.standing(cell, 1), 1, grid.standing(each, 1), 1) for each in grid.around(cell)} == {1}


def test_large_tokens_are_measured_from_their_edges():
    grid = Grid()
    assert [grid.apart((2, 2), 2, (x, 2.5), 1) for x in (2.5, 3.5, 4.5)] == [0, 1, 2]
    assert grid.apart((1.5, 1.5), 3, (5, 5), 2) == 2


def test_a_diagonal_step_cannot_cut_the_end_of_a_wall():
    for end in ((1, 0), (1, 2), (0, 1), (2, 1)):
        barriers = Walls({"wall": Wall((1, 1), end)}).to_feet
        assert barriers.block((0.5, 0.5), (1.5, 1.5))
        assert barriers.block((0.5, 1.5), (1.5, 0.5))
