"""Ash has Speed 5 and Size 3: a crawl of 2, a walk of 5, a run of 10, and a jump of 1 up or 2 across."""

import pytest

from rules.systems.monbuilder.sheet import Vehicle
from tests.rules.monbuilder.arena import PET, SYSTEM, sheet
from tests.rules.monbuilder.field import DIG, FLY, SWIM, Field


@pytest.fixture
def field():
    return Field().start()


@pytest.mark.parametrize("grid", ["square", "hex", "hex_flat", "none"])
@pytest.mark.parametrize(
    ("row", "told", "left"), [(4, "walks 2", 1), (5, "walks 3", 1), (7, "walks 5", 1), (12, "runs 10", 0)]
)
def test_a_move_spends_the_cheapest_action_that_gets_there(grid, row, told, left):
    field = Field(grid=grid).start()
    assert "cannot get there" in field.cannot_go((2, 13))
    assert field.go((2, row)) == f"Ash {told} spaces."
    assert (field.where(), field.actions) == (((2, row), 0), left)


def test_a_diagonal_step_is_one_space_but_not_without_a_grid(field):
    assert field.takes((7, 7)) == "Walk"
    assert Field(grid="none").start().takes((7, 7)) == "Run"


def test_two_crawls_cover_an_odd_speed_and_then_the_turn_is_spent(field):
    field.go((2, 4))
    assert set(field.ways()["foot"].values()) == {"Crawl: 1 action", "Walk: 1 action"}
    assert field.go((2, 7)) == "Ash walks 3 spaces."
    assert field.whose_turn == "Ogre"


def test_dropping_a_token_where_it_stood_costs_nothing(field):
    assert (field.go((2, 2)), field.actions) == ("", 2)


def test_the_way_leads_round_walls_and_through_open_doors(field):
    field.wall((3, 0), (3, 6))
    field.wall((3, 2), (3, 3), kind="door")
    assert field.takes((3, 2)) == "Run"
    field.do("ana", "use_door", map=field.map, door=next(iter(field.board.walls.doors)), open=True)
    assert field.takes((3, 2)) == "Crawl"


def test_a_foe_bars_a_passage_until_down_but_a_friend_can_be_passed(field):
    field.wall((16, 2), (2, 2), (2, 3), (16, 3))
    field.put(field.bo, (3, 2))
    field.put(field.ogre, (5, 2))
    assert set(field.ways()["foot"]) == {(4, 2)}
    field.set(field.ogre, health=0)
    assert field.takes((7, 2)) == "Walk"


@pytest.mark.parametrize(("surface", "verb"), [("hard", "crawls"), ("water", "wades")])
def test_hard_ground_and_water_take_a_crawl(field, surface, verb):
    field.stripe(4, 5, 6, 7, 8, surface=surface)
    assert [field.takes((column, 2)) for column in (4, 5, 7, 8)] == ["Crawl", "Crawl twice", "Crawl twice", ""]
    assert (field.go((7, 2)), field.actions) == (f"Ash {verb} 5 spaces.", 0)


def test_a_swimmer_crosses_water_at_any_pace():
    field = Field(sheet(SWIM)).start()
    field.stripe(4, 5, 6, 7, 8, surface="water")
    assert field.go((8, 2)) == "Ash swims flat out 6 spaces."


def test_each_space_climbed_counts_and_a_short_drop_does_not(field):
    field.stripe(3, height=2)
    assert [field.takes((column, 2)) for column in (3, 4)] == ["Crawl", "Crawl twice"]
    assert field.go((3, 2)) == "Ash climbs 2 spaces."
    assert field.go((8, 2)) == "Ash walks 5 spaces."


def test_a_tall_cliff_is_climbed_in_stages_up_and_down(field):
    field.stripe(3, height=7)
    assert not field.takes((3, 2))
    assert field.go((3, 2), "climb") == "Ash climbs 2 spaces, and is 2 above the ground."
    field.go((3, 2), "climb")
    assert field.where() == ((2, 2), 5)
    field.next_turn()
    field.next_turn()
    field.go((3, 2))
    assert field.where() == ((3, 2), 0)
    field.go((4, 2), "climb")
    assert field.where() == ((4, 2), 4)


def test_a_jump_clears_a_pit_or_gains_half_of_size(field):
    assert list(field.ways()) == ["foot"]
    field.stripe(3, height=-9)
    field.stripe(4, height=1)
    field.paint([(4, 3)], height=2)
    assert [field.takes(cell, "jump") for cell in ((4, 2), (4, 3), (5, 2))] == ["Jump", "", ""]
    assert (field.go((4, 2), "jump"), field.actions) == ("Ash jumps 2 spaces.", 1)


def test_dropping_from_a_ledge_hurts_by_as_much_as_was_shown(field):
    field.stripe(2, height=5)
    assert field.ways()["jump"][3, 2] == "Jump and fall: 6 damage"
    assert field.go((3, 2), "jump") == "Ash jumps 1 space. Ash falls 5 spaces: 6 damage."
    assert field[field.ash].health == 12


def test_a_flier_takes_off_crosses_anything_but_a_wall_and_lands():
    field = Field(sheet(FLY)).start()
    field.stripe(3, 4, surface="water", height=-9)
    field.wall((0, 4), (16, 4))
    field.put(field.ogre, (7, 2))
    assert list(field.ways()) == ["foot", "land", "take_off", "jump", "climb"]
    assert not field.takes((2, 4), "take_off") and not field.takes((7, 2), "land")
    assert field.go((7, 2), "take_off") == "Ash flies 5 spaces, and is 2 above the ground."
    assert list(field.ways()) == ["fly", "land", "rise", "dive"]
    assert field.go((8, 2), "land") == "Ash flies 2 spaces, and lands."
    assert field.where() == ((8, 2), 0)


