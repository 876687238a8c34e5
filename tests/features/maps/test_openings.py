"""No wall is left lying along a door or window."""

import pytest
from msgspec.structs import replace

from campaigns.features.maps import uvtt
from rules.board.walls import Wall, Walls
from tests.features.maps import files
from tests.features.maps.dungeon import AT_THE_DOOR, EAST, WEST, Dungeon
from tests.features.maps.files import points


@pytest.fixture
def table():
    return Dungeon()


def assert_the_door_leads_through(table):
    table.move("ana", table.hero, AT_THE_DOOR)
    assert not table.board.is_explored(EAST)
    table.on_map("ana", "use_door", door=table.door, open=True)
    table.move("ana", table.hero, EAST)
    assert table.at(table.hero) == EAST


@pytest.mark.parametrize("line", [[(6, 0), (6, 8)], [(6.1, 7), (6.05, 1)], [(4, 1), (6, 1), (6, 3.8)]])
def test_a_wall_drawn_past_a_door_leaves_a_gap_for_it(table, line):
    table.on_map("gm", "draw_walls", points=line)
    assert not table.board.walls.to_feet.block((5.5, 3.5), (5.9, 3.5))
    opened = Walls({key: wall for key, wall in table.board.walls.by_id.items() if key != table.door})
    assert not opened.to_feet.block(AT_THE_DOOR, EAST)
    assert_the_door_leads_through(table)


def test_a_wall_drawn_on_nothing_but_a_door_takes_its_place(table):
    table.on_map("gm", "use_door", door=table.door, open=True)
    table.on_map("gm", "draw_walls", points=[(6, 3), (6, 4)])
    assert not table.board.walls.doors
    assert table.board.walls.to_feet.block(WEST, EAST)


def test_a_wall_drawn_past_a_window_leaves_it_clear(table):
    table.on_map("gm", "set_wall", wall=table.door, kind="window")
    ghoul = table.lurker()
    table.on_map("gm", "draw_walls", points=[(6, 0), (6, 8)])
    assert ghoul in table.sent("tokens")


def test_a_wall_or_a_door_dragged_over_the_other_keeps_the_door_clear(table):
    table.on_map("gm", "use_door", door=table.door, open=True)
    upper = next(key for key, wall in table.board.walls.by_id.items() if wall.start == (6, 0))
    table.on_map("gm", "set_wall", wall=upper, end=(6, 5))
    assert not table.board.walls.to_feet.block(WEST, EAST)
    table.on_map("gm", "set_wall", wall=table.door, end=(6, 6))
    assert [table.board.walls.to_feet.block((5, y), (7, y)) for y in (2.5, 4.5, 5.5, 6.5)] == [True, False, False, True]


def test_a_stored_door_with_a_wall_over_it_opens(table):
    sealed = replace(table.board, walls=Walls(table.board.walls.by_id | {"over": Wall((6.0, 0.0), (6.0, 8.0))}))
    table.state = replace(table.state, game=replace(table.state.game, boards={table.map: sealed}))
    assert_the_door_leads_through(table)


@pytest.mark.parametrize("line", [[points((6, 0), (6, 3)), points((6, 4), (6, 8))], [points((6, 0), (6, 8))]])
def test_an_open_portal_in_a_file_can_be_walked_through(line):
    portals = [{"bounds": points((6, 3), (6, 4)), "closed": False}]
    plan, _ = uvtt.read(files.uvtt(line_of_sight=line, portals=portals))
    walls = Walls(dict(enumerate(plan.walls)))
    assert [walls.to_feet.block((5, y), (7, y)) for y in (2.5, 3.5, 4.5)] == [True, False, True]


def test_the_gm_turns_the_open_doors_into_windows(table):
    table.on_map("gm", "draw_walls", points=[(6, 6), (6, 7)], kind="door")
    table.on_map("gm", "use_door", door=table.door, open=True)
    assert "Only the GM" in table.refused_on_map("ana", "make_windows")
    table.on_map("gm", "make_windows")
    assert table.board.walls.by_id[table.door] == Wall((6, 3), (6, 4), "window")
    assert len(table.board.walls.doors) == 1
