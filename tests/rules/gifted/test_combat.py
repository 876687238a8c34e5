import pytest
from msgspec.structs import replace

from campaigns.table.view.visibility import lines_for
from rules.systems.gifted.rolls import judge_attack
from rules.systems.gifted.sheet import Sheet, Weapon
from tests.rules.gifted.cast import GOON, start


@pytest.fixture
def attack(table, ben, goon):
    """Bo's, on his turn: +4 against 14."""
    start(table, ben, goon)
    return lambda *faces, by="ben", **fields: table.do(by, "attack", *faces, member=ben, target=goon, **fields)


def test_the_worked_margins():
    outcomes = [judge_attack((1, 2), 2, to_beat) for to_beat in (4, 5, 6, 7, 10, 11)]
    assert outcomes == ["hit", "glancing", "glancing", "miss", "miss", "dodge"]
    assert (judge_attack((10, 10), 2, 40), judge_attack((1, 1), 20, 12)) == ("critical", "hit")


@pytest.mark.parametrize(
    ("faces", "armour", "words", "dealt"),
    [
        ((5, 6), 0, "hits", 4),
        ((5, 6), 9, "hits", 1),
        ((5, 5), 0, "glancing", 1),
        ((4, 5), 1, "glancing", 0),
        ((3, 4), 0, "misses", 0),
        ((2, 2), 0, "dodges", 0),
        ((10, 10), 3, "critical", 5),
    ],
)
def test_outcomes_and_damage(table, goon, attack, faces, armour, words, dealt):
    table.set(goon, armour=armour)
    attack(*faces)
    assert words in table.heard("ana") and table[goon].health == 50 - dealt


def test_a_weapon_can_roll_its_damage_and_do_more_on_a_critical(table, ben, goon, attack):
    table.do("gm", "amend_weapon", member=ben, weapon="axe", damage="1d6+1", critical=3, effect="it reels")
    attack(10, 10, 4)
    assert "15 damage, and it reels" in table.heard("ben") and table[goon].health == 35


def test_the_gm_amends_a_blow_before_or_after(table, goon, attack):
    assert "No blow" in table.refused("gm", "amend_damage", member=goon, to=1)
    attack(5, 5, by="gm", bonus=1, damage=70)
    assert table[goon].is_down
    for _ in range(2):
        table.do("gm", "amend_damage", member=goon, to=2)
        assert table[goon].health == 48


def test_ranged_weapons_use_acuity_and_halves_are_at_least_one(table, ben):
    sheet = Sheet(acuity=6, weapons=(Weapon("Bow", reach="ranged"), Weapon("Rock", reach="thrown")))
    archer = table.add("gm", "Archer", sheet, side="foe")
    rolled = [table.do("gm", "attack", 1, 2, member=archer, target=ben, using=each) for each in ("Bow", "Rock")]
    assert [entry.lines[0].throws[0].result for entry in rolled] == ["9", "7"]


def test_initiative_ties_go_to_combat_then_to_a_roll_off(table, ben, goon):
    other = table.add("gm", "Other", GOON, side="foe")
    table.do("gm", "start_fight", 4, 4, 5, 5, 5, 5, 1, 2, 2, 2)
    assert [place.member for place in table.fight.order] == [ben, other, goon]
    assert "Goon rolls" not in table.heard("ben") and not table.prompts


def test_a_turn_has_its_actions_and_no_more(table, ben, goon, attack):
    turn, fields = table.fight.turn_id, {"member": ben, "target": goon}
    attack(3, 4, turn=turn, action=1)
    assert "already been taken" in table.refused("ben", "attack", turn=turn, action=1, **fields)
    assert "Action 2 of 2" in table.page("ben")
    attack(3, 4, by="gm")
    assert table.visible("ben").fight.acted
    assert "no actions left" in table.refused("ben", "attack", **fields)
    table.next_turn(by="ben")
    assert "not Bo’s turn" in table.refused("ben", "attack", **fields)
    attack(3, 4, by="gm", free=True)
    table.next_turn()
    assert "already ended" in table.refused("ben", "attack", turn=turn, action=1, **fields)
    assert "Action 1 of 2" in table.page("ben")


@pytest.mark.parametrize("ruling", [{"free": True}, {"unaware": True}, {"bonus": 1}, {"damage": 0}])
def test_a_player_makes_no_rulings(table, ben, goon, attack, ruling):
    assert "Only the GM" in table.refused("ben", "attack", member=ben, target=goon, **ruling)


