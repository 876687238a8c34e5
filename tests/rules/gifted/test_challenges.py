import re

import msgspec
import pytest

from campaigns.table.view.visibility import lines_for
from rules.systems.gifted.sheet import Sheet
from tests.rules.gifted.cast import SOLDIER
from tests.tabletop import Tabletop


@pytest.mark.parametrize(
    ("strength", "luck", "faces", "terms", "outcome"),
    [
        (2, 7, (5, 6), {"difficulty": "moderate"}, "a success"),
        (2, 7, (5, 6), {"difficulty": "complex"}, "a failure"),
        (2, 11, (4, 5), {"difficulty": "moderate"}, "a failure"),
        (2, 7, (3, 4), {"difficulty": "hard"}, "a lucky success"),
        (7, 7, (1, 1), {"difficulty": "moderate", "bonus": 5}, "a disaster"),
        (1, 20, (10, 10), {"difficulty": 40}, "an astounding success"),
        (2, 11, (5, 6), {"difficulty": "moderate"}, "a success"),
        (2, 7, (5, 6), {"difficulty": "moderate", "penalty": 2}, "a failure"),
        (2, 7, (9, 9), {"difficulty": "virtually impossible"}, "a failure"),
        (2, 7, (9, 9), {"difficulty": "20", "bonus": 1}, "a success"),
    ],
)
def test_outcomes(table, strength, luck, faces, terms, outcome):
    ally = table.add("gm", "Ally", Sheet(strength, luck=luck), side="ally")
    table.do("gm", "ask_challenge", *faces, member=ally, stat="strength", **terms)
    assert table.heard("sam").endswith(f": {outcome}.")


@pytest.mark.parametrize(("difficulty", "outcome"), [("simple", "a success"), ("impossible", "a failure")])
def test_the_foregone_take_no_dice_and_no_waiting(table, ben, difficulty, outcome):
    entry = table.do("gm", "ask_challenge", stat="spirit", difficulty=difficulty)
    assert outcome in table.heard("ben") and not entry.lines[0].throws[0].dice and not table.prompts


def test_a_player_rolls_from_the_sheet(table, ben):
    table.do("ben", "challenge", 5, 6, member=ben, stat="Marksman", level=1)
    assert table.heard("ana") == "Bo tries Marksman (complex 14): a success."
    assert "no stat called" in table.refused("ben", "challenge", member=ben, stat="charm")
    assert "A difficulty is" in table.refused("gm", "ask_challenge", stat="mentality", difficulty="tricky")


@pytest.mark.parametrize("by", ["ben", "gm"])
def test_an_asked_challenge_waits_and_is_answered_once(table, ben, by):
    table.do("gm", "ask_challenge", stat="strength", difficulty="hard")
    assert 'data-chances="34%"' in table.page("ben")
    (prompt,) = table.prompts
    table.do(by, "answer_challenge", 7, 7, prompt=prompt.id)
    assert "a success" in table.heard("ben")
    assert "already been answered" in table.refused(by, "answer_challenge", prompt=prompt.id)


def test_the_sheet_answers_on_the_gms_terms(table, ben):
    table.do("gm", "ask_challenge", stat="strength", difficulty="hard", shown="blind")
    table.do("ben", "challenge", 6, 6, member=ben, stat="strength")
    assert table.heard("ben") == "Bo rolls behind the screen."
    assert "(hard 16): a failure" in table.heard("gm")


def all_that_players_get(faces, seems, *, gm_rolls, **terms):
    """Every page, line and prompt at each step, with the random ids and the clock made alike."""
    table, got = Tabletop("gifted"), []
    ben = table.add("ben", "Bo", SOLDIER)

    def step(by, command, *dice, **fields):
        entry = table.do(by, command, *dice, **fields)
        for seat in ("ben", "ana", "sam"):
            visible = table.visible(seat)
            sent = (lines_for(table.viewer(seat), entry), visible.prompts, visible.cast)
            got.append(table.page(seat) + msgspec.json.encode(sent).decode())
        return entry

    if gm_rolls:
        step("gm", "set_options", options={"gm_rolls_challenges": True})
        step("ben", "challenge", member=ben, stat="strength")
        step("gm", "roll_attempt", *faces, prompt=table.prompts[0].id, **terms)
    else:
        step("gm", "ask_challenge", stat="strength", shown="blind", **terms)
        step("ben", "answer_challenge", *faces, prompt=table.prompts[0].id)
    told = step("gm", "tell_result", prompt=table.prompts[0].id, seems=seems)
    step("gm", "undo", entry=told.id)
    return re.sub(r'[0-9a-f]{16}|data-at="\d+"', "", "".join(got))


@pytest.mark.parametrize("gm_rolls", [False, True])
@pytest.mark.parametrize("seems", ["success", "failure", "nothing"])
def test_a_lie_is_the_truth_byte_for_byte(seems, gm_rolls):
    cases = [
        ((9, 9), {}),
        ((2, 2), {"difficulty": "hard", "penalty": 3}),
        ((1, 1), {"bonus": 4}),
        ((10, 10), {"difficulty": 37}),
        ((3, 4), {}),
        ((), {"difficulty": "simple"}),
        ((), {"difficulty": "impossible"}),
    ]
    (got,) = {all_that_players_get(faces, seems, gm_rolls=gm_rolls, **terms) for faces, terms in cases}
    assert (f"To Bo, Strength looks like a {seems}." in got) == (seems != "nothing")


def test_the_gm_is_reminded_of_a_lie(table, ben):
    table.do("gm", "ask_challenge", 2, 2, stat="acuity", shown="blind", now=True)
    assert not table.heard("ben")
    assert "Success (a lie)" in table.page("gm")
    table.do("gm", "tell_result", prompt=table.prompts[0].id, seems="success")
    assert "falsely" in table.heard("gm") and not table.heard("ana")


def test_where_the_gm_rolls_a_player_only_tries(table, ben):
    table.do("gm", "ask_challenge", stat="spirit")
    table.do("gm", "set_options", 4, 4, options={"gm_rolls_challenges": True})
    table.do("ben", "challenge", member=ben, stat="strength")
    assert "yet to roll" in table.refused("ben", "challenge", member=ben, stat="strength")
    table.do("gm", "ask_challenge", 5, 5, stat="acuity")
    assert [each.kind for each in table.prompts] == ["verdict", "attempt", "verdict"]
    assert "How hard is it?" in table.page("gm")
    assert 'class="die' not in table.page("ben") and not table.visible("ben").prompts


def test_a_foes_challenge_keeps_its_numbers(table, goon):
    table.do("gm", "challenge", 9, 9, member=goon, stat="strength")
    assert table.heard("ana") == "Goon tries Strength: a success."
    assert 'class="die' not in table.page("ana")
