from html.parser import HTMLParser
from random import Random

import pytest
from django.template import engines
from msgspec.structs import replace

from rules.play import casting
from rules.play.forecast import Rehearsal, rehearse
from rules.play.game import Game
from rules.refusal import Refusal
from rules.systems.monbuilder.profile import profile
from rules.systems.monbuilder.schools import BRIAR, EMBER, SCHOOLS, TIDE
from rules.systems.monbuilder.sheet import Armor, Augment, Magic, Melee, Ranged, Shield, Spell
from rules.systems.monbuilder.status import Options, Status
from tests.rules.monbuilder.arena import PET, SYSTEM, Arena, sheet

STRONGER = Augment(name="Arms", grants="strength")
OPTIONS = [
    Options(),
    Options(level=3),
    Options(level=5, stat_points=26, points_a_level=4, slots=8, slots_a_level=2, companion_points=20),
    Options(stat_points=8, slots=2, companion_points=5),
]


def faults(written, options=None, *, budgets=True):
    return " ".join(SYSTEM.faults(SYSTEM.tidy_sheet(written), Status(), options or Options(), budgets=budgets))


def school(**spell):
    return Magic(spells=(Spell("Zap", **spell),))


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        (sheet(strength=6), "must add up to 18; these make 19"),
        (sheet(strength=4), "must add up to 18; these make 17"),
        (sheet(strength=7, speed=3), "Strength can be 6 at most"),
        (sheet(toughness=3, speed=3), "Toughness can be 2 at most"),
        (sheet(level=2, energy=6), "The GM grants levels"),
        (sheet(Melee(), Armor(), skills=("melee", "armor"), companion=PET), "1 slot too many"),
        (sheet(Melee(damage=1, effects=("burnt",))), "can have 1 bonus"),
        (sheet(STRONGER, STRONGER), "Only one augment can change Strength"),
        (sheet(school(range=6, damage=11)), "deal or heal 10 at most"),
        (sheet(school(range=7, damage=1)), "range of 6 at most"),
        (sheet(school(barrier=2)), "level 1 at most"),
        (sheet(Magic()), "needs its first spell"),
        (sheet(companion=replace(PET, size=3)), "add up to 10; these make 11"),
        (sheet(companion=replace(PET, traits=(Melee(), Armor(), Shield()))), "has 2 slots"),
        (sheet(companion=replace(PET, traits=(Melee(damage=2),))), "Companion: Melee weapon can have 1 bonus"),
    ],
)
def test_budgets_bind_players_but_not_the_gm(written, fault):
    assert fault in faults(written)
    assert not faults(written, budgets=False)


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        (sheet(level=6), "Level must be from 1 to 5"),
        (sheet(energy=0), "Energy must be at least 1"),
        (sheet(skills=("juggling",)), "no skill called"),
        (sheet(Melee(dual_wield=True), Ranged(dual_wield=True)), "only once"),
        (sheet(Melee(dual_wield=True), Shield()), "rules out dual wield"),
        (sheet(Melee(damage=2, threat=-1)), "below 0"),
        (sheet(Melee(long=True, in_hold=True)), "work in a hold"),
        (sheet(EMBER, TIDE, BRIAR), "twice at most"),
        (sheet(EMBER, replace(TIDE, name=" ember")), "different school"),
        (sheet(school(range=1, damage=1, healing=1)), "not both"),
        (sheet(school(range=1)), "needs damage, healing"),
        (sheet(school(damage=1)), "range of at least 1"),
        (sheet(Augment()), "needs a name"),
        (sheet(Melee(name="x" * 41)), "40 characters"),
        (sheet(companion=replace(PET, name=" ")), "Companion: It needs a name"),
    ],
)
def test_rules_bind_everyone(written, fault):
    assert fault in faults(written, budgets=False)


def test_budgets_are_options():
    assert not faults(
        sheet(energy=6, skills=("melee", "ranged", "ride", "thrown", "stealth")), Options(stat_points=20, slots=5)
    )


@pytest.mark.parametrize("sample", SCHOOLS.values())
def test_sample_schools_are_legal_and_unlock_a_spell_a_level(sample):
    assert not faults(sheet(sample))
    for level in range(1, 6):
        assert sum(each.deed == "cast" for each in profile(sheet(sample, level=level)).strikes) == level


def test_augments_and_armor_change_stats():
    stats = profile(sheet(STRONGER, Armor(), Augment(name="Tiny", grants="size", lowers=True)))
    assert (stats.strength, stats.speed, stats.size, stats.health) == (6, 4, 2, 16)
    assert profile(sheet(Armor(), skills=("armor",))).speed == 5
    assert profile(sheet(Armor(), speed=1)).speed == 1


@pytest.mark.parametrize("options", OPTIONS)
def test_made_up_characters_are_legal(options):
    random = Random(1)
    ready = [each.sheet for each in SYSTEM.ready_made(options)]
    made = [SYSTEM.random_character(random, options).sheet for _ in range(40)]
    remade = [SYSTEM.random_part(random, each, part, options) for each in made for part in ("stats", "slots")]
    assert len(ready) == 6
    for each in ready + made + remade:
        assert not faults(each, options)
        assert profile(each).strikes[0].skill in each.skills
    assert not faults(SYSTEM.blank_sheet(options), options)
    assert not faults(SYSTEM.random_part(random, SYSTEM.blank_sheet(options), "companion", options), options)


