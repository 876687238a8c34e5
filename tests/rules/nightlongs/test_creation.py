from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.systems import SYSTEMS
from rules.systems.nightlongs.creation import budget
from rules.systems.nightlongs.sheet import Options, Sheet, Status, Training
from rules.systems.nightlongs.skills import SKILLS
from tests.rules.nightlongs.sheets import sheet
from tests.tabletop import Tabletop

SYSTEM = SYSTEMS["nightlongs"]


def with_skills(*trainings):
    return replace(sheet(), skills=sheet().skills + trainings)


def written(name, a_sheet):
    return {"name": name, "sheet": msgspec.to_builtins(a_sheet)}


@pytest.mark.parametrize(("spread", "derived"), [((2, 3, 3), (3, 18, 12)), ((5, 1, 2), (4, 9, 15))])
def test_derived_numbers(spread, derived):
    made = Sheet(*spread)
    assert (made.initiative, made.health, budget(made, Status()).skill_points) == derived


@pytest.mark.parametrize(
    ("illegal", "reason"),
    [
        (sheet(6, 1, 1), "Brains must be from 1 to 5, not 6"),
        (sheet(3, 3, 3), "must add up to 8; these make 9"),
        (sheet(2, 2, 3), "must add up to 8; these make 7"),
        (sheet(0, 4, 4), "Brains must be from 1 to 5, not 0"),
        (sheet(attack=6), "rank from 0 to 5"),
        (sheet(stealth=-1), "rank from 0 to 5"),
        (sheet(attack=1), "rank is at least 2"),
        (sheet(aptitudes=("attack",)), "exactly 2 skills"),
        (sheet(stealth=5, bluff=5, gambling=3), "1 skill point too many"),
        (sheet(knowledge=1), "needs a specialisation"),
        (sheet(initiative=1), "no skill called 'initiative'"),
        (sheet(linguistics=1, languages=("Elvish", "Morse")), "gives 1 language"),
        (with_skills(Training("knowledge", 1, "Bees"), Training("knowledge", 2, " bees")), "twice"),
        (with_skills(Training("bluff", 1, "poker")), "no specialisations"),
    ],
)
def test_an_illegal_sheet_is_refused_with_its_reason(illegal, reason):
    assert reason in Tabletop().refused("ana", "add_character", character=written("Mika", illegal))


def test_unspent_points_may_be_played_and_are_shown():
    table = Tabletop()
    table.add("ana", "Mika", sheet(stealth=5))
    assert "7 skill points left to spend" in table.page("ana")


def test_each_specialisation_has_its_own_rank():
    table = Tabletop()
    mika = table.add("ana", "Mika", with_skills(Training("knowledge", 1, "Bees"), Training("knowledge", 3, "Rome")))
    table.do("ana", "check", 1, 2, 6, member=mika, skill="knowledge", subject="ROME")
    assert table.heard("ben") == "Mika passes Knowledge (Rome): 2 successes."


def test_the_gms_characters_ignore_budgets_but_not_ranges():
    table = Tabletop()
    assert table[table.add("gm", "Ogre", sheet(5, 5, 5, (), attack=5), side="foe")].health == 30
    assert "from 1 to 5" in table.refused("gm", "add_character", character=written("Titan", sheet(6)), side="foe")


def test_awarded_points_can_be_spent():
    table = Tabletop()
    mika = table.add("ana", "Mika", sheet())
    stronger = written("Mika", sheet(2, 4, 3, stealth=5, bluff=5, gambling=3))
    table.refused("ana", "edit_character", member=mika, character=stronger)
    table.set(mika, extra_skill_points=1, extra_attribute_points=1)
    table.do("ana", "edit_character", member=mika, character=stronger)
    assert (table[mika].health, table[mika].max_health) == (21, 21)


def test_a_sheet_that_the_gm_overrides_stays_editable():
    table = Tabletop()
    mika = table.add("ana", "Mika", sheet())
    table.do("gm", "edit_character", member=mika, character=written("Mika", sheet(2, 5, 3)))
    table.do("ana", "edit_character", member=mika, character=written("Mika the Strong", sheet(2, 5, 3)))
    assert table[mika].name == "Mika the Strong"


def test_editing_a_sheet_heals_nobody():
    table = Tabletop()
    mika = table.add("ana", "Mika", sheet())
    table.set(mika, health=0)
    table.do("ana", "edit_character", member=mika, character=written("Mika", sheet(1, 4, 3)))
    assert (table[mika].health, table[mika].max_health) == (0, 21)


def test_a_renamed_ready_made_keeps_the_same_rules():
    copied = SYSTEM.ready_made(Options())[0].sheet
    overspent = replace(copied, skills=(*copied.skills, Training("bluff", 1)))
    assert "too many" in Tabletop().refused("ana", "add_character", character=written("Someone Else", overspent))


@given(st.integers(), st.sampled_from(["all", "attributes", "skills"]))
def test_a_surprise_is_legal_and_can_fight(seed, part):
    random = Random(seed)
    made = SYSTEM.random_character(random, Options()).sheet
    if part != "all":
        made = SYSTEM.random_part(random, made, part, Options())
    assert SYSTEM.faults(made, Status(), Options(), budgets=True) == []
    assert min(made.training("attack").rank, made.training("defense").rank, made.brawn) >= 2
    assert part == "attributes" or budget(made, Status()).skills_left == 0


def test_there_are_nineteen_skills():
    assert len(SKILLS) == 19


def test_wounds_outlast_a_sheet_that_is_lowered_and_raised_again():
    table = Tabletop()
    mika = table.add("ana", "Mika", sheet())
    table.set(mika, health=12)
    for spread, health in (((4, 2, 2), 6), ((2, 3, 3), 12)):
        table.do("ana", "edit_character", member=mika, character=written("Mika", sheet(*spread)))
        assert table[mika].health == health
    table.set(mika, health=6)
    assert "too hurt" in table.refused("ana", "edit_character", member=mika, character=written("Mika", sheet(4, 2, 2)))
