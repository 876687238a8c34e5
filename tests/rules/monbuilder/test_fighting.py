import pytest

from rules.systems.monbuilder.schools import BRIAR, EMBER, TIDE
from rules.systems.monbuilder.sheet import Armor, Augment, Magic, Melee, Potions, Ranged, Shield, Spell, Vehicle
from tests.rules.monbuilder.arena import Arena, sheet


@pytest.mark.parametrize(
    ("skills", "difficulty", "face", "verb"),
    [
        ((), 0, 5, "fails"),
        ((), 0, 6, "passes"),
        ((), 20, 10, "passes"),
        (("stealth",), 0, 1, "fails"),
        (("stealth",), 3, 3, "fails"),
        (("stealth",), 3, 4, "passes"),
    ],
)
def test_checks(skills, difficulty, face, verb):
    assert verb in Arena(sheet(skills=skills)).ash_does("check", face, skill="Stealth", difficulty=difficulty)


def test_unskilled_armor_makes_checks_harder():
    assert "fails" in Arena(sheet(Armor())).ash_does("check", 6)
    assert "passes" in Arena(sheet(Armor(), skills=("armor",))).ash_does("check", 6)


def test_the_sheet_answers_the_gm_on_the_gm_s_terms():
    table = Arena()
    table.do("gm", "ask_check", skill="gathering", difficulty=2)
    assert "fails" in table.ash_does("check", 7, skill="gathering")
    (prompt,) = table.prompts
    assert "passes" in table.heard("ben", table.do("ben", "answer_check", 8, prompt=prompt.id))
    assert "Only the GM" in table.ash_cannot("check", difficulty=-1)
    assert "no 'armor' check" in table.ash_cannot("check", skill="armor")


def test_initiative_ties_go_to_speed_and_then_a_roll_off():
    table = Arena(ogre=sheet(speed=6))
    table.do("gm", "start_fight", 5, 5, 4, 2, 9)
    assert table.order == ["Ogre", "Bo", "Ash"]


@pytest.mark.parametrize(
    ("ash", "using", "face", "damage"),
    [
        (sheet(), "unarmed", 6, 4),
        (sheet(), "unarmed", 5, 0),
        (sheet(), "thrown", 6, 5),
        (sheet(Melee(damage=1)), "", 6, 6),
        (sheet(Melee(damage=1)), "", 10, 13),
        (sheet(Melee(long=True)), "weapon1", 6, 4),
        (sheet(Ranged(), speed=6), "", 6, 6),
        (sheet(Melee(threat=2)), "", 8, 11),
        (sheet(Melee(threat=9), skills=("melee",)), "", 4, 5),
        (sheet(Melee(threat=5)), "", 5, 0),
        (sheet(strength=1), "unarmed", 6, 1),
        (sheet(Shield(), skills=("shield",)), "shield", 6, 4),
    ],
)
def test_damage_against_toughness_1(ash, using, face, damage):
    assert Arena(ash).dealt(face, using=using) == damage


def test_armor_stops_weapons_and_a_barrier_stops_spells():
    table = Arena(sheet(Melee(), EMBER), sheet(Armor(), level=3))
    assert (table.dealt(6, using="weapon1"), table.dealt(6, using="spell1.1")) == (2, 9)
    table.set(table.ogre, barrier=2)
    assert (table.dealt(6, using="weapon1"), table.dealt(6, using="spell1.1")) == (2, 7)


def test_a_shield_takes_a_whole_hit_at_or_under_its_level():
    table = Arena(ogre=sheet(Shield(), level=3))
    assert [table.dealt(10, 3), table.dealt(6, 4), table.dealt(2)] == [0, 4, 0]
    assert "has no 'shield'" in table.refused("gm", "attack", member=table.ogre, target=table.ash, using="shield")


def test_a_stated_distance_is_checked_and_a_refusal_spends_nothing():
    table = Arena(sheet(Melee(name="Pike", long=True, reach=1))).start()
    assert "Pike reaches 3 spaces" in table.ash_cannot("attack", target=table.ogre, using="weapon1", distance=4)
    assert table[table.ash].status.actions == 2
    assert table.dealt(6, using="weapon1", distance=3)


