from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules.refusal import Refusal
from rules.systems import SYSTEMS
from rules.systems.gifted.creation import points_left, price
from rules.systems.gifted.sheet import Options, Power, Sheet, Status, Weapon
from tests.rules.gifted.cast import FIREBOLT, GOON, SOLDIER, rewrite

GAME = SYSTEMS["gifted"]


def checked(sheet, budgets=True):
    return GAME.checked({"name": "Ada", "sheet": msgspec.to_builtins(sheet)}, Options(), budgets=budgets).sheet


def test_each_step_costs_its_new_level():
    assert [price("strength", level) for level in range(1, 8)] == [0, 2, 5, 9, 14, 20, 27]
    assert [price("specialty", level) for level in (3, 4, 5)] == [0, 4, 9]


def test_the_worked_character(table, ben):
    sheet = table[ben].sheet
    assert (points_left(sheet, Status()), sheet.combat, sheet.actions, table[ben].health) == (1, 6, 2, 10)
    assert "2d10 + 4" in table.page("ben")


@pytest.mark.parametrize(("combat", "actions"), [(2, 1), (4, 1), (5, 2), (8, 2), (9, 3), (12, 3), (13, 4), (14, 4)])
def test_combat_buys_actions(combat, actions):
    assert Sheet(dexterity=combat // 2, acuity=combat - combat // 2).actions == actions


@pytest.mark.parametrize(
    ("sheet", "rule"),
    [
        (replace(SOLDIER, spirit=2), "1 point too many"),
        (Sheet(strength=6), "cannot pass 5"),
        (Sheet(strength=0), "from 1 to 7"),
        (Sheet(specialty=2), "from 3 to 7"),
        (Sheet(luck=2), "from 3 to 20"),
        (Sheet(luck=21), "from 3 to 20"),
        (Sheet(specialty_name="Mentality"), "already a stat"),
        (Sheet(specialty_name="x" * 41), "40 characters"),
        (Sheet(domain="cyber", construct=True), "construct cannot be Gifted"),
        (Sheet(domain="cyber, cosmic"), "exactly one"),
        (Sheet(powers=(FIREBOLT,)), "Only the Gifted"),
        (Sheet(domain="cyber", powers=(FIREBOLT,), weapons=(Weapon("FIREBOLT"),)), "twice"),
        (Sheet(domain="cyber", powers=(Power(description="Hums"),)), "needs a name"),
        (Sheet(domain="cyber", powers=(Power("Hum", cost=-1),)), "must cost"),
        (Sheet(domain="cyber", powers=(Power("Hum", description="x" * 301),)), "300 characters"),
        (Sheet(weapons=tuple(Weapon(name) for name in "abcdefg")), "room for 6"),
        (Sheet(weapons=(Weapon("Axe", critical=1),)), "by 2 to 10"),
        *((Sheet(weapons=(Weapon("Axe", bad),)), "number or dice") for bad in ("lots", "-1", "99d6", "d6>3", "@luck")),
        ({"combat": 9}, "unknown field `combat`"),
    ],
)
def test_an_illegal_sheet_is_refused_with_its_rule(sheet, rule):
    with pytest.raises(Refusal, match=rule):
        checked(sheet)


def test_other_names_are_accepted():
    sheet = checked({"mentality": 3, "domain": "Primal"})
    assert (sheet.intellect, sheet.domain) == (3, "primordial")


def test_only_the_gifted_have_presence(table, ana, ben):
    keys = {member: [each.key for each in table.visible("gm").cast[member].counters] for member in (ana, ben)}
    assert "presence" in keys[ana] and "presence" not in keys[ben]


def test_the_gms_own_characters_have_no_budget(table):
    assert table[table.add("gm", "Titan", Sheet(7, 7, 7, 7, 7, 7), side="foe")].sheet.actions == 4


def test_advancement_needs_points_and_the_lifted_cap(table):
    ana = table.add("ana", "Ada", Sheet(strength=5, spirit=3))
    with pytest.raises(Refusal, match=r"lifts the cap.*5 points too many"):
        rewrite(table, "ana", ana, strength=6)
    table.do("gm", "award", points=5)
    assert "6 attribute points to spend" in table.page("ana")
    with pytest.raises(Refusal, match="lifts the cap"):
        rewrite(table, "ana", ana, strength=6)
    table.do("gm", "lift_cap")
    rewrite(table, "ana", ana, strength=6)
    assert points_left(table[ana].sheet, table[ana].status) == 0
    assert "already has a stat above 5" in table.refused("gm", "lift_cap", member=ana, lifted=False)


def test_what_the_gm_writes_stays_legal_for_the_player(table, ben):
    rewrite(table, "gm", ben, strength=7)
    rewrite(table, "ben", ben, luck=9)
    assert (table[ben].sheet.strength, table[ben].status.awarded) == (7, 21)


def test_made_up_characters_are_legal_and_can_fight():
    random = Random(1)
    sheets = [GAME.random_character(random, Options()).sheet for _ in range(200)]
    sheets += [each.sheet for each in GAME.ready_made(Options())]
    sheets += [
        GAME.random_part(random, each, part, Options()) for each in sheets for part in ("stats", "gift", "weapons")
    ]
    for sheet in sheets:
        assert checked(sheet) == sheet
        assert sheet.actions >= 2 and sheet.weapons and points_left(sheet, Status()) <= 2
    assert len({sheet.domain for sheet in sheets}) == 8


def test_the_builders_form_is_read_without_its_spare_rows():
    form = {"strength": "2", "domain": "cyber", "power.0.name": "Hum", "power.0.attack": "on", "power.1.name": ""}
    form |= {"weapon.0.name": "", "weapon.1.name": "Sling", "weapon.1.reach": "thrown"}
    assert checked(GAME.read_sheet(form, Options())) == Sheet(
        2, domain="cyber", weapons=(Weapon("Sling", reach="thrown"),), powers=(Power("Hum", attack=True),)
    )


def test_formulas_can_name_stats(table, ben):
    values = GAME.values(table[ben], Options())
    assert [values[name] for name in ("marksman", "mentality", "combat")] == [4, 1, 6]


def test_mightier_changes_only_damage():
    sheet = replace(GOON, weapons=(Weapon("Claws"), Weapon("Spit", "1d4")))
    assert [each.damage for each in GAME.tactics.mightier(sheet, 2, GAME.options_type()).weapons] == ["6", "1d4+2"]
    for steps in GAME.tactics.steps:
        assert (
            replace(
                checked(GAME.tactics.mightier(sheet, steps, GAME.options_type()), budgets=False), weapons=GOON.weapons
            )
            == GOON
        )
