from fractions import Fraction

import pytest

from rules.odds import odds_of
from rules.refusal import Refusal
from rules.systems.monbuilder import distances
from rules.systems.monbuilder.rolls import contest_needs


@pytest.mark.parametrize(
    ("roll", "values", "expected"),
    [
        ("check", {}, {"failure": "1/2", "success": "1/2"}),
        ("check", {"skilled": 1}, {"failure": "1/10", "success": "9/10"}),
        ("check", {"difficulty": 5}, {"failure": "9/10", "success": "1/10"}),
        (
            "attack",
            {"skilled": 1, "difficulty": 5, "threat": 2, "shield": 3},
            {"miss": "1/2", "absorbed": "3/20", "hit": "7/50", "critical": "21/100"},
        ),
        ("attack", {"skilled": 1, "threat": 9}, {"miss": "1/10", "hit": "3/10", "critical": "3/5"}),
        ("attack", {"threat": 5}, {"miss": "1/2", "critical": "1/2"}),
        ("contest", {"own": 5, "other": 3}, {"failure": "3/10", "success": "7/10"}),
        ("contest", {"own": 5, "other": 10}, {"failure": "1"}),
        ("contest", {"own": 10, "other": 5}, {"success": "1"}),
    ],
)
def test_odds_in_order(roll, values, expected):
    chances = odds_of(f"monbuilder.{roll}", values).chances
    assert list(chances.items()) == [(outcome, Fraction(chance)) for outcome, chance in expected.items()]


@pytest.mark.parametrize(
    ("roll", "values"),
    [
        ("check", {"skilled": 2}),
        ("attack", {"shield": 6}),
        ("attack", {"threat": -1}),
        ("contest", {"own": -1, "other": 1}),
    ],
)
def test_odds_refuse_what_the_game_lacks(roll, values):
    with pytest.raises(Refusal):
        odds_of(f"monbuilder.{roll}", values)


@pytest.mark.parametrize(("own", "other", "needs"), [(5, 5, 6), (5, 3, 4), (1, 5, 10), (5, 10, 11)])
def test_what_a_contest_needs(own, other, needs):
    assert contest_needs(own, other) == needs


def test_each_pace():
    expected = {"crawl": 2, "walk": 5, "run": 10, "climb": 2, "jump_up": 1, "jump_across": 2}
    assert {pace: distances.allowance(pace, speed=5, size=3) for pace in expected} == expected


@pytest.mark.parametrize("speed", range(2, 12))
def test_two_crawls_cover_speed(speed):
    assert distances.crawl(speed) + distances.crawl(speed, second=True) == speed


def test_the_slowest_crawl_is_one_space():
    assert distances.crawl(1) == 1


@pytest.mark.parametrize(("spaces", "size", "damage"), [(0, 3, 0), (3, 3, 0), (4, 3, 3), (6, 3, 9), (5, 1, 4)])
def test_falls(spaces, size, damage):
    assert distances.fall_damage(spaces, size) == damage


def test_reach():
    assert distances.melee_reach(long=False, bonuses=0) == 1
    assert distances.melee_reach(long=True, bonuses=2) == 4
    assert (distances.ranged_reach(1), distances.thrown_reach(4)) == (7, 4)
    assert [distances.within(2, spaces) for spaces in (None, 0, 2, 3)] == [True, True, True, False]
