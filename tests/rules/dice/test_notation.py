import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.notation import is_bare_formula, parse
from rules.dice.reading import read_aloud
from rules.dice.roller import roll
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "source", "label", "is_unmarked"),
    [
        (" 1d20 + 5 ", "1d20 + 5", "", False),
        ("1d20+5 # sneak 2d6", "1d20+5", "sneak 2d6", False),
        ("2d6[fire #2] + @{Spell Attack}", "2d6[fire #2] + @{Spell Attack}", "", False),
        ("floor (1d6 / 2)", "floor (1d6 / 2)", "", False),
        ("4d6 kh3 strength", "4d6 kh3", "strength", True),
        ("1d20 dagger", "1d20", "dagger", True),
        ("1d20 keep something", "1d20", "keep something", True),
        ("1d20 rose", "1d20", "rose", True),
        ("1d20 x-ray", "1d20", "x-ray", True),
        ("1d20 max damage", "1d20", "max damage", True),
        ("1d20 2nd try with a d4", "1d20", "2nd try with a d4", True),
        ("d% **luck**", "d%", "**luck**", True),
    ],
)
def test_labels(text, source, label, is_unmarked):
    formula = parse(text)
    assert (formula.source, formula.label, formula.has_unmarked_label) == (source, label, is_unmarked)


@pytest.mark.parametrize("text", ["d20", " 2d6 + 1", "1d20 # dagger", "-1d4", "max(d6, 2)", "4dF", "0d6"])
def test_a_formula_with_a_die_rolls_in_chat(text):
    assert is_bare_formula(text)


@pytest.mark.parametrize("text", ["", "hello", "do it", "2+2", "5 # d6", "1d20 dagger", "roll d20", "d1!", "2d"])
def test_anything_else_is_talk(text):
    assert not is_bare_formula(text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "nothing to roll"),
        ("2d6>=7", "write (2d6)>=7"),
        ("4d6kh3>=15", "write (4d6kh3)>=15"),
        ("2d6>1d8", "write (2d6)>1d8"),
        ("2d6x10", "write 2d6*10"),
        ("2d6 x 10", "write 2d6 * 10"),
        ("(2d6)x2", "write *2"),
        ("1d6!7", "a face that the die lacks"),
        ("d1!", "explode for ever"),
        ("1d1000000!<1000001", "explode for ever"),
        ("1d2r1!", "explode for ever"),
        ("1d6r<4r>3", "reroll for ever"),
        ("d66r>10", "reroll for ever"),
        ("d0", "at least one"),
        ("1d6/(2-2)", "divides by zero"),
        ("15//2", "At “15▸//2”: There is no “//”"),
        ("1d100 % 10", "no remainder"),
        ("1 != 2", "write <>"),
        ("1d20=>5", "write >="),
        ("2d6fire", "write 2d6 # fire"),
        ("1d20+dex", "write @dex"),
        ("sqrt(4)", "no function “sqrt”"),
        ("floor(1, 2)", "takes one number"),
        ("max(2d6)", "chooses among several"),
        ("4d6 drop lowest", "Write that as 4d6dl1."),
        ("4d6 Keep the 3 highest", "Write that as 4d6kh3."),
        ("1d20 d4", "At “1d20 ▸d4”: Nothing joins “d4” to the formula. Write 1d20 + d4"),
        ("1d20 5", "Write 1d20 + 5"),
        ("4d6 kh 3", "Write 4d6 kh3"),
        ("2d6 min 2", "Write 2d6 min2"),
        ("2d", "number of sides"),
        ("1d6min", "needs a number"),
        ("1d20+", "At “1d20+▸”: A number or a die belongs here"),
        ("{1d8,1d6)", "Close it with “}”"),
        ("1d20)", "closes nothing"),
        ("2d6[fire", "never closed"),
        ("1d6,1d8", "goes in braces"),
        ("1.5d6", "whole numbers"),
        ("3d6>=3.5", "whole number"),
        ("2d6 adv", "write {2d6, 2d6}kh1"),
        ("1d20 adv dis", "do not go together"),
        ("4d6kh1kl1", "do not go together"),
        ("1d6ro1rr2", "do not go together"),
        ("1d6min5max2", "minimum above its maximum"),
        ("4d6k>3", "by rank"),
        ("4d6p1", "pl1 for the lowest"),
        ("5d10f1", "5d10cs>=7f1"),
        ("{4d6}kh3", "4d6kh3"),
        ("1d20+5r1", "straight after dice"),
        ("(1d8,1d6)d1", "write dl1"),
        ("4d6kh(1d4)", "not dice"),
        ("1<1d6<5", "one comparison"),
        ("1+" * 250 + "1", "limit is 500 characters"),
        ("(" * 21 + "1" + ")" * 21, "limit is 20"),
        ("1001d6", "limit is 1,000"),
        ("600d6+600d6", "limit is 1,000"),
        ("d1000001", "limit is 1,000,000"),
        ("9" * 16, "limit is 15 digits"),
        ("999999999*999999999", "too large"),
    ],
)
def test_a_refusal_offers_the_fix(text, advice):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("5d10>=8", "5d10, count dice of 8 or more"),
        ("5d10>8", "5d10, count dice of more than 8 (> leaves out 8; >= includes it)"),
        ("5d10>=7f1+2", "(5d10, count dice of 7 or more, subtract dice of 1) + 2"),
        ("5d10!>=8", "5d10, explode on 8 or more"),
        (
            "4d6kh3min2!ro",
            "4d6, reroll the lowest face once, explode on the top face, each die at least 2, keep the highest 3",
        ),
        ("2d6+@dex>=7", "2d6 + dex, pass on a total of 7 or more"),
        ("1d20 dis # stealth", "2d20, keep the lowest 1"),
        ("{d8,d6}kh1", "{1d8, 1d6}, keep the highest 1"),
        ("d66", "1d66 (d6s read as digits)"),
        ("(d20>=15)*2d6[fire]", "(1 if 1d20 is 15 or more, else 0) × 2d6 [fire]"),
    ],
)
def test_readings(text, reading):
    assert read_aloud(parse(text)) == reading


PIECES = [
    *"0126(){}[],+-*/<>=!#@%. dfkrxesıſ²",
    *["2d6", "d20", "3dF", "d66", ">=", "kh", "dl", "ro", "cs", "!!", "!p", "min", "floor(", " adv", "@a"],
]


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.sampled_from(["", "2d6", "d20", "{d4,2}"]), st.lists(st.sampled_from(PIECES), max_size=6))
def test_any_text_is_rolled_or_refused(start, pieces):
    try:
        outcome = roll(parse(start + "".join(pieces)), lambda sides: (sides + 1) // 2, {"a": 2})
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert outcome.throw.result.startswith(str(outcome.total))
