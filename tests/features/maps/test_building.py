import pytest

from rules.board import walls
from tests.features.maps.dungeon import EAST, WEST, Dungeon


@pytest.fixture
def table():
    return Dungeon()


def test_a_door_cuts_its_gap_in_a_wall(table):
    built = sorted((each.start, each.end, each.kind) for each in table.board.walls.by_id.values())
    assert built == [((6, 0), (6, 3), "wall"), ((6, 3), (6, 4), "door"), ((6, 4), (6, 8), "wall")]


def test_a_door_drawn_a_little_off_the_wall_leaves_no_crack(table):
    table.on_map("gm", "draw_walls", points=[(6.1, 6), (6.1, 5)], kind="door")
    assert len(table.board.walls.by_id) == 5
    assert not any(table.board.is_explored((7, y / 8)) for y in range(64))


def test_too_many_walls_are_refused(table, monkeypatch):
    monkeypatch.setattr(walls, "MOST_WALLS", 4)
    assert "4 pieces of wall at most" in table.refused_on_map("gm", "draw_walls", points=[(1, 1), (2, 1), (2, 2)])


def test_a_sketch_grows_without_moving_its_fog(table):
    table.on_map("gm", "set_up_map", across=24)
    assert table.board.is_explored(WEST)
    assert not table.board.is_explored(EAST)
    assert table.at(table.hero) == WEST


def test_tokens_settle_on_a_new_grid_and_stay_on_a_smaller_map(table):
    table.on_map("gm", "set_up_map", right=0.25, down=2)
    assert table.at(table.hero) == (2.75, 1.5)


def test_players_rub_out_only_their_own_drawings(table):
    table.on_map("ana", "draw", shape="circle", points=[WEST, (4, 4)], secret=True)
    [mark] = table.sent("marks")
    assert "someone else" in table.refused_on_map("ben", "rub_out", marks=[mark])
    table.on_map("ana", "rub_out", marks=[mark])
    assert not table.board.marks


@pytest.mark.parametrize(
    ("command", "fields", "cause"),
    [
        ("draw", {"shape": "cone", "points": [WEST]}, "an area two"),
        ("draw", {"shape": "label", "points": [WEST], "text": " "}, "A label is needed"),
        ("draw", {"shape": "pen", "points": [WEST, EAST], "colour": "url(x)"}, "The colours are"),
        ("draw_walls", {"points": [WEST, WEST]}, "two different points"),
        ("paint_fog", {"reveal": True, "shape": "polygon", "points": [WEST, EAST]}, "three points"),
        ("set_up_map", {"across": 301}, "300"),
        ("set_wall", {"wall": "gone"}, "no longer there"),
    ],
)
def test_nonsense_is_refused_with_its_cause(table, command, fields, cause):
    assert cause in table.refused_on_map("gm", command, **fields)


def test_ground_keeps_its_height_when_its_surface_changes(table):
    table.on_map("gm", "paint_ground", points=[WEST], height=2)
    table.on_map("gm", "paint_ground", points=[WEST], surface="hard")
    assert table.sent("ground") == {"2,3": ["hard", 2]}
    table.on_map("gm", "paint_ground", points=[WEST], surface="plain", height=0)
    assert table.sent("ground") == {}
