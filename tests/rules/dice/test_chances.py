from fractions import Fraction
from operator import add

import pytest

from rules.dice.chances import combine, every_fall, percent


def test_every_fall_weighs_each_face_alike():
    assert every_fall(lambda dice: dice(6) >= 5) == {True: Fraction(1, 3), False: Fraction(2, 3)}


def test_every_fall_follows_dice_that_depend_on_earlier_ones():
    def second_chance(dice):
        return "first" if dice(2) == 2 else "second" if dice(3) == 3 else "neither"

    expected = {"first": Fraction(1, 2), "second": Fraction(1, 6), "neither": Fraction(1, 3)}
    assert every_fall(second_chance) == expected


def test_a_rule_without_dice_is_certain():
    assert every_fall(lambda dice: 0) == {0: 1}


def test_combining_two_rolls_matches_rolling_them_together():
    d4, d6 = every_fall(lambda dice: dice(4)), every_fall(lambda dice: dice(6))
    assert combine(add, d4, d6) == every_fall(lambda dice: dice(4) + dice(6))


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 1000), "<1%"),
        (Fraction(1, 200), "1%"),
        (Fraction(1, 8), "13%"),
        (0.5, "50%"),
        (Fraction(999, 1000), ">99%"),
        (Fraction(1), "100%"),
    ],
)
def test_percent_never_rounds_to_a_false_certainty(chance, shown):
    assert percent(chance) == shown
