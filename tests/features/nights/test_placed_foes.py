"""A scene's foes, put on a map before their fight, and sized along with whoever else is there."""

import pytest

from campaigns.features.nights import fights
from campaigns.features.nights.commands.fighting import StartPreparedFight
from campaigns.features.nights.state import Nights
from rules.systems import SYSTEMS
from tests.features.nights.story import STORY
from tests.features.nights.test_running import give, planned


def sized(table, most=5):
    game = table.state.game
    waiting = fights.waiting_for(game, table.state[Nights].progress, "deck")
    return fights.sized(table.state.system, game, STORY.scenes[2].fight, waiting, most)


def placed(table, at=(9, 6)):
    if not table.state.game.boards:
        table.do("gm", "add_map")
    board = next(iter(table.state.game.boards))
    table.do("gm", "place_scene_foes", scene="deck", spot={"map": board, "at": at})
    return table.state.game.boards[board]


def foes(table):
    return [each for each in table.state.game.cast.values() if each.side == "foe" and not each.leader]


@pytest.mark.parametrize("system", SYSTEMS)
def test_placed_foes_are_secret_until_their_fight_and_then_fight_from_where_they_stood(system):
    table = planned(system)
    party, board = list(table.state.game.cast), placed(table)
    table.do("gm", "begin_night")
    table.do("gm", "show_scene", scene="deck")
    table.do("gm", "place_tokens", map=board.id, members=party, at=(1, 1))
    assert "Purser" not in table.page("ana")
    give(table, StartPreparedFight("deck", sizes := sized(table)))
    assert table.state.is_whole()
    assert board.tokens.items() <= table.state.game.board.tokens.items()
    assert [each.health for each in foes(table)] == [each.health for each in sizes]
    assert all(each.name in table.page("ana") and each.name in table.order for each in foes(table))
    assert table.named("The Purser").id in board.tokens


def test_a_party_that_was_never_placed_arrives_in_the_foes_room_and_sees_them():
    table = planned()
    party, board = list(table.state.game.cast), placed(table, (2.5, 2.5))
    table.do("gm", "draw_walls", map=board.id, points=[(7, 0), (7, board.scene.extent[1])])
    table.do("gm", "set_up_map", map=board.id, fog="sight")
    table.do("gm", "begin_night")
    give(table, StartPreparedFight("deck", sized(table)))
    assert all(table.state.game.board.tokens[key].at[0] < 7 for key in party)
    assert not table.named("The Purser").hidden


def test_placing_them_again_moves_the_fight_and_does_not_double_it():
    table = planned()
    placed(table)
    names = [each.name for each in foes(table)]
    board = placed(table, (2.5, 2.5))
    assert [each.name for each in foes(table)] == names
    assert board.tokens[table.named("The Purser").id].at == (2.5, 2.5)


def test_a_placed_foe_who_has_been_hurt_is_not_healed_by_the_sizing():
    table = planned()
    placed(table)
    table.set(purser := table.named("The Purser").id, health=1)
    assert purser not in [each.member for each in sized(table)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_foes_in_sight_take_their_share_of_the_fight_and_stay_as_they_are(system):
    table = planned(system)
    table.do("gm", "begin_night")
    alone = sum(each.health for each in sized(table, 20))
    table.do("gm", "add_foes", tier="boss", count=2, name="Troll")
    trolls = [(each.health, each.sheet) for each in foes(table)]
    give(table, StartPreparedFight("deck", sizes := sized(table, 20)))
    assert sum(each.health for each in sizes) < alone * 0.6
    assert [(each.health, each.sheet) for each in foes(table)[:2]] == trolls
    assert "Troll 1" in table.order
