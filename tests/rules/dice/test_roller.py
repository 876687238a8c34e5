import pickle

import pytest

from rules.dice.notation import parse
from rules.dice.roller import roll
from rules.dice.throw import Die, Throw
from rules.refusal import Refusal
from tests.scripted import ScriptedDice

SHEET = {"dex": 3, "spell attack": 5, "luck": 0, "curse": -2, "größe".casefold(): 2}


def rolled(text, *faces):
    dice = ScriptedDice(*faces)
    outcome = roll(parse(text), dice, SHEET)
    assert dice.faces == [], "some scripted dice were never rolled"
    return outcome


@pytest.mark.parametrize(
    ("spellings", "faces", "total"),
    [
        ("2d6; 2D6; (1+1)d6; 2d(2*3); (5/2)d6; floor(5/2)d6; 2d6[fire]", [3, 4], 7),
        ("d20; 1d20; +d20; --d20", [17], 17),
        ("0d6; 0d6kh1; 0d6!; (@luck)d6; @luck", [], 0),
        ("d%", [100], 100),
        ("4dF; 4df", [1, 2, 3, 3], 1),
        ("d66", [3, 5], 35),
        ("d666", [1, 6, 2], 162),
        ("d(66)", [7], 7),
        ("1d20+-5; 1d20-5; 1d20 − 5; 1d20+@curse-3", [12], 7),
        ("-1d4", [3], -3),
        ("1+2*3; 1+2×3; 10-2-1; 15/2; 7/2*2; 0.5*15; abs(-7); max(1,7,3); min(7,9)", [], 7),
        ("floor(7/2)*2; ceil(5/2)*2; round(5/2)*2; round(-5/2)+8", [], 6),
        ("-1/2", [], -1),
        ("4d6kh3; 4d6k3; 4d6 kh3; 4d6dl1; 4d6d1; 4d6pl1; 4d6dl; 4d6kh@dex; 4D6KH3", [2, 6, 1, 5], 13),
        ("4d6kl3; 4d6dh1; 4d6ph1", [2, 6, 1, 5], 8),
        ("4d6dl1dh1; 4d6kh3dh1; 4d6dh1kh2", [2, 6, 1, 5], 7),
        ("2d6kh5", [2, 6], 8),
        ("2d6dl5; 2d6kh0", [2, 6], 0),
        ("2d20kh; 1d20 adv; d20adv", [4, 15], 15),
        ("2d20kl; 1d20 dis", [4, 15], 4),
        ("1d20+5 adv; 1d20 adv + 5", [4, 15], 20),
        ("1d20+1d4 adv", [4, 15, 2], 17),
        ("2d6!; 2d6x; 2d6e; 2d6e6; 2d6!=6; 2d6!>5; 2d6!!", [6, 6, 1, 5], 18),
        ("1d6!>=5; 1d6!≥5; 1d6e5e6", [5, 6, 4], 15),
        ("1d6xo", [6, 6], 12),
        ("1d6!p", [6, 6, 1], 11),
        ("2d6!!kh1", [6, 2, 5], 8),
        ("2d6!kh1; 2d6kh1!", [6, 2, 5], 6),
        ("2d6!pl1", [6, 2, 5], 11),
        ("1d6ro1; 1d6ro; 1d6ro<3; 1d6ro < 3", [1, 1], 1),
        ("1d6rr1; 1d6r1; 1d6r; 1d6r1r2; 1d6r<>4", [1, 1, 4], 4),
        ("1d6r1!; 1d6!r1", [1, 6, 1, 2], 8),
        ("1dFr=-1", [1, 3], 1),
        ("2d6min2; 2d6mi2", [1, 6], 8),
        ("2d6max5; 2d6ma5", [1, 6], 6),
        ("1d6!!max8", [6, 5], 8),
        ("2d6min3cs>=3; 2d6cs>=3min3", [1, 2], 2),
        ("3d10>=7; 3d10cs>=7; 3d10≥7; 3d10 >= 7; 3d10>6; 3d10<>1; (@dex)d10>=7", [7, 1, 10], 2),
        ("3d10>7; 3d10=7; 3d10cs7; 3d10<=3; 3d10≤@dex; 3d10>=7f1; 3d10>=7 f<2", [7, 1, 10], 1),
        ("3d10>=7+2; 2+3d10cs>=7; 3d10>=7*2", [7, 1, 10], 4),
        ("2dF>=-1", [1, 2], 2),
        ("1d10>=7f1", [1], -1),
        ("2d10!cs>=8; 2d10! >= 8", [10, 8, 3], 2),
        ("2d10!>=8", [10, 8, 3, 2], 23),
        ("3d6kh2>=2", [2, 3, 4], 2),
        ("{1d8,1d6}kh1; (1d8,1d6)kh1; {1d8, 1d6}d1; max(1d8, 1d6)", [2, 5], 5),
        ("{1d8,1d6}", [2, 5], 7),
        ("{1d8!!,1d6!!}kh1", [7, 6, 3], 9),
        ("(1d4)d6", [2, 5, 6], 11),
        ("(1d4)d(1d4)", [1, 3, 3], 3),
        ("1d20+@dex; 1d20+@DEX; 1d20+@{Spell Attack}-@Größe", [10], 13),
        ("(1d20>=15)*2d6", [15, 2, 3], 5),
    ],
)
def test_totals(spellings, faces, total):
    totals = {text: rolled(text, *faces).total for text in spellings.split("; ")}
    assert totals == dict.fromkeys(totals, total)