class Submitted(HTMLParser):
    """What a browser would send for some fields."""

    def __init__(self, html):
        super().__init__()
        self.fields = {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields[self.select] = attrs["value"]
        elif tag == "input" and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
            self.fields[attrs["name"]] = attrs.get("value", "on")


def macros(file):
    return engines.all()[0].env.globals["parts"](SYSTEM, file)


def form_for(written, options):
    return Submitted(macros("builder").fields(written, Status(), options, True)).fields


def test_a_printed_sheet_has_its_distances_and_its_companion():
    printed = macros("sheet").summary(sheet(EMBER, STRONGER, companion=PET), Options(), in_full=True)
    for expected in ("<dt>Run</dt><dd>10</dd>", "Cinder Dart", "+1 Strength", "Fig: health 16", "Bite"):
        assert expected in printed


def test_the_builder_shows_a_sheet_that_breaks_every_limit():
    written = sheet(Melee(damage=-4), strength=-9, size=99, level=-3, companion=replace(PET, speed=0))
    assert SYSTEM.read_sheet(form_for(written, Options()), Options()) == replace(written, level=1)


@pytest.mark.parametrize("options", OPTIONS)
def test_the_builder_reads_back_what_it_shows(options):
    random = Random(2)
    for _ in range(15):
        written = SYSTEM.random_character(random, options).sheet
        read = SYSTEM.tidy_sheet(SYSTEM.read_sheet(form_for(written, options), options))
        assert set(read.skills) == set(written.skills)
        assert replace(read, skills=written.skills) == written


def test_the_builder_swaps_schools_and_traits():
    def read(**changes):
        return SYSTEM.read_sheet(form_for(sheet(EMBER), Options()) | changes, Options()).traits

    assert read(**{"trait.0.magic.sample": "Tide"}) == (TIDE,)
    assert read(**{"trait.0.magic.sample": ""}) == (Magic(),)
    assert read(**{"trait.0": "melee"}) == (Melee(),)
    assert read(**{"trait.0": ""}) == ()
    with pytest.raises(Refusal, match="no trait called"):
        read(**{"trait.0": "laser"})


def test_a_granted_level_brings_health_points_and_a_slot():
    table = Arena(sheet(Armor(), companion=PET))
    table.set(table.ash, health=10)
    table.do("gm", "grant_level", member=table.ash, level=2)
    assert (table[table.ash].health, table[table.ash].max_health) == (12, 20)
    assert (table.named("Fig").sheet.level, table.named("Fig").max_health) == (2, 18)
    assert "2 stat points and 3 slots left" in table.page("ana")
    assert "already level 2" in table.refused("gm", "grant_level", member=table.ash, level=2)
    table.write("ana", table.ash, sheet(level=2, strength=7))
    with pytest.raises(Refusal, match="GM grants levels"):
        table.write("ben", table.bo, sheet(level=2, strength=7))


def test_the_party_s_level_reaches_players_newcomers_and_ready_foes():
    table = Arena()
    table.do("gm", "grant_level", level=2)
    table.do("gm", "set_options", options={"level": 3})
    table.do("gm", "surprise_me")
    table.do("gm", "add_foes", tier="boss")
    assert [each.sheet.level for each in table.state.game.cast.values() if not each.leader] == [3, 3, 1, 3, 3]


def test_a_player_can_save_a_sheet_that_the_gm_wrote_over_budget():
    generous = sheet(Melee(damage=3), strength=9, skills=("melee", "ride", "thrown", "stealth"))
    table = Arena(generous)
    table.write("ana", table.ash, replace(generous, speed=4, energy=5))
    with pytest.raises(Refusal, match="Strength can be 6"):
        table.write("ana", table.ash, replace(generous, strength=10, speed=4))


@pytest.mark.parametrize("tier", ["minion", "rival", "boss"])
@pytest.mark.parametrize(("size", "level"), [(1, 1), (4, 1), (3, 3), (5, 5)])
def test_ready_foes_last_three_to_five_rounds(tier, size, level):
    random, options = Random(3), Options(level=level)
    foe = SYSTEM.foe(tier, size, options)
    assert not faults(foe.character.sheet, budgets=False)
    runs = []
    for seed in range(6):
        play = Rehearsal(SYSTEM, Game(options))
        for _ in range(size):
            casting.add_member(play, SYSTEM.random_character(random, options), "player")
        for _ in range(foe.count):
            casting.add_member(play, foe.character, "foe", health=foe.health)
        runs += rehearse(SYSTEM, play.game, seed, seconds=0)
    assert 3 <= sum(run.rounds for run in runs) / len(runs) <= 5
    assert sum(run.won for run in runs) > len(runs) / 2


@pytest.mark.parametrize("written", [sheet(), sheet(Melee(damage=2)), sheet(EMBER), sheet(Ranged())])
def test_a_mightier_foe_hits_harder_and_is_no_tougher(written):
    profiles = [
        profile(SYSTEM.tactics.mightier(written, steps, SYSTEM.options_type())) for steps in SYSTEM.tactics.steps
    ]
    damage = [max(strike.damage for strike in each.strikes) for each in profiles]
    assert damage == sorted(damage) and damage[0] < damage[-1]
    assert {(each.health, each.toughness) for each in profiles} == {(18, 1)}
    assert SYSTEM.tactics.mightier(written, 0, SYSTEM.options_type()) == written


def test_a_weakened_foe_with_no_shot_is_no_slower():
    minion = SYSTEM.foe("minion", 2, SYSTEM.options_type()).character.sheet
    assert SYSTEM.tactics.mightier(minion, -8, SYSTEM.options_type()).speed == minion.speed
