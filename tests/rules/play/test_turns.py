from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.systems import SYSTEMS
from tests.rules.nightlongs.sheets import quick, sheet
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop()
    table.a, table.b, table.c = (quick(table, name) for name in "ABC")
    table.do("gm", "start_fight", 1, 2, 3)
    return table


def advance(table, turns):
    for _ in range(turns):
        table.next_turn()


def conditions_of(table, member):
    return table.visible("ana").cast[member].conditions


@pytest.mark.parametrize("command", ["remove_member", "leave_fight"])
def test_removing_the_last_fighter_on_their_turn_starts_the_next_round(table, command):
    advance(table, 2)
    table.do("gm", command, member=table.c)
    assert (table.whose_turn, table.fight.round) == ("A", 2)


def test_removing_an_earlier_fighter_keeps_the_turn(table):
    advance(table, 1)
    table.do("gm", "remove_member", member=table.a)
    assert (table.whose_turn, table.fight.round) == ("B", 1)


def test_an_empty_order_is_valid(table):
    for member in (table.a, table.b, table.c):
        table.do("gm", "remove_member", member=member)
    assert "Nobody is in the turn order" in table.refused("gm", "end_turn", turn=table.fight.turn_id)
    assert "Nobody has rolled" in table.page("ana")
    table.do("gm", "add_foes", tier="boss")
    assert table.whose_turn == "Boss"


def test_a_new_round_starts_with_the_first_who_is_able(table):
    advance(table, 2)
    table.set(table.a, health=0)
    advance(table, 1)
    assert (table.whose_turn, table.fight.round) == ("B", 2)
    table.set(table.b, health=0)
    table.set(table.c, health=0)
    assert "Everyone in the fight is down" in table.refused("gm", "end_turn", turn=table.fight.turn_id)


def test_two_taps_end_one_turn(table):
    turn = table.fight.turn_id
    table.do("gm", "end_turn", turn=turn)
    assert "already ended" in table.refused("gm", "end_turn", turn=turn)


def test_a_player_ends_only_their_own_turn(table):
    assert "not your turn" in table.refused("ana", "end_turn", turn=table.fight.turn_id)


def test_there_is_no_turn_before_the_first(table):
    assert "no earlier turn" in table.refused("gm", "step_back", turn=table.fight.turn_id)


def test_reordering_by_hand_keeps_the_turn(table):
    table.do("gm", "move_in_order", member=table.c, direction="earlier")
    assert (table.order, table.whose_turn) == (["A", "C", "B"], "A")
    assert "any earlier" in table.refused("gm", "move_in_order", member=table.a, direction="earlier")


def test_a_late_player_rolls_themself_in(table):
    mika = table.add("ana", "Mika", sheet())
    assert "Mika joins the fight" in table.page("ana")
    table.do("ana", "join_fight", 1, 1, 1, member=mika)
    assert (table.order[0], table.whose_turn) == ("Mika", "A")
    assert "already in" in table.refused("ana", "join_fight", member=mika)


@pytest.mark.parametrize("slot", range(3))
def test_a_one_round_condition_lasts_as_long_in_every_slot(table, slot):
    advance(table, slot)
    table.do("gm", "add_condition", member=table.b, name="stunned", rounds=1)
    advance(table, 2)
    assert conditions_of(table, table.b) == (("stunned", 1),)
    advance(table, 1)
    assert conditions_of(table, table.b) == ()
    table.next_turn("step_back")
    assert conditions_of(table, table.b) == (("stunned", 1),)


def test_stepping_back_and_forth_never_ticks_twice(table):
    table.do("gm", "add_condition", member=table.b, name="dazed", rounds=2)
    advance(table, 3)
    for _ in range(3):
        table.next_turn("step_back")
        table.next_turn()
    assert conditions_of(table, table.b) == (("dazed", 1),)