def test_a_flier_who_goes_down_or_dismounts_falls_and_one_left_up_lands_after_the_fight():
    field = Field(sheet(Vehicle(name="Kite", travel="fly")), sheet(FLY), sheet(FLY)).start()
    field.ash_does("ride", vehicle="Kite")
    field.put(field.ash, (2, 2), altitude=4)
    assert "falls 4 spaces: 3 damage" in field.ash_does("ride")
    field.put(field.ogre, (1, 15), altitude=3)
    field.put(field.bo, (0, 15), altitude=3)
    field.set(field.ogre, health=1)
    field.do("gm", "attack", 9, member=field.bo, target=field.ogre)
    assert field.heard("ana").endswith("Ogre is down. Ogre falls 3 spaces.")
    field.do("gm", "end_fight", fight=field.fight.id)
    assert [field.where(each)[1] for each in (field.ash, field.ogre, field.bo)] == [0, 0, 0]


def test_a_digger_passes_under_foes_and_is_out_of_reach_until_they_come_up():
    field = Field(sheet(DIG)).start()
    field.stripe(3, surface="hard")
    field.stripe(8, surface="water")
    field.put(field.ogre, (6, 2))
    assert not field.takes((9, 2), "dig")
    assert field.go((6, 2), "dig") == "Ash digs 4 spaces, and stays under the ground."
    assert "under the ground" in field.refused("gm", "attack", member=field.ogre, target=field.ash)
    assert "above ground" in field.ash_cannot("attack", target=field.ogre)
    assert field.go((7, 2)) == "Ash digs 1 space, and comes up."


def test_a_large_token_keeps_clear_of_others_and_squeezes_at_a_crawl(field):
    field.put(field.ash, (2, 2), size=2)
    field.put(field.ogre, (2, 7), size=2)
    assert [field.takes((2, row)) for row in (5, 6, 8)] == ["Walk", "", ""]
    field.wall((5, 0), (5, 2))
    field.wall((5, 3), (5, 16))
    assert field.takes((6, 2)) == "Crawl twice"


@pytest.mark.parametrize("fighting", [True, False])
@pytest.mark.parametrize(("holder", "reason"), [("ash", "must let go"), ("ogre", "is held")])
def test_neither_side_of_a_hold_can_walk_away(fighting, holder, reason):
    field = Field()
    field.put(field.ogre, (3, 2))
    target = field.ogre if holder == "ash" else field.ash
    field.do("gm", "grapple", 10, member=getattr(field, holder), target=target)
    if fighting:
        assert field.start().ways() == {}
    assert reason in field.cannot_go((1, 1))
    field.set(field.ogre, health=0)
    assert not fighting or field.takes((1, 1))
    field.go((1, 1))
    assert field.where() == ((1, 1), 0)


def test_a_companion_moves_once_on_its_owner_s_turn():
    field = Field(sheet(companion=PET)).start()
    fig = field.named("Fig").id
    field.build("place_tokens", members=[fig], at=(5.5, 5.5))
    assert "cannot get there" in field.cannot_go((8, 5), member=fig)
    assert (field.go((7, 5), member=fig), field.actions) == ("Fig walks 2 spaces.", 2)
    assert "no actions left" in field.cannot_go((8, 5), member=fig)
    field.next_turn()
    assert "not Fig’s turn" in field.cannot_go((8, 5), member=fig)


def test_outside_a_fight_movement_is_free_but_ends_hiding():
    field = Field()
    field.stripe(4, surface="water", height=9)
    assert SYSTEM.footwork.ways(field.state.game, field.board) == {}
    assert field.go((15, 15)) == ""
    field.ash_does("hide")
    assert field.go((2, 2)) == "Ash is out in the open."


def test_the_gm_moves_foes_by_the_rules_or_overrules_them_in_the_log(field):
    assert "not Bo’s turn" in field.cannot_go((1, 15), member=field.bo, by="ben")
    assert field.go((15, 15), member=field.ogre, by="gm") == "Gm moves Ogre freely, setting the rules aside."
    field.next_turn()
    assert "“Move freely” overrules" in field.cannot_go((0, 0), member=field.ogre, by="gm")
    assert field.go((11, 15), member=field.ogre, by="gm") == "Ogre walks."
    field.put(field.ogre, (0, 0))
    assert "freely" in field.heard("ana") and field[field.ogre].status.actions == 1


@pytest.mark.parametrize(
    ("column", "told", "stop"),
    [
        (6, "Ash walks 3 spaces, until something is in the way.", 5),
        (3, "Ash sets off, but something is in the way.", 2),
    ],
)
def test_someone_unseen_stops_a_move_only_as_it_happens(field, column, told, stop):
    field.wall((16, 2), (2, 2), (2, 3), (16, 3))
    field.do("gm", "hide_member", member=field.ogre, hidden=True)
    field.put(field.ogre, (column, 2))
    assert field.heard("ana") == ""
    assert field.go((10, 2)) == told
    assert (field.where(), field.actions) == (((stop, 2), 0), 1)


def test_the_party_remembers_what_a_move_passes(field):
    field.wall((3, 0), (3, 7))
    field.wall((3, 8), (3, 16))
    field.put(field.ash, (2, 5))
    field.build("set_up_map", fog="sight")
    assert not field.board.is_explored((14.5, 7.5))
    field.go((2, 10))
    assert field.board.is_explored((14.5, 7.5))


def test_going_closer_heads_round_a_wall_one_action_at_a_time(field):
    field.wall((4, 0), (4, 8))
    field.put(field.ogre, (4, 2))
    field.do("ana", "approach", map=field.map, member=field.ash, target=field.ogre)
    assert (field.where(), field.actions) == (((2, 7), 0), 1)
