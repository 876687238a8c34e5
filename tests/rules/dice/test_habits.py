"""Formulas as people type them: with words, and with the habits of other tabletops."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.brief import quick_odds
from rules.dice.notation import is_bare_formula, parse
from rules.dice.reading import read_aloud
from rules.dice.roller import roll
from rules.refusal import Refusal


def refusal_of(text):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    return str(refusal.value)


def total(text, faces):
    left = list(faces)
    rolled = roll(parse(text), lambda sides: left.pop(0))
    assert not left
    return rolled.total


@pytest.mark.parametrize(
    ("text", "faces", "expected", "label"),
    [
        ("1d20+5 advantage", [3, 15], 20, ""),
        ("1d20+5 with disadvantage", [3, 15], 8, ""),
        ("1d20+5, Advantage!", [3, 15], 20, ""),
        ("1d20+5 (advantage)", [3, 15], 20, ""),
        ("1d20 stealth w/ adv +5", [3, 15], 20, "stealth"),
        ("1d20+5 at disadvantage to hit", [3, 15], 8, "to hit"),
        ("1d8 slashing + 2d6 fire", [8, 1, 2], 11, ""),
        ("1d20 stealth +5", [10], 15, "stealth"),
        ("1d20 to hit: -1", [10], 9, "to hit"),
        ("1d20 stealth+5 # past Ana +1", [10], 15, "past Ana +1"),
        ("1d20 plus 5 minus 1d4 bane", [10, 2], 13, "bane"),
        ("(1d8 slashing + 2) * 2", [3], 10, "slashing"),
        ("{1d8 trait, 1d6 wild die}kh1", [3, 5], 5, ""),
        ("4d6 strength kh3", [1, 2, 3, 4], 9, "strength"),
        ("1W20", [17], 17, ""),
        ("2w6+3 Schaden", [1, 2], 6, "Schaden"),
        ("4d6-L", [4, 1, 3, 2], 9, ""),
        ("4d6 - h + 1", [4, 1, 3, 2], 7, ""),
        ("1d6!=6", [6, 2], 8, ""),
        ("1d10cs>=7", [8], 1, ""),
        ("{1d20,1d20}kh1>=15", [3, 15], 15, ""),
    ],
)
def test_every_part_of_a_formula_is_rolled(text, faces, expected, label):
    formula = parse(text)
    assert (total(text, faces), formula.label) == (expected, label)
    assert read_aloud(parse(formula.source)) == read_aloud(formula)


def test_several_runs_of_words_each_label_their_own_term():
    assert read_aloud(parse("1d8 slashing + 2d6 fire")) == "1d8 [slashing] + 2d6 [fire]"


@pytest.mark.parametrize(
    "words",
    [
        "no advantage",
        "press the advantage",
        "goblin 2",
        "rooms 2-3",
        "sneak - quietly",
        "I lost a d4",
        "pluſ 5",
        "(at last)",
    ],
)
def test_words_that_are_only_words(words):
    formula = parse(f"1d20 {words}")
    assert (formula.source, formula.label) == ("1d20", words)


def test_advantage_is_a_word_in_a_game_without_a_d20():
    assert parse("4dF create advantage").label == "create advantage"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("2d6 and 1d4", "Write 2d6 + 1d4"),
        ("1d20 plus a d4", "Write 1d20 + d4"),
        ("1d8 slashing, 2d6 fire", "Write 1d8 + 2d6"),
        ("1d20 stealth-1", "write 1d20 -1. If not, write 1d20 # stealth-1."),
        ("1d20 perception (+5)", "write 1d20 +5. If not, write 1d20 # perception (+5)."),
        ("1d20 (stealth +5)", "write 1d20 +5. If not"),
        ("2d6 fire x2", "write 2d6 *2. If not"),
        ("4d6 strength drop lowest", "Write that as 4d6dl1."),
        ("2d6 with advantage", "write {2d6, 2d6}kh1"),
        ("1d20cf<2", "leave Roll20's cf out"),
    ],
)
def test_words_never_hide_a_part_of_the_formula(text, advice):
    assert advice in refusal_of(text)


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("{1d20,1d20}>=15", [([16, 3], 1), ([16, 3], 19)]),
        ("{2d6,2d6}>=7", [([3, 4, 1, 1], 1), ([3, 4, 1, 1], 9)]),
        ("{4d6}>=5", [([5, 6, 1, 1], 2), ([5, 6, 1, 1], 13)]),
        ("2d20kh1cs20", [([20, 4], 20), ([20, 4], 20)]),
        ("3d6kh2dl1", [([1, 4, 6], 10), ([1, 4, 6], 6)]),
        ("{d4,d6,d8}kl2dh1", [([1, 4, 6], 5), ([1, 4, 6], 1)]),
        ("1d6r!=1", [([5, 1], 1), ([1, 5], 5)]),
        ("1d20!=1", [([1, 7], 8), ([7], 7)]),
    ],
)
def test_a_spelling_with_two_meanings_is_refused_with_a_working_spelling_of_each(text, meanings):
    offered = re.findall(r"write (\S+)\.", refusal_of(text))
    assert [total(spelling, faces) for spelling, (faces, _) in zip(offered, meanings, strict=True)] == [
        expected for _, expected in meanings
    ]


def test_which_of_these_roll_by_themselves_in_chat():
    assert all(map(is_bare_formula, ["1W20", "4d6-L", "1d20+5 advantage"]))
    assert not any(map(is_bare_formula, ["w8", "1d8 slashing + 2d6 fire", "d20 is my favourite +1"]))


def test_a_saved_formula_that_is_refused_only_lacks_its_odds():
    assert quick_odds("3d6kh2dl1", {}) is None


WORDS = st.lists(st.sampled_from(["fire", "to", "hit", "Ana's", "two-handed", "(sneak)", "скрытно", "🗡"]), max_size=3)
TERMS = st.sampled_from(["1d20", "2d6", "5", "4d6kh3", "(1d4+1)", "1W8"])


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.tuples(st.sampled_from("+-*"), TERMS, WORDS), min_size=1, max_size=4))
def test_words_between_terms_never_change_the_result(steps):
    plain = "1d12" + "".join(f" {operator} {term}" for operator, term, _ in steps)
    wordy = "1d12" + "".join(f" {operator} {term} {' '.join(words)}" for operator, term, words in steps)
    assert roll(parse(wordy), lambda sides: sides - 1).total == roll(parse(plain), lambda sides: sides - 1).total


PIECES = [
    *"(){}[]#,+-/x5 ",
    "d4",
    "adv",
    "with ",
    "advantage",
    "plus ",
    "fire",
    "-L",
    "kh1",
    "dl1",
    "cs",
    "!=",
    "W6",
    ">=",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.sampled_from(["1d20 ", "3d6", "(2d6 a ", "{d4,d6}"]), st.lists(st.sampled_from(PIECES), max_size=7))
def test_any_mix_is_refused_or_has_a_source_that_reads_the_same(start, pieces):
    try:
        formula = parse(start + "".join(pieces))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert read_aloud(parse(formula.source)) == read_aloud(formula)


def test_the_two_meanings_of_cs_on_an_attack_die():
    plain, counted = re.findall(r"write (\S+)\.", refusal_of("1d20cs>19+5"))
    assert (total(f"{plain}+5", [20]), total(f"{counted}+5", [20])) == (25, 6)