@pytest.mark.parametrize(
    ("text", "faces", "result", "passed"),
    [
        ("2d6", [4, 4], "8", None),
        ("2d6>=4", [4, 4], "2 successes", None),
        ("2d6>=4", [4, 1], "1 success", None),
        ("2d6>=4+1", [1, 1], "1 success", None),
        ("2d6cs>=4+1d4", [4, 1, 2], "3", None),
        ("2d6+1>=7", [4, 4], "9, pass", True),
        ("(2d6)>=7", [4, 2], "6, fail", False),
        ("1d20>=15", [15], "15, pass", True),
        ("(1d20>15)", [15], "15, fail", False),
        ("1d20 adv >= 15", [3, 16], "16, pass", True),
        ("1d20>1d20", [9, 8], "9, pass", True),
        ("2d6cs>=4>=2", [4, 5], "2 successes, pass", True),
        ("1d6/2>1", [3], "1, pass", True),
    ],
)
def test_results(text, faces, result, passed):
    outcome = rolled(text, *faces)
    assert (outcome.throw.result, outcome.passed) == (result, passed)


def test_a_dropped_die_is_shown_and_counts_for_nothing():
    assert rolled("2d20kh1+2 # stab", 1, 15).throw == Throw(
        label="2d20kh1+2",
        dice=(Die(20, 1, "dropped"), Die(20, 15)),
        result="17",
        working="(2d20, keep the highest 1) + 2: [1 dropped, 15] + 2 = 17",
        total=17,
    )


