"""The reference odds were worked out apart from this code, by listing every fall of the dice."""

import json
from pathlib import Path

import pytest

from rules.odds import odds_of

REFERENCE = json.loads(Path(__file__).with_name("reference_odds.json").read_text())


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["roll"])
def test_reference_odds(case):
    assert {str(key): str(chance) for key, chance in odds_of(case["roll"], case["args"]).chances.items()} == case[
        "odds"
    ]
