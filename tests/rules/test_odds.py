"""The reference odds were worked out apart from this code, by listing every fall of the dice."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.odds import odds_of
from tests.tabletop import Tabletop

ROLLS, MARGIN = 400, 0.09
REFERENCE = json.loads(Path(__file__).with_name("reference_odds.json").read_text())


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["roll"])
def test_reference_odds(case):
    assert {str(key): str(chance) for key, chance in odds_of(case["roll"], case["args"]).chances.items()} == case[
        "odds"
    ]


def share_of(table, words, *command, **fields):
    return sum(words in table.heard("gm", table.do(*command, **fields)) for _ in range(ROLLS)) / ROLLS


@pytest.mark.parametrize("formula", ["2d6+1>=7", "(4d6kh3)>=13", "(2d6!)>=9", "(3d10>=7f1)>=1", "(2d6ro<3)>=9"])
@settings(max_examples=2)
@given(seed=st.integers())
def test_a_typed_roll_passes_as_often_as_its_odds_say(formula, seed):
    share = share_of(Tabletop(seed=seed), "pass", "ana", "say", text=f"/r {formula}")
    assert abs(share - odds_of(formula, {}).chances["pass"]) < MARGIN


@settings(max_examples=3)
@given(seed=st.integers())
def test_a_challenge_fails_as_often_as_its_odds_say(seed):
    table = Tabletop("gifted", seed)
    table.do("ana", "surprise_me")
    (member,) = table.state.game.cast.values()
    odds = odds_of("gifted.challenge", {"stat": member.sheet.acuity, "difficulty": 14, "luck": member.sheet.luck})
    share = share_of(table, "a failure", "ana", "challenge", member=member.id, stat="acuity", level=1)
    assert abs(share - odds.chances["failure"]) < MARGIN


@settings(max_examples=3)
@given(seed=st.integers())
def test_a_monbuilder_check_fails_as_often_as_its_odds_say(seed):
    table = Tabletop("monbuilder", seed)
    table.do("ana", "claim_ready_made", name="Pip Gale")
    share = share_of(table, "fails", "ana", "check", member=table.named("Pip Gale").id, skill="crafting")
    assert abs(share - odds_of("monbuilder.check", {}).chances["failure"]) < MARGIN