def test_thrown_things_run_out_until_a_rest():
    table = Arena()
    for _ in range(3):
        table.dealt(2, using="thrown")
    assert "nothing left to throw" in table.ash_cannot("attack", target=table.ogre, using="thrown")
    table.do("gm", "rest")
    assert table.dealt(6, using="thrown")


def test_a_special_effect_lasts_two_rounds():
    table = Arena(sheet(Melee(effects=("poisoned",)))).start()
    table.dealt(2)
    assert not table.marks(table.ogre)
    table.dealt(6)
    table.next_round()
    assert table.marks(table.ogre) == ["poisoned"]
    table.next_round()
    assert not table.marks(table.ogre)


def test_a_turn_is_two_actions():
    table = Arena().start()
    table.ash_does("move")
    assert not table.visible("ana").fight.acted
    assert "two actions to run" in table.ash_cannot("move", pace="run")
    table.dealt(6)
    assert table.visible("ana").fight.acted
    assert "no actions left" in table.ash_cannot("attack", target=table.ogre)
    table.set(table.ash, actions=1)
    assert table.dealt(6)


def test_only_the_gm_acts_out_of_turn():
    table = Arena().start()
    assert "not Bo’s turn" in table.refused("ben", "defend", member=table.bo)
    assert "hits Ash" in table.ogre_does("attack", 6, target=table.ash)
    table.next_turn()
    assert table[table.ogre].status.actions == 2


def test_two_taps_do_one_thing():
    table = Arena().start()
    tap = {"target": table.ogre, "turn": table.fight.turn_id, "step": 0}
    table.ash_does("attack", 6, **tap)
    assert "just done that" in table.ash_cannot("attack", **tap)
    table.next_round()
    assert "already ended" in table.ash_cannot("attack", **tap)


def test_dual_wield_is_one_free_attack_without_the_stat():
    table = Arena(sheet(Melee(dual_wield=True, damage=2))).start()
    assert "must attack before" in table.ash_cannot("attack", target=table.ogre, using="offhand")
    assert [table.dealt(6), table.dealt(6)] == [7, 7]
    assert not table.visible("ana").fight.acted
    assert table.dealt(6) == 2
    assert table.visible("ana").fight.acted
    assert "once a turn" in table.ash_cannot("attack", target=table.ogre, using="offhand")


def test_defending_spoils_only_the_first_attack_before_the_next_turn():
    table = Arena(ogre=sheet(skills=("unarmed",))).start()
    table.ash_does("defend")
    table.next_turn()
    assert "misses" in table.ogre_does("attack", 5, target=table.ash)
    assert "hits" in table.ogre_does("attack", 5, target=table.ash)
    table.next_turn()
    table.do("ben", "defend", member=table.bo)
    table.next_round()
    assert not table.marks(table.bo)


def test_hiding_needs_a_still_turn_and_lasts_until_they_move():
    table = Arena().start()
    table.ash_does("move")
    assert "cannot hide" in table.ash_cannot("hide")
    table.next_round()
    table.ash_does("hide")
    assert "cannot move or fight" in table.ash_cannot("attack", target=table.ogre)
    table.next_round()
    assert "misses" in table.ogre_does("attack", 9, target=table.ash)
    assert "passes" in table.ash_does("check", 2, skill="stealth")
    table.ash_does("move", pace="crawl")
    assert not table.marks(table.ash)


def test_fighting_ends_cover_and_disguise():
    table = Arena()
    for name in ("Disguised", "in cover", "damp"):
        table.do("gm", "add_condition", member=table.ash, name=name)
    table.ash_does("defend")
    assert table.marks(table.ash) == ["damp", "defending"]


@pytest.mark.parametrize("paces", [["run"], ["walk", "walk"]])
def test_running_is_easier_to_detect(paces):
    table = Arena().start()
    for pace in paces:
        table.ash_does("move", pace=pace)
    assert "fails" in table.ash_does("check", 7, skill="stealth")
    assert "passes" in table.ash_does("check", 8, skill="stealth")


