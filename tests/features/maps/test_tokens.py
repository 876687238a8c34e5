import pytest

from tests.features.maps.dungeon import AT_THE_DOOR, EAST, WEST, Dungeon


@pytest.fixture
def table():
    return Dungeon(fog="off")


def test_a_drop_snaps_to_the_grid_and_says_nothing_in_the_log(table):
    entry = table.move("ana", table.hero, (3.9, 6.1))
    assert table.at(table.hero) == (3.5, 6.5)
    assert entry.undoable
    assert not entry.lines


def test_a_drop_off_the_edge_lands_on_the_map(table):
    table.move("gm", table.hero, (40, -3))
    assert table.at(table.hero) == (11.5, 0.5)


def test_players_move_only_their_own_and_one_at_a_time(table):
    ghoul = table.lurker()
    assert "not your character" in table.refused_on_map("ben", "move_tokens", to={table.hero: WEST})
    assert "not your character" in table.refused_on_map("ana", "move_tokens", to={ghoul: WEST})
    assert "Only the GM" in table.refused_on_map("ana", "move_tokens", to={table.hero: EAST}, freely=True)
    table.on_map("gm", "move_tokens", to={table.hero: EAST, ghoul: WEST})
    assert (table.at(table.hero), table.at(ghoul)) == (EAST, WEST)


def test_a_player_goes_round_walls_but_not_through_them(table):
    assert "no way there" in table.refused_on_map("ana", "move_tokens", to={table.hero: (9.5, 7.5)})
    table.on_map("gm", "use_door", door=table.door, open=True)
    table.move("ana", table.hero, (6.5, 7.5))
    assert table.at(table.hero) == (6.5, 7.5)


def test_a_window_stops_feet(table):
    table.on_map("gm", "set_wall", wall=table.door, kind="window")
    assert "no way there" in table.refused_on_map("ana", "move_tokens", to={table.hero: EAST})


def test_someone_who_is_down_stays_put(table):
    table.set(table.hero, health=0)
    assert "is down" in table.refused_on_map("ana", "move_tokens", to={table.hero: AT_THE_DOOR})


def test_a_door_opens_only_from_beside_it_and_only_if_unlocked(table):
    assert "next to the door" in table.refused_on_map("ana", "use_door", door=table.door, open=True)
    table.move("ana", table.hero, AT_THE_DOOR)
    assert "next to the door" in table.refused_on_map("ben", "use_door", door=table.door, open=True)
    table.on_map("gm", "set_wall", wall=table.door, locked=True)
    assert "locked" in table.refused_on_map("ana", "use_door", door=table.door, open=True)
    table.on_map("gm", "set_wall", wall=table.door, locked=False)
    table.on_map("ana", "use_door", door=table.door, open=True)
    assert table.heard("sam").endswith("opens a door.")


def test_a_door_cannot_be_reached_through_a_wall(table):
    table.on_map("gm", "draw_walls", points=[(4, 3), (6, 3)])
    table.move("gm", table.hero, (5.5, 2.5))
    assert "next to the door" in table.refused_on_map("ana", "use_door", door=table.door, open=True)


def test_a_crowd_is_placed_on_free_squares_on_one_side_of_the_wall(table):
    table.do("gm", "add_foes", count=9, spot={"map": table.map, "at": AT_THE_DOOR})
    places = [token.at for token in table.board.tokens.values()]
    assert len(set(places)) == 10
    assert all(x < 6 for x, _ in places)


def test_a_latecomer_joins_beside_the_party_wherever_they_point(table):
    late = table.seat_someone("ben")
    table.on_map("ben", "place_tokens", members=[late], at=EAST)
    assert table.board.scene.grid.apart(table.at(late), 1, WEST, 1) == 1
    assert "already on the map" in table.refused_on_map("ben", "place_tokens", members=[late])


def test_a_large_token_stands_on_a_corner_and_keeps_its_size_on_the_next_map(table):
    table.on_map("gm", "set_token", members=[table.hero], size=2)
    assert table.at(table.hero) == (3, 4)
    table.do("gm", "add_map")
    other = table.state.game.atlas.preparing
    table.do("gm", "place_tokens", map=other, members=[table.hero], at=WEST)
    assert table.state.game.boards[other].tokens[table.hero].size == 2


def test_a_player_cannot_touch_a_map_in_preparation(table):
    table.do("gm", "show_map")
    reason = table.refused_on_map("ana", "move_tokens", to={table.hero: AT_THE_DOOR})
    assert reason == table.refused("ana", "move_tokens", map="nothing", to={table.hero: AT_THE_DOOR})


def test_undoing_a_deletion_brings_back_health_hiding_turn_and_token(table):
    ghoul = table.lurker(hidden=True)
    table.set(ghoul, health=1)
    table.do("gm", "start_fight", members=[ghoul])
    before = table.state
    deletion = table.do("gm", "remove_member", member=ghoul)
    assert ghoul not in table.board.tokens
    table.do("gm", "undo", entry=deletion.id)
    assert table.state == before


def test_a_token_cannot_be_brought_back_to_a_deleted_map(table):
    removal = table.on_map("gm", "remove_tokens", members=[table.hero])
    deletion = table.on_map("gm", "remove_map")
    assert table.sent_text() == "{}"
    assert "Something later" in table.refused("gm", "undo", entry=removal.id)
    table.do("gm", "undo", entry=deletion.id)
    table.do("gm", "undo", entry=removal.id)
    assert table.hero in table.sent("tokens")


@pytest.mark.parametrize("point", [("nan", 1), (1e9, 1), (1,), "1,2"])
def test_a_position_must_be_two_sane_numbers(table, point):
    assert "not understood" in table.refused_on_map("ana", "move_tokens", to={table.hero: point})
