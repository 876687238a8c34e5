"""What lies on a map keeps its place when the grid or the count of squares changes."""

from itertools import product

import pytest
from msgspec.structs import replace

from rules.board import board as boards
from rules.board.board import MapPicture
from tests.features.maps.dungeon import AT_THE_DOOR, Dungeon
from tests.tabletop import stored_again

POOL = [(x + 0.5, y + 0.5) for x, y in product(range(7, 11), range(4, 7))]


@pytest.fixture
def table():
    """A map with a picture, and water from (7, 4) to (11, 7)."""
    table = Dungeon()
    pictured = replace(table.board, scene=replace(table.board.scene, picture=MapPicture("0" * 16, 1200, 800)))
    table.state = replace(table.state, game=replace(table.state.game, boards={table.map: pictured}))
    table.on_map("gm", "paint_ground", points=POOL, surface="water")
    return table


def assert_the_water_is_in_the_pool(table):
    scene = table.board.scene
    stretch = scene.extent[0] / 12
    for cell in product(range(-30, 50), repeat=2):
        x, y = (each / stretch for each in scene.grid.centre(cell))
        if 7.01 < x < 10.99 and 4.01 < y < 6.99:
            assert table.board.patch(cell).surface == "water", cell
        elif not (6.99 < x < 11.01 and 3.99 < y < 7.01):
            assert table.board.patch(cell).surface == "plain", cell


@pytest.mark.parametrize(
    "change",
    [{"across": 24}, {"across": 7}, {"grid": "hex"}, {"grid": "hex_flat", "across": 30}, {"right": 0.9, "lower": 0.7}],
    ids=str,
)
def test_ground_stays_in_its_room(table, change):
    table.on_map("gm", "set_up_map", **change)
    assert_the_water_is_in_the_pool(table)
    assert stored_again(table.state) == table.state


def test_many_small_changes_do_not_move_it_and_going_back_restores_it(table):
    before = table.board.ground
    for across in (*range(13, 20), 2, 31):
        table.on_map("gm", "set_up_map", across=across, grid="hex" if across % 2 else "square")
        assert_the_water_is_in_the_pool(table)
    table.on_map("gm", "set_up_map", across=12, grid="square")
    assert table.board.ground == before


def test_ground_painted_between_two_changes_is_kept(table):
    table.on_map("gm", "set_up_map", across=24)
    table.on_map("gm", "paint_ground", points=[(1.5, 1.5)], height=3)
    table.on_map("gm", "set_up_map", across=48)
    assert (table.board.patch((2, 3)).height, table.board.patch((30, 20)).surface) == (3, "water")


def test_a_change_that_makes_too_much_ground_is_refused(table, monkeypatch):
    monkeypatch.setattr(boards, "MOST_PATCHES", 40)
    assert "40 squares of special ground" in table.refused_on_map("gm", "set_up_map", across=24)


def test_a_token_never_drifts_through_a_wall(table):
    table.move("ana", table.hero, AT_THE_DOOR)
    for across in (11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8):
        table.on_map("gm", "set_up_map", across=across)
        assert table.at(table.hero)[0] <= across / 2
    assert not table.board.is_explored((7, 2))
