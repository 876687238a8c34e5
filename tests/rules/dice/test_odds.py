from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.dice.chances import every_fall
from rules.dice.notation import parse
from rules.dice.odds import formula_odds, is_quick
from rules.dice.roller import roll
from rules.refusal import Refusal

SHEET = {"dex": 2}


def odds(text):
    return formula_odds(parse(text), SHEET)


def enumerated(text, most_dice=None):
    """What the roller gives over every fall of the dice. Falls of more than `most_dice` come out as None."""

    class TooLong(Exception):
        pass

    def outcome(dice):
        sizes = []

        def counted(sides):
            sizes.append(sides)
            if most_dice and len(sizes) > most_dice:
                raise TooLong
            return dice(sides)

        try:
            rolled = roll(parse(text), counted, SHEET)
        except TooLong:
            return None
        return {None: rolled.total, True: "pass", False: "fail"}[rolled.passed]

    return every_fall(outcome)


def joined(*choices):
    return st.tuples(*(st.sampled_from(one) if isinstance(one, list) else one for one in choices)).map("".join)


POOLS = joined(
    ["0d3", "d4", "2d3", "3d2", "2dF", "(d2)d2", "2d(d2+1)", "(@dex)d2"],
    ["", "", "ro1", "ro>1", "xo", "xo<2"],
    ["", "", "min2", "max2"],
    ["", "kh1", "kl2", "dl1", "dh1", "dl1dh1", "dh1kh1"],
    ["", "", "cs>=2", "cs>=3f1"],
)
SMALL = st.sampled_from(["d2", "d3", "2", "@dex", "d2/2"])
FORMULAS = st.one_of(
    POOLS,
    joined(["(", "-(", "abs(1-"], POOLS, [")+", ")-", ")*", ")/", ")>=", ")<>"], SMALL),
    joined(["min(", "max(", "round(1/2+", "ceil(1/3*"], SMALL, [")", ",d3)"]),
    joined(["{"], POOLS, [","], SMALL, [",", ",-"], SMALL, ["}", "}kh1", "}kl2", "}dl1", "}dh1kh1"]),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(FORMULAS)
def test_exact_odds_match_every_fall_of_the_roller(text):
    try:
        parse(text)
    except Refusal:
        assume(False)
    assert (odds(text).chances, odds(text).note) == (enumerated(text), "")


@pytest.mark.parametrize("text", ["4d6kh3", "5d4dl1dh2", "d66", "2d3ro1xo", "2d3ro1xokh2", "(d20>=15)*2d4"])
def test_larger_formulas_match_too(text):
    assert odds(text).chances == enumerated(text)


@pytest.mark.parametrize(
    "text",
    [
        "2d3!",
        "2d3!!kh1",
        "2d3!kh2",
        "2d3!dl1",
        "2d3!p",
        "2d3!pmin1kl1",
        "2d3!cs>=2",
        "d3!!max5",
        "d3r1",
        "d4r1!",
    ],
)
def test_endless_dice_agree_with_the_falls_that_end_early(text):
    early = enumerated(text, most_dice=8)
    unseen, cut = early.pop(None), Fraction(1, 1_000_000)
    chances = odds(text).chances
    assert sum(chances.values()) == 1
    for total in {*early, *chances}:
        assert -cut <= chances.get(total, 0) - early.get(total, 0) <= unseen + cut


@pytest.mark.parametrize(
    ("text", "outcome", "chance"),
    [
        ("4d6kh3", 18, Fraction(7, 432)),
        ("2d20kl1", 1, Fraction(39, 400)),
        ("2d6ro<3", 12, Fraction(4, 81)),
        ("3d10>=7f1", -3, Fraction(1, 1000)),
        ("2d6+1>=7", "pass", Fraction(13, 18)),
        ("2d6r1", 12, Fraction(1, 25)),
        ("1d6!", 8, Fraction(1, 36)),
        ("1000d6", 1001, Fraction(1000, 6**1000)),
        ("1000d6kh1", 1, Fraction(1, 6**1000)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_known_chances(text, outcome, chance):
    assert odds(text).chances[outcome] == chance


def test_totals_ascend_and_impossible_outcomes_are_left_out():
    assert list(odds("-2*d3").chances) == [-6, -4, -2]
    assert odds("1d6>=1").chances == {"pass": 1}


def test_only_endless_explosions_are_cut_off():
    assert odds("1d6!").note.startswith("Cut off")
    assert [odds(text).note for text in ("1d6xo", "1d6r1", "0d6!")] == ["", "", ""]


def test_a_formula_too_large_is_estimated_the_same_way_each_time():
    estimate = odds("d1000000>250000")
    assert estimate.note.startswith("Estimated from")
    assert abs(estimate.chances["pass"] - Fraction(3, 4)) < 0.02
    assert estimate == odds("d1000000>250000")


def test_an_estimate_says_when_rolls_ran_out_of_dice():
    assert "went past the limit of 1,000 dice" in odds("(d2*600)d1").note


@pytest.mark.parametrize(
    ("text", "advice"),
    [("6/(d2-1)", "divides by zero"), ("@str", "no sheet value"), ("999d6r1", "too many dice")],
)
def test_odds_are_refused_as_the_roll_would_be(text, advice):
    with pytest.raises(Refusal, match=advice):
        odds(text)


@pytest.mark.parametrize("text", ["1d20+@dex adv >= 15", "4d6kh3", "8d6+2d8+5", "10d10!cs>=8", "1d20+@str"])
def test_everyday_formulas_are_quick(text):
    assert is_quick(parse(text), SHEET)


@pytest.mark.parametrize("text", ["1000d6", "d1000000", "d300*d300", "100d20kh50", "(d100)d(d100)", "999d6r1"])
def test_large_formulas_are_not(text):
    assert not is_quick(parse(text))
