import pytest


def luck(table):
    return table[table.ada].status.level(table[table.ada].sheet, table.template.advantage_pool)


def knight(table):
    return table.write("gm", "Knight", {"Defence": 17, "Hit points": 50}, side="foe")


@pytest.mark.parametrize(("faces", "words"), [((13,), "Miss (16)"), ((14, 2), "Hit (17), 3"), ((19, 2), "Hit (22), 3")])
def test_an_attack_must_reach_its_targets_defence(table, faces, words):
    table.do("ana", "roll_at", *faces, member=table.ada, roll="Attack", target=knight(table))
    assert f"Knight: {words}" in table.heard("ana")


def test_a_chance_against_a_defence_is_shown_only_to_those_who_know_it(table):
    foe = knight(table)
    table.do("gm", "start_fight", 20, 10, members=[table.ada, foe])
    assert "against their Defence" in table.page("ana")
    table.rewrite("gm", table.ada, {"Defence": 18})
    table.next_turn()
    assert 'data-chances="20%"' in table.page("gm")


def test_the_attack_follows_its_defence_to_a_new_name_and_keeps_it_on_the_sheet(table):
    table.do("gm", "change_field", field="Defence", name="Armour class")
    assert table.roll_named("Attack").against == "Armour class"
    assert "used by Attack" in table.refused("gm", "remove_field", field="Armour class")
    zap = {"name": "Zap", "formula": "1d20", "effect": "damage"}
    assert "no number called" in table.refused("gm", "write_roll", **zap, against="Luck")
    assert "have a band" in table.refused("gm", "write_roll", **zap, against="Might")


def test_advantage_that_a_player_takes_costs_luck_when_it_is_rolled(table):
    table.do("ana", "set_edge", member=table.ada, advantage="advantage")
    table.do("ana", "roll", 3, member=table.ada, roll="First aid")
    assert luck(table) == 3
    table.do("ana", "set_edge", member=table.ada, advantage="advantage")
    table.do("ana", "roll", 3, 15, member=table.ada, roll="Might")
    assert (luck(table), table.heard("ben")) == (2, "Ada rolls Might (advantage for 1 Luck): Success (18).")
    for _ in range(2):
        table.do("ana", "roll", member=table.ada, roll="Might", advantage="advantage")
    assert "none left" in table.refused("ana", "roll", member=table.ada, roll="Might", advantage="advantage")
    assert "none left" in table.refused("ana", "set_edge", member=table.ada, advantage="advantage")


def test_advantage_from_the_gm_is_free(table):
    for seat in ("gm", "ana"):
        table.do(seat, "set_edge", member=table.ada, advantage="advantage")
    table.do("ana", "roll", 3, 15, member=table.ada, roll="Might")
    assert luck(table) == 3
