import pytest


def start(table, order, *faces):
    table.do("gm", "set_turn_order", turn_order=order)
    table.do("gm", "start_fight", *faces)


def pass_to(table, by, member):
    table.do(by, "pass_turn", turn=table.fight.turn_id, to=member)
    return table.fight.round, table.whose_turn


def test_rolled_order_reads_the_formula_and_rolls_off_ties(table):
    table.foe()
    start(table, "rolled", 8, 10, 15, 30, 70)
    assert table.order == ["Ogre", "Bo", "Ada"]


def test_a_flat_initiative_still_settles(table):
    table.do("gm", "set_turn_order", turn_order="rolled", initiative="5")
    table.do("gm", "start_fight", 1, 2)
    assert table.order == ["Bo", "Ada"]


def test_an_initiative_that_cannot_be_rolled_names_whose_it_is(table):
    table.do("gm", "set_turn_order", turn_order="rolled", initiative="1d6/@Might")
    assert table.refused("gm", "start_fight").startswith("Bo cannot roll initiative.")


def test_by_side_a_latecomer_joins_their_side(table):
    table.foe()
    start(table, "sides")
    table.do("gm", "join_fight", member=table.write("gm", "Dog", {}, side="ally"))
    assert table.order == ["Ada", "Bo", "Dog", "Ogre"]


def test_by_hand_the_fight_waits_for_the_gm_and_latecomers_go_last(table):
    ogre = table.foe()
    table.do("gm", "set_turn_order", turn_order="hand")
    table.do("gm", "start_fight", members=[table.bo, ogre])
    (prompt,) = table.prompts
    assert "Begin round 1" in table.page("gm")
    assert not table.visible("ben").prompts
    assert "Only the GM" in table.refused("ben", "begin_fight", prompt=prompt.id)
    table.do("gm", "move_in_order", member=ogre, direction="earlier")
    table.do("gm", "begin_fight", prompt=prompt.id)
    table.do("ana", "join_fight", member=table.ada)
    assert (table.order, table.whose_turn, table.prompts) == (["Ogre", "Bo", "Ada"], "Ogre", [])


@pytest.mark.parametrize("command", ["leave_fight", "remove_member"])
def test_by_hand_the_fight_still_waits_when_the_first_fighter_goes(table, command):
    ogre = table.foe()
    table.do("gm", "set_turn_order", turn_order="hand")
    table.do("gm", "start_fight", members=[ogre, table.bo])
    table.do("gm", command, member=table.fight.order[0].member)
    (prompt,) = table.prompts
    assert table.fight.round == 0
    table.do("gm", "begin_fight", prompt=prompt.id)
    assert (table.fight.round, len(table.order)) == (1, 1)


def test_picking_gives_everyone_one_turn_a_round(table):
    ogre = table.foe()
    start(table, "pick", 20, 10, 1)
    turn = table.fight.turn_id
    assert "not your turn" in table.refused("ben", "pass_turn", turn=turn, to=table.bo)
    assert "Spectators" in table.refused("sam", "pass_turn", turn=turn, to=table.bo)
    assert pass_to(table, "ana", ogre) == (1, "Ogre")
    assert "already ended" in table.refused("ana", "pass_turn", turn=turn, to=ogre)
    assert "has had a turn" in table.refused("gm", "pass_turn", turn=table.fight.turn_id, to=table.ada)
    assert pass_to(table, "gm", table.bo) == (1, "Bo")
    assert pass_to(table, "ben", table.bo) == (2, "Bo")
    table.set(ogre, health=0)
    assert "is down" in table.refused("ben", "pass_turn", turn=table.fight.turn_id, to=ogre)
    assert pass_to(table, "ben", table.ada) == (2, "Ada")


def test_the_pick_is_still_offered_after_an_attack(table):
    ogre = table.foe()
    start(table, "pick", 20, 10, 1)
    assert "Attack: Ogre" in table.page("ana")
    table.do("ana", "roll_at", member=table.ada, roll="Attack", target=ogre)
    assert "Attack: Ogre" not in table.page("ana")
    assert "Pass to Bo" in table.page("ana")


def test_a_hidden_fighter_finishes_the_round_before_the_one_picked(table):
    table.foe(hidden=True)
    start(table, "pick", 20, 10, 1)
    pass_to(table, "ana", table.bo)
    assert "who starts the next round" in table.page("ben")
    assert pass_to(table, "ben", table.bo) == (1, "Ogre")
    table.next_turn()
    assert (table.fight.round, table.whose_turn) == (2, "Bo")


def test_nobody_picks_in_other_orders(table):
    start(table, "sides")
    assert "nobody picks" in table.refused("ana", "pass_turn", turn=table.fight.turn_id, to=table.bo)
