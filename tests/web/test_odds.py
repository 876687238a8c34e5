import re

import pytest

from campaigns.features.maps.commands.scenes import AddMap
from campaigns.table.engine.commands.saved_rolls import SaveRoll
from rules.play.commands.foes import AddFoes, Spot
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("5d10>=8", "count dice of 8 or more"),
        ("/gr 2d6+1>=7 # x", "72% to pass"),
        ("/rr 6 4d6kh3", "3 to 18, average 12.2"),
        ("1d6+@brawn", "5 to 10"),
        ("/r 1000d6", "average 3,500"),
        ("/r 2d6x10", "*10"),
    ],
)
def test_a_roll_is_read_as_it_is_typed(at, text, shown):
    assert shown in at.ana.get(f"{at.table}reading", {"text": text}).text


def test_talk_has_no_reading_and_other_sheets_cannot_be_read(at):
    assert not at.ana.get(f"{at.table}reading", {"text": "and 2d6 to you"}).text.strip()
    assert "5 to 10" not in at.ben.get(f"{at.table}reading", {"text": "1d6+@brawn"}).text


def test_saved_rolls_are_a_seats_own(at):
    at.perform("Ana", SaveRoll("/gr 1d20+@moxie # XYZZY"))
    assert "4 to 23" in at.ana.get(at.table).text
    assert "XYZZY" not in at.ben.get(at.table).text + at.gm.get(at.table).text
    with pytest.raises(Refusal, match="Put a roll in the box"):
        at.perform("Ana", SaveRoll("hello"))


@pytest.mark.parametrize(
    "rolls",
    [
        ["0d6"],
        ["1d20>=11", "2d6"],
        ["1000d6", "d%"],
        ["-4dF", "1d1000000"],
        ["gifted.attack stat=1 combat=2 dexterity=3"],
    ],
)
def test_the_odds_page_draws_whatever_can_be_rolled(at, rolls):
    page = at.stranger.get("/odds", {"roll": rolls}).text
    assert ('class="box chart"' in page, 'class="problem"' in page, len(page) < 200_000) == (True, False, True)


def test_the_forecast_explains_an_empty_table_and_adjusts_only_chosen_foes(at):
    assert "choose some foes" in at.gm.get(f"{at.table}forecast").text
    at.perform("GM", AddFoes("boss"))
    at.perform("GM", AddFoes("rival"))
    boss, rival = at.member("Boss"), at.member("Rival")
    choice = {"danger": "easy", "offered": [boss.id, rival.id], "members[]": [boss.id]}
    assert "to win" in at.gm.post(f"{at.table}forecast", choice).text
    assert (at.member("Boss") != boss, at.member("Rival") == rival) == (True, True)


def test_the_forecast_leaves_out_foes_who_wait_on_a_map_once_there_are_others(at):
    def ticked():
        return re.findall(r'id="fights-(\w+)"[^>]* checked', at.gm.get(f"{at.table}forecast").text)

    at.perform("GM", AddMap())
    at.perform("GM", AddFoes("boss", spot=Spot(at.state.game.atlas.preparing, (1, 1))))
    assert ticked() == [at.member("Boss").id]
    at.perform("GM", AddFoes("rival", 1))
    assert ticked() == [at.member("Rival").id]
