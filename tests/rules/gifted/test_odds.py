import pytest

from rules.odds import odds_of
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("roll", "values", "expected"),
    [
        (
            "gifted.challenge",
            {"stat": 2, "difficulty": 11, "luck": 7},
            "disaster 1/100 failure 29/100 lucky 3/50 success 63/100 astounding 1/100",
        ),
        (
            "gifted.challenge",
            {"stat": 3, "difficulty": 20, "luck": 20},
            "disaster 1/100 failure 93/100 success 1/20 astounding 1/100",
        ),
        (
            "gifted.challenge",
            {"stat": 5, "difficulty": 14, "luck": 11, "bonus": 1},
            "disaster 1/100 failure 27/100 success 71/100 astounding 1/100",
        ),
        (
            "gifted.attack",
            {"stat": 3, "combat": 6, "dexterity": 3},
            "dodge 1/10 miss 13/50 glancing 19/100 hit 11/25 critical 1/100",
        ),
        (
            "gifted.attack",
            {"stat": 1, "combat": 2, "dexterity": 5, "surprise": 1},
            "dodge 3/50 miss 11/50 glancing 17/100 hit 27/50 critical 1/100",
        ),
    ],
)
def test_reference_odds(roll, values, expected):
    assert " ".join(f"{outcome} {chance}" for outcome, chance in odds_of(roll, values).chances.items()) == expected


@pytest.mark.parametrize(
    ("roll", "values"),
    [
        ("gifted.challenge", {"stat": 0, "difficulty": 11, "luck": 7}),
        ("gifted.challenge", {"stat": 2, "difficulty": 11, "luck": 2}),
        ("gifted.attack", {"stat": 8, "combat": 4, "dexterity": 2}),
        ("gifted.attack", {"stat": 2, "combat": 4, "dexterity": 2, "surprise": 2}),
    ],
)
def test_impossible_arguments_are_refused(roll, values):
    with pytest.raises(Refusal, match="must be from"):
        odds_of(roll, values)
