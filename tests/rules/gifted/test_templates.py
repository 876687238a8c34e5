"""The parts of the screens that the table's own page does not hold."""

import pytest
from django.template import engines
from msgspec.structs import replace

from rules.systems import SYSTEMS
from rules.systems.gifted.sheet import Options, Status, Weapon
from tests.rules.gifted.cast import FIREBRAND, start


def parts(file):
    (jinja,) = (engine.env for engine in engines.all() if hasattr(engine, "env"))
    return jinja.globals["parts"](SYSTEMS["gifted"], file)


@pytest.mark.parametrize("budgets", [True, False])
def test_only_the_gms_builder_offers_terms(budgets):
    form = parts("builder").fields(FIREBRAND, Status(), Options(), budgets)
    assert ("Presence cost" in form) != budgets


def test_a_printed_sheet_has_the_powers():
    assert "A dart of flame." in parts("sheet").summary(FIREBRAND, Options(), in_full=True)


def test_the_gm_can_amend_everything_from_a_card(table, fiery, goon):
    table.do("gm", "attack", 9, 9, member=goon, target=fiery)
    card = parts("gm").member(table.visible("gm").cast[fiery], Options())
    assert all(command in card for command in ("amend_damage", "amend_weapon", "amend_power", "lift_cap"))


def test_out_of_turn_only_the_gm_is_offered_an_attack(table, fiery, goon):
    start(table, goon, fiery)
    for seat in ("gm", "ana"):
        visible = table.visible(seat)
        dialog = parts("actions").actions(visible.cast[fiery], list(visible.cast.values()), visible.fight, 1, Options())
        assert ("Attack Goon" in dialog) == (seat == "gm")


def test_a_long_list_of_weapons_becomes_a_menu(table, goon):
    ana = table.add("ana", "Ada", replace(FIREBRAND, weapons=tuple(map(Weapon, "ABCDE"))))
    start(table, ana, goon)
    assert '<select name="using">' in table.page("ana")