def test_a_condition_outlasts_the_fighter_on_whose_turn_it_began(table):
    advance(table, 2)
    table.do("gm", "add_condition", member=table.a, name="slowed", rounds=1)
    table.do("gm", "remove_member", member=table.c)
    advance(table, 1)
    assert conditions_of(table, table.a) == (("slowed", 1),)
    advance(table, 1)
    assert conditions_of(table, table.a) == ()


def test_only_untimed_conditions_outlast_the_fight(table):
    table.do("gm", "add_condition", member=table.a, name="cursed")
    table.do("gm", "add_condition", member=table.a, name="prone", rounds=5)
    table.do("gm", "end_fight", fight=table.fight.id)
    assert conditions_of(table, table.a) == (("cursed", None),)
    table.do("gm", "remove_condition", member=table.a, name="CURSED")
    assert conditions_of(table, table.a) == ()


def test_moving_the_fighter_who_is_acting_costs_nobody_a_turn(table):
    table.do("gm", "move_in_order", member=table.a, direction="later")
    taken = []
    for _ in range(6):
        taken.append((table.fight.round, table.whose_turn))
        table.next_turn()
    assert taken == [(1, "A"), (1, "B"), (1, "C"), (2, "B"), (2, "A"), (2, "C")]


def test_stepping_back_after_a_move_retraces_the_turns_as_they_were_taken(table):
    advance(table, 2)
    table.do("gm", "move_in_order", member=table.b, direction="earlier")
    table.next_turn("step_back")
    assert table.whose_turn == "B"
    table.next_turn()
    assert (table.fight.round, table.whose_turn) == (1, "C")


def test_leaving_and_joining_again_gives_no_second_turn(table):
    advance(table, 1)
    table.do("gm", "leave_fight", member=table.a)
    table.do("gm", "join_fight", 6, member=table.a)
    assert table.order == ["B", "C", "A"]
    advance(table, 2)
    assert (table.fight.round, table.whose_turn) == (2, "B")


def test_a_move_does_not_cut_a_condition_short(table):
    advance(table, 1)
    table.do("gm", "add_condition", member=table.c, name="dazed", rounds=1)
    advance(table, 2)
    table.do("gm", "move_in_order", member=table.b, direction="earlier")
    assert conditions_of(table, table.c) == (("dazed", 1),)
    advance(table, 1)
    assert (table.whose_turn, conditions_of(table, table.c)) == ("B", ())


FIGHTERS = 4
moves = st.lists(st.tuples(st.integers(0, FIGHTERS - 1), st.sampled_from(["earlier", "later"])), max_size=3)
two_rounds = st.lists(st.tuples(moves, st.booleans(), st.integers(0, 9)), min_size=2 * FIGHTERS, max_size=2 * FIGHTERS)


@pytest.mark.parametrize("game", [*SYSTEMS, "picking"])
@settings(max_examples=12)
@given(plan=two_rounds)
def test_however_the_order_is_changed_everyone_acts_once_a_round(game, plan):
    table = Tabletop("freeform" if game == "picking" else game)
    if game == "picking":
        table.do("gm", "set_turn_order", turn_order="pick")
    table.do("gm", "add_foes", count=FIGHTERS)
    table.do("gm", "start_fight")
    everyone, taken = sorted(table.fight.fighters), defaultdict(list)
    for changes, steps_back, choice in plan:
        for fighter, direction in changes:
            if table.fight.index(everyone[fighter]) != (0 if direction == "earlier" else FIGHTERS - 1):
                table.do("gm", "move_in_order", member=everyone[fighter], direction=direction)
        if steps_back and taken[table.fight.round]:
            table.next_turn("step_back")
            assert table.fight.turn == taken[table.fight.round].pop()
        taken[table.fight.round].append(table.fight.turn)
        if game == "picking":
            able = [each for each in everyone if each not in taken[table.fight.round]] or everyone
            table.do("gm", "pass_turn", turn=table.fight.turn_id, to=able[choice % len(able)])
        else:
            table.next_turn()
    while table.fight.round < 3:
        taken[table.fight.round].append(table.fight.turn)
        table.next_turn()
    assert [sorted(taken[1]), sorted(taken[2])] == [everyone, everyone]