@pytest.mark.parametrize(
    ("text", "faces", "dice"),
    [
        ("3d6>=5f1", [5, 3, 1], [Die(6, 5, "success"), Die(6, 3, "miss"), Die(6, 1, "failure")]),
        ("1d6ro1", [1, 4], [Die(6, 1, "dropped"), Die(6, 4)]),
        ("1d6!", [6, 2], [Die(6, 6), Die(6, 2, extra=True)]),
        ("1d6!!cs>=8", [6, 2], [Die(6, 6), Die(6, 2, "success", extra=True)]),
        ("2d6!!kl1", [6, 2, 3], [Die(6, 6, "dropped"), Die(6, 2, "dropped", extra=True), Die(6, 3)]),
        ("{2d4,1d6}kh1", [1, 2, 5], [Die(4, 1, "dropped"), Die(4, 2, "dropped"), Die(6, 5)]),
        ("3dF", [1, 2, 3], [Die(3, 1, shown="−"), Die(3, 2, shown="0"), Die(3, 3, shown="+")]),
        ("d66", [2, 5], [Die(66, 25)]),
        ("1d6min3", [1], [Die(6, 1)]),
        ("3d6s", [3, 1, 2], [Die(6, 1), Die(6, 2), Die(6, 3)]),
        ("1d4+3d6sd", [1, 3, 1, 2], [Die(4, 1), Die(6, 3), Die(6, 2), Die(6, 1)]),
    ],
)
def test_every_die_is_shown_with_its_mark(text, faces, dice):
    assert list(rolled(text, *faces).throw.dice) == dice


@pytest.mark.parametrize(
    ("text", "faces", "arithmetic"),
    [
        ("1d6/2", [5], "[5] / 2 = 2.5, rounded down to 2"),
        ("1d6/3", [5], "[5] / 3 = 5/3, rounded down to 1"),
        ("2d6ro1min3", [1, 2, 5], "[1 rerolled to 2 as 3, 5] = 8"),
        ("1d6!p", [6, 4], "[6!, 4 as 3] = 9"),
        ("2d6[fire]+@dex", [1, 2], "[1, 2] fire + 3 = 6"),
        ("1d20>=10+@dex", [9], "[9] = 9, against 10 + 3 = 13"),
    ],
)
def test_the_working_shows_the_arithmetic(text, faces, arithmetic):
    assert rolled(text, *faces).throw.working.split(": ")[1] == arithmetic


@pytest.mark.parametrize(
    ("text", "face", "advice"),
    [
        ("1d20+@str", 1, "no sheet value “str”. There are: @curse, @dex, @grösse, @luck, @{spell attack}."),
        ("6/(1d2-1)", 1, "divides by zero"),
        ("(@curse)d6", 1, "asks for -2 dice"),
        ("1d@luck", 1, "0 sides"),
        ("2d6kh@curse", 1, "cannot keep or drop -2"),
        ("1d6!>@luck", 1, "explode for ever"),
        ("1d6!", 6, "limit is 1,000"),
        ("1d6r1", 1, "limit is 1,000"),
        ("(1d1000)d6", 1000, "limit is 1,000"),
        ("(1d999)d1000+1d1000", 999, "limit is 1,000"),
        ("d1000000*d1000000*d1000000", 1_000_000, "too large"),
        ("1/d1000000/d1000000/d1000000", 1_000_000, "too large"),
    ],
)
def test_what_goes_wrong_in_the_roll_is_refused(text, face, advice):
    formula = parse(text)
    with pytest.raises(Refusal) as refusal:
        roll(formula, lambda sides: face, SHEET)
    assert advice in str(refusal.value)


def test_a_sheet_value_without_a_sheet_is_refused():
    with pytest.raises(Refusal, match="No sheet goes with this roll"):
        roll(parse("@dex"), ScriptedDice())


def test_one_formula_follows_each_sheet():
    formula = parse("(@dice)d6")
    assert [roll(formula, lambda sides: 2, {"dice": dice}).total for dice in (1, 3, 1)] == [2, 6, 2]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1000d1000000", 1000),
        ("1+" * 249 + "1", 250),
        ("-" * 499 + "1", -1),
        ("(" * 20 + "1" + ")d1" * 20, 1),
    ],
)
def test_formulas_at_the_limits_roll(text, total):
    assert roll(parse(text), lambda sides: 1).total == total


def test_a_formula_can_be_sent_to_another_process():
    formula = pickle.loads(pickle.dumps(parse("(@dex)d6kh1+1.5")))
    assert roll(formula, ScriptedDice(1, 5, 2), SHEET).total == 6
