import pytest

from tests.rules.nightlongs.sheets import quick, sheet
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    """Mika, then Bram, then the drone."""
    table = Tabletop()
    table.mika = table.add("ana", "Mika", sheet(attack=3, first_aid=4, medicine=3))
    table.bram = table.add("ben", "Bram", sheet())
    table.drone = table.add("gm", "Drone", sheet(1, 3, 1, (), attack=3, defense=1), side="foe")
    table.do("gm", "start_fight", 1, 1, 1, 1, 1, 6, 6)
    return table


def strike(table, *faces, target="bram"):
    return table.do("gm", "attack", *faces, member=table.drone, target=getattr(table, target))


def two_players():
    table = Tabletop()
    table.add("ana", "A", sheet())
    table.add("ben", "B", sheet())
    return table


def test_a_tie_goes_to_the_lowest_die():
    table = two_players()
    table.do("gm", "start_fight", 2, 3, 6, 1, 3, 5)
    assert table.order == ["B", "A"]


def test_a_full_tie_is_rolled_off_until_settled_among_those_tied():
    table = two_players()
    quick(table, "C")
    table.do("gm", "start_fight", *(2, 3, 6), *(2, 2, 5), 6, *(4, 5, 6), *(4, 4, 4), *(5, 5, 5), *(4, 6, 6))
    assert table.order == ["B", "A", "C"]
    assert table.heard("sam").count("rolls off a tie") == 4


def test_a_latecomer_who_ties_does_not_reorder_the_others():
    table = Tabletop()
    for name in "AB":
        quick(table, name)
    table.do("gm", "start_fight", 3, 3, 5, 2)
    table.do("gm", "join_fight", 3, 4, member=quick(table, "C"))
    assert (table.order, table.whose_turn) == (["B", "C", "A"], "B")


def test_a_player_with_hero_points_chooses_before_rolling_initiative():
    table = two_players()
    table.set(table.named("A").id, hero=2)
    table.do("gm", "start_fight", 1, 1, 1)
    assert "still being rolled" in table.refused("gm", "end_turn", turn=table.fight.turn_id)
    table.do("ana", "roll_initiative", 1, 1, 1, 1, prompt=table.prompts[0].id, hero=1)
    assert (table.order, table.whose_turn, table.named("A").status.hero) == (["A", "B"], "A", 1)


def test_damage_is_the_difference(table):
    table.do("ana", "attack", 1, 2, 3, 1, member=table.mika, target=table.drone)
    assert table.heard("sam") == "Mika hits Drone: 3 successes against 1, 2 damage."
    assert table[table.drone].health == 10


def test_damage_is_never_below_zero(table):
    strike(table, 1, 6, 6, 1, 1)
    assert (table.heard("ben"), table[table.bram].health) == ("Drone misses Bram: 1 success against 2.", 18)


def test_a_defender_sees_the_attack_then_chooses_hero_dice(table):
    table.set(table.bram, hero=3)
    strike(table, 1, 1, 1)
    assert "Drone attacks for 3." in table.page("ben")
    table.do("ben", "defend", 6, 6, 1, prompt=table.prompts[0].id, hero=1)
    assert (table[table.bram].health, table[table.bram].status.hero) == (16, 2)


@pytest.mark.parametrize(
    ("stance", "faces", "left"),
    [("never", (1, 1, 1, 6, 6), 3), ("most", (1, 1, 1, 6, 6, 6, 6), 1), ("ask", (6,) * 5, 3)],
)
def test_the_defence_rolls_at_once_when_there_is_nothing_to_choose(table, stance, faces, left):
    table.set(table.bram, hero=3)
    table.do("ben", "set_stance", member=table.bram, stance=stance)
    strike(table, *faces)
    assert (table.prompts, table[table.bram].status.hero) == ([], left)


def test_at_zero_health_a_character_is_down_and_skipped(table):
    table.set(table.bram, health=1)
    strike(table, 1, 1, 1, 6, 6)
    assert (table[table.bram].health, "Bram is down" in table.heard("ana")) == (0, True)
    assert "is down" in table.refused("ben", "attack", member=table.bram, target=table.drone)
    table.next_turn(by="ana")
    assert (table.whose_turn, table[table.bram].status.hero) == ("Drone", 0)


def test_a_turn_earns_once_however_the_gm_steps(table):
    for command in ("end_turn", "step_back", "end_turn", "skip_turn", "end_turn"):
        table.next_turn(command)
    assert [table[each].status.hero for each in (table.mika, table.bram, table.drone)] == [1, 0, 0]
    assert table.visible("sam").fight.seconds == 6
    table.next_turn()
    assert table[table.mika].status.hero == 2


@pytest.mark.parametrize(("option", "earned"), [(False, 0), (True, 1)])
def test_villains_earn_only_under_the_option(table, option, earned):
    table.do("gm", "set_options", options={"villains_earn_hero_points": option})
    table.do("gm", "mark_villain", member=table.drone, villain=True)
    for _ in range(3):
        table.next_turn()
    assert table[table.drone].status.hero == earned
    assert "Drone earns" not in table.page("ana")


@pytest.mark.parametrize(("before", "after"), [(5, 3), (1, 1), (0, 0), (4, 2)])
def test_points_are_halved_when_the_fight_ends(table, before, after):
    table.set(table.mika, hero=before)
    table.do("gm", "end_fight", fight=table.fight.id)
    assert table[table.mika].status.hero == after


def test_first_aid_heals_one_for_two_successes_once_for_each_hit(table):
    aid = {"member": table.mika, "target": table.bram}
    strike(table, 1, 1, 1, 6, 6)
    strike(table, 1, 6, 6, 6, 6)
    strike(table, 6, 6, 6, 6, 6)
    table.do("ana", "first_aid", 1, 1, 1, 6, **aid)
    assert table[table.bram].health == 15
    table.do("ana", "first_aid", 6, 6, 6, 6, **aid)
    assert "no tries left" in table.refused("ana", "first_aid", **aid)


def test_hits_from_an_earlier_fight_give_no_first_aid(table):
    strike(table, 1, 1, 1, 6, 6)
    table.do("gm", "end_fight", fight=table.fight.id)
    assert "use Medicine" in table.refused("ana", "first_aid", member=table.mika, target=table.bram)
    table.do("gm", "start_fight")
    assert "no tries left" in table.refused("ana", "first_aid", member=table.mika, target=table.bram)


def test_medicine_is_once_a_day_outside_fights_and_stops_at_full_health(table):
    care = {"member": table.mika, "target": table.bram}
    table.set(table.bram, health=14)
    assert "fight is over" in table.refused("ana", "medicine", **care)
    table.do("gm", "end_fight", fight=table.fight.id)
    table.do("ana", "medicine", 1, 2, 3, **care)
    assert table[table.bram].health == 16
    assert "already had Medicine" in table.refused("ben", "medicine", member=table.bram, target=table.bram)
    table.do("gm", "next_day", day=1)
    assert "already day 2" in table.refused("gm", "next_day", day=1)
    table.do("ana", "medicine", 1, 1, 1, **care)
    assert table[table.bram].health == 18


def test_a_players_attack_button_does_not_give_away_the_foes_defence(table):
    assert 'data-chances="3 dice|4 dice|5 dice|6 dice"' in table.page("ana")
    assert table.visible("ana").cast[table.drone].sheet is None
