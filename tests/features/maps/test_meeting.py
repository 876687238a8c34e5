"""Foes and the party finding each other: arriving for a fight, and going closer."""

import pytest

from tests.features.maps.dungeon import EAST, WEST, Dungeon


@pytest.mark.parametrize("grid", ["square", "hex", "none"])
@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_fight_puts_its_foes_and_any_latecomer_where_the_party_sees_them(fog, grid):
    table = Dungeon(fog=fog, grid=grid)
    late = table.seat_someone("ben")
    table.do("gm", "add_foes", count=3)
    table.do("gm", "start_fight")
    table.do("gm", "add_foes", count=1, name="Straggler")
    board, cast = table.board, table.state.game.cast
    assert table.sent("tokens").keys() == cast.keys()
    assert len({token.at for token in board.tokens.values()}) == len(cast)
    assert all(token.at[0] <= 6 for token in board.tokens.values())
    apart = {key: board.scene.grid.steps(board.cell_of(table.hero), board.cell_of(key)) for key in cast}
    assert apart[late] == 1
    assert all(apart[key] >= 3 for key, each in cast.items() if each.side == "foe")


def test_a_hidden_foe_is_left_for_the_gm_to_place():
    table = Dungeon()
    table.do("gm", "add_foes", count=1, hidden=True)
    table.do("gm", "start_fight")
    assert list(table.board.tokens) == [table.hero]


def test_a_foe_left_on_another_map_is_not_in_the_next_fight():
    table = Dungeon(fog="off")
    ghoul = table.lurker()
    table.do("gm", "add_map")
    table.do("gm", "show_map", map=table.state.game.atlas.preparing)
    table.do("gm", "start_fight")
    assert ghoul not in [each.member for each in table.state.game.fight.order]


def test_going_closer_goes_through_the_door_and_not_up_to_the_wall():
    table = Dungeon(fog="off")
    going = {"member": table.hero, "target": table.lurker((6.5, 7.5))}
    assert "no way there" in table.refused_on_map("ana", "approach", **going)
    table.on_map("gm", "use_door", door=table.door, open=True)
    assert "not your character" in table.refused_on_map("ben", "approach", **going)
    table.on_map("ana", "approach", **going)
    assert table.at(table.hero) == (6.5, 6.5)
    assert "any closer" in table.refused_on_map("ana", "approach", **going)


def test_going_closer_says_nothing_of_someone_unseen():
    table = Dungeon()
    unseen = table.lurker(EAST), table.lurker((1.5, 1.5), "Wraith", hidden=True), "nobody"
    answers = {table.refused_on_map("ana", "approach", member=table.hero, target=each) for each in unseen}
    assert answers == {"They are not in sight."}
    assert table.at(table.hero) == WEST
