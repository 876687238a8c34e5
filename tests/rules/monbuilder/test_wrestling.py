import pytest

from rules.play.forecast import forecast, line_up
from rules.systems.monbuilder.sheet import Armor, Melee
from tests.rules.monbuilder.arena import Arena, sheet


def held(ash=None, ogre=None):
    """Ash has the Ogre in a hold, and one action left."""
    table = Arena(ash, ogre).start()
    table.ash_does("grapple", 10, target=table.ogre)
    return table


def bout(ash=None, ogre=None):
    table = held(ash, ogre)
    assert "until their next turn" in table.ash_cannot("wrestle")
    table.next_round()
    return table


def energies(table):
    return table[table.ash].status.energy, table[table.ogre].status.energy


def test_a_grapple_is_a_contest_of_strength_within_reach():
    table = Arena(ogre=sheet(strength=3))
    assert "reaches 1 space" in table.ash_cannot("grapple", target=table.ogre, distance=2)
    assert "cannot get a hold" in table.ash_does("grapple", 3, target=table.ogre)
    table.ash_does("grapple", 4, target=table.ogre)
    assert (table.marks(table.ash), table.marks(table.ogre)) == (["holding on"], ["held"])
    assert "already in a hold" in table.refused("ben", "grapple", member=table.bo, target=table.ogre)


def test_an_impossible_grapple_is_not_offered():
    table = Arena(sheet(strength=10))
    assert "too strong" in table.refused("gm", "grapple", member=table.ogre, target=table.ash)
    offered = table.dialog("gm", table.ogre)
    assert "Grapple Bo" in offered and "Grapple Ash" not in offered


def test_breaking_free_keeps_the_whole_turn_and_failing_ends_it():
    table = held()
    table.next_turn()
    assert "is held" in table.refused("gm", "attack", member=table.ogre, target=table.ash)
    table.ogre_does("struggle", 5)
    assert table.visible("gm").fight.acted
    assert "once a turn" in table.refused("gm", "struggle", member=table.ogre)
    table.next_round()
    table.ogre_does("struggle", 6)
    assert (table[table.ogre].status.actions, table.marks(table.ash)) == (2, [])


def test_the_holder_can_only_hold_or_use_what_works_in_a_hold():
    table = held(sheet(Melee(name="Axe"), Melee(name="Knife", in_hold=True)))
    assert "Axe does not work in a hold" in table.ash_cannot("attack", target=table.ogre, using="weapon1")
    assert "must let go" in table.ash_cannot("move")
    assert table.dealt(2, using="weapon2") == 0, "only the holder’s friends cannot miss"
    table.ash_does("let_go")
    assert not table.marks(table.ogre)


def test_the_holder_s_friends_cannot_miss():
    table = held()
    table.next_turn()
    table.next_turn()
    assert ">100%<" in table.page("ben")
    assert "hits Ogre" in table.heard("ben", table.do("ben", "attack", 1, member=table.bo, target=table.ogre))


def test_damage_from_a_friend_of_the_held_breaks_the_hold():
    table = Arena()
    table.ogre_does("grapple", 6, target=table.bo)
    table.dealt(2)
    assert table.marks(table.bo) == ["held"]
    table.dealt(6)
    assert not table.marks(table.bo)


@pytest.mark.parametrize(
    ("command", "fields"),
    [("remove_member", {}), ("set_number", {"number": "health", "to": 0}), ("remove_condition", {"name": "held"})],
)
def test_the_gm_can_end_a_hold(command, fields):
    table = held()
    table.do("gm", command, member=table.ogre, **fields)
    assert "Let go of" not in table.page("ana")
    table.ash_does("move")
    assert not table.marks(table.ash)


def test_a_bout_wears_down_the_barrier_and_then_the_armor_a_level_a_turn():
    table = bout(ogre=sheet(Armor(), level=2))
    table.set(table.ogre, barrier=1)
    assert "barrier" in table.ash_does("wrestle", 2)
    table.next_round()
    assert "armor" in table.ash_does("wrestle", 3)
    assert "once a turn" in table.ash_cannot("wrestle")
    table.next_round()
    assert "breaks free" in table.ash_does("wrestle", 1, 6)
    assert (table[table.ogre].status.barrier, table[table.ogre].status.armor_lost) == (0, 1)
    assert table.dealt(6) == 3


def test_energy_is_matched_once_a_round_on_current_values():
    table = bout()
    table.ash_does("wrestle", 6, 5)
    table.next_turn()
    assert "only winning" in table.refused("gm", "struggle", member=table.ogre)
    assert "already matched" in table.refused("gm", "wrestle", member=table.ogre)
    table.next_round()
    assert energies(table) == (4, 3)
    table.ogre_does("wrestle", 5, 7)
    assert energies(table) == (3, 2)


def test_the_loser_is_out_unhurt_until_woken_and_the_winner_recovers_a_point_a_turn():
    table = bout(ogre=sheet(energy=2))
    table.ash_does("wrestle", 10, 10)
    table.next_round()
    assert "unconscious" in table.ash_does("wrestle", 10, 10)
    assert table[table.ogre].is_down and table[table.ogre].health == 100
    assert not table.marks(table.ash)
    table.next_turn()
    assert table.whose_turn == "Bo"
    table.next_turn()
    table.next_turn("step_back")
    table.next_turn()
    assert energies(table) == (3, 0)
    table.do("gm", "wake", member=table.ogre)
    assert energies(table) == (3, 1) and not table[table.ogre].is_down


def test_the_gm_can_knock_someone_out_by_hand():
    table = bout(sheet(), sheet())
    table.do("gm", "add_condition", member=table.ogre, name=" Unconscious ")
    assert table[table.ogre].is_down
    table.do("gm", "wake", member=table.ogre)
    assert not table[table.ogre].is_down


def test_both_can_drop_and_the_fight_s_end_wakes_them():
    table = bout(sheet(energy=1), sheet(energy=1))
    table.ash_does("wrestle", 6, 6)
    assert table.marks(table.ash) == table.marks(table.ogre) == ["unconscious"]
    table.do("gm", "end_fight", fight=table.fight.id)
    assert energies(table) == (1, 1) and not table[table.ash].is_down


@pytest.mark.parametrize(("accept", "marks"), [(True, ["held"]), (False, [])])
def test_a_bout_by_agreement(accept, marks):
    table = Arena()
    table.ash_does("challenge", target=table.bo)
    assert "still waiting" in table.ash_cannot("challenge", target=table.bo)
    assert "challenges Bo to a wrestling bout, and" in table.page("ben")
    (prompt,) = table.prompts
    assert "not your character" in table.refused("ana", "answer_challenge", prompt=prompt.id, accept=True)
    table.do("ben", "answer_challenge", prompt=prompt.id, accept=accept)
    assert table.marks(table.bo) == marks


def test_a_forecast_counts_the_unconscious_as_out():
    table = bout(ogre=sheet(energy=1))
    table.ash_does("wrestle", 10, 1)
    rat = table.add("gm", "Rat", sheet(strength=1), side="foe")
    system = table.state.system
    told = forecast(system, line_up(system, table.state.game, [table.ogre, rat]), seconds=0)
    assert (told.win, told.unfinished) == (1, 0)