def test_impossible_attacks_are_refused(table, ben, goon, attack):
    assert "someone else" in table.refused("ben", "attack", member=ben, target=ben)
    assert "only with: Axe" in table.refused("ben", "attack", member=ben, target=goon, using="Cannon")
    table.set(goon, health=0)
    assert "already down" in table.refused("ben", "attack", member=ben, target=goon)
    assert "is down" in table.refused("gm", "attack", member=goon, target=ben, free=True)


def dodge(table, ben, goon):
    table.do("gm", "attack", 1, 2, member=goon, target=ben, free=True)


def total(entry):
    return int(entry.lines[0].throws[0].result)


def test_a_dodge_helps_only_the_first_attack_of_the_coming_turn(table, ben, goon, attack):
    dodge(table, ben, goon)
    assert total(attack(3, 4)) == 11
    table.next_turn()
    dodge(table, ben, goon)
    table.next_turn()
    table.next_turn("step_back")
    table.next_turn()
    assert "+2 for the dodge" in table.page("ben")
    assert [total(attack(3, 4)), total(attack(3, 4))] == [13, 11]


@pytest.mark.parametrize("leaving", ["end_turn", "skip_turn"])
def test_an_unused_dodge_lapses(table, ben, goon, attack, leaving):
    table.next_turn()
    dodge(table, ben, goon)
    for command in ("end_turn", leaving, "end_turn"):
        table.next_turn(command)
    assert total(attack(3, 4)) == 11


def test_a_surprise_is_one_attack_against_twelve_before_initiative(table, ben, goon):
    table.do("gm", "add_condition", member=goon, name="Unaware")
    table.do("ben", "attack", 4, 5, 9, 9, 2, 2, member=ben, target=goon)
    assert table.heard("ben").startswith("Surprise! Bo hits Goon with Axe: 4 damage. A fight begins.")
    assert "Action 1 of 2" in table.page("ben")
    table.do("ben", "attack", 4, 5, member=ben, target=goon)
    assert "glancing" in table.heard("ben")


@pytest.mark.parametrize(("unaware", "faces", "health"), [(True, (4, 5, 9, 9, 2, 2), 46), (False, (9, 9, 2, 2), 50)])
def test_otherwise_the_gm_is_asked_whether_it_is_a_surprise(table, ben, goon, unaware, faces, health):
    for _ in range(2):
        table.do("ben", "attack", member=ben, target=goon)
    (prompt,) = table.prompts
    assert "Is Goon aware" in table.page("gm") and not table.visible("ben").prompts
    table.do("gm", "rule_on_ambush", *faces, prompt=prompt.id, unaware=unaware)
    assert (table[goon].health, table.whose_turn, table.prompts) == (health, "Bo", [])


def test_a_surprise_that_fells_the_only_foe_in_sight_starts_no_fight(table, ben, goon):
    table.add("gm", "Lurker", GOON, side="foe", hidden=True)
    table.set(goon, health=1)
    table.do("gm", "attack", 9, 9, member=ben, target=goon, unaware=True)
    assert table.fight is None


def test_attack_dice_are_an_option_and_never_show_a_foes_numbers(table, ben, goon, attack):
    def workings(entry):
        return [throw.working for line in lines_for(table.viewer("ben"), entry) for throw in line.throws]

    assert 'data-chances="+4"' in table.page("ben")
    assert workings(attack(5, 6)) == ["The dice are behind the GM’s screen."]
    table.do("gm", "set_options", options={"attack_dice_shown": True})
    assert workings(attack(5, 6)) == ["5 + 6 + 1 (half Strength) + 3 (half Combat) = 15."]
    assert workings(table.do("gm", "attack", 5, 6, member=goon, target=ben, free=True)) == ["5 + 6 = 11."]


@pytest.mark.parametrize("dice_shown", [False, True])
def test_a_hidden_attacker_stays_hidden(table, ben, dice_shown):
    table.do("gm", "set_options", options={"attack_dice_shown": dice_shown})
    lurker = table.add("gm", "XYZZY", replace(GOON, weapons=(Weapon("XYZZY fangs"),)), side="foe", hidden=True)
    table.do("gm", "attack", 9, 9, 2, 2, 9, 9, member=lurker, target=ben, unaware=True)
    assert "Something unseen hits Bo with something: 4 damage" in table.heard("ben")
    table.do("gm", "challenge", member=lurker, stat="spirit")
    assert table.refused("ben", "attack", member=ben, target=lurker) == table.refused(
        "ben", "attack", member=ben, target="nobody"
    )
    for seat in ("ben", "ana", "sam"):
        assert "XYZZY" not in table.page(seat) and lurker not in table.page(seat)