def test_moves_are_measured():
    table = Arena(sheet(Augment(name="Wings", grants="fly"))).start()
    assert "walk 5 spaces at most" in table.ash_cannot("move", distance=6)
    assert "to swim" in table.ash_cannot("move", travel="swim")
    assert "flies slowly as far as 2" in table.ash_does("move", pace="crawl", travel="fly")
    assert "crawls 3 spaces" in table.ash_does("move", pace="crawl", distance=3)


def test_a_fall_ignores_armor_and_toughness():
    table = Arena(sheet(Armor()))
    assert "unharmed" in table.ash_does("fall", distance=3)
    table.ash_does("fall", distance=5)
    assert table[table.ash].health == 12


def test_riding_is_faster_and_brings_in_the_riding_skills():
    table = Arena(sheet(Vehicle(name="Beetle"), skills=("cavalry", "ride", "unarmed")))
    assert not table.dealt(2, using="thrown")
    table.ash_does("ride", vehicle="beetle")
    assert "rides as far as 7" in table.ash_does("move")
    assert table.dealt(2, using="thrown")
    assert "passes" in table.ash_does("check", 2, skill="gathering")
    assert "fails" in table.ash_does("check", 2, skill="unarmed", difficulty=2), "two skills do not add up"
    table.do("gm", "set_vehicle", member=table.ash, vehicle="Beetle", state="disabled")
    assert "Beetle is disabled" in table.ash_cannot("ride", vehicle="Beetle")
    table.do("gm", "set_vehicle", member=table.ash, vehicle="Beetle", state="ready")
    assert "mounts Beetle" in table.ash_does("ride", vehicle="Beetle")


def test_one_spell_a_turn_and_never_the_last_energy():
    table = Arena(sheet(EMBER, energy=3)).start()
    cast = {"spell": "spell1.1", "target": table.ogre}
    assert "has no 'spell1.2'" in table.ash_cannot("cast", spell="spell1.2", target=table.ogre)
    assert "9 damage" in table.ash_does("cast", 6, **cast)
    assert "once a turn" in table.ash_cannot("cast", **cast)
    table.next_round()
    assert "misses" in table.ash_does("cast", 2, **cast)
    table.next_round()
    assert "last Energy" in table.ash_cannot("cast", **cast)


def test_spells_heal_and_shield_on_a_check():
    table = Arena(sheet(TIDE, BRIAR, level=2))
    table.set(table.bo, health=0)
    assert "fizzles" in table.ash_does("cast", 5, spell="spell1.1", target=table.bo)
    assert "5 health and a barrier" in table.ash_does("cast", 6, spell="spell2.2", target=table.bo)
    assert (table[table.bo].health, table[table.bo].status.barrier) == (5, 2)


def test_an_effect_alone_does_no_damage():
    table = Arena(sheet(Magic(spells=(Spell("Shine", 3, effect="glowing"),))))
    for target in (table.ogre, table.bo):
        table.ash_does("cast", 6, spell="spell1.1", target=target)
        assert table.marks(target) == ["glowing"]
        assert table[target].health == table[target].max_health


def test_potions_mend_or_boost_once_a_turn():
    table = Arena(sheet(Potions())).start()
    table.set(table.bo, health=1)
    assert "for friends" in table.ash_cannot("potion", target=table.ogre)
    table.ash_does("potion", target=table.bo)
    assert (table[table.bo].health, table[table.ash].status.energy) == (4, 3)
    assert "once a turn" in table.ash_cannot("potion", target=table.bo)
    table.next_round()
    table.ash_does("potion", target=table.ash, effect="boost")
    assert ["passes" in table.ash_does("check", 5) for _ in range(2)] == [True, False]


def test_rest_restores_health_and_energy_but_not_armor():
    table = Arena(sheet(Armor())).start()
    table.set(table.ash, health=0, energy=1, armor_lost=1)
    table.set(table.ogre, health=9)
    assert "End the fight" in table.refused("gm", "rest")
    table.do("gm", "end_fight", fight=table.fight.id)
    table.do("gm", "rest")
    ash = table[table.ash]
    assert (ash.health, ash.status.energy, ash.status.armor_lost, table[table.ogre].health) == (18, 4, 1, 9)
