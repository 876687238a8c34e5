"""People who are not at the table together must find out what happened, and what is wanted of them."""

import re

from msgspec.structs import replace

from campaigns import seating
from campaigns.table.engine.commands.campaign import SetScene
from rules.play.commands.fight import StartFight
from tests.features.recaps.evening import Evening
from tests.web.visitors import browser


def mark_of(client, address):
    return re.search(r'data-read="(\w*)"', client.get(address).text)[1]


def test_the_place_in_the_log_follows_the_seat_to_another_device(at):
    entry = Evening(at).do("gm", "say", text="Hello")
    assert at.ana.post(f"{at.table}log/read/{entry}").status_code == 204
    tablet = browser()
    tablet.get(seating.seat_link(at.id, at.seat("Ana")))
    assert [mark_of(each, at.table) for each in (tablet, at.ana, at.ben)] == [entry, entry, ""]
    assert "data-read" not in at.gm.get(f"{at.table}?as={at.seat('Ana').id}").text
    assert at.ana.post(f"{at.table}log/read/nothing").status_code == 404


def test_a_scene_can_still_be_read_when_play_has_moved_on(at):
    at.perform("GM", SetScene("The quay", "Gulls, and a smell of tar."))
    at.perform("GM", SetScene("The deck"))
    assert "a smell of tar" in at.ana.get(at.table).text


def test_the_gm_is_wanted_to_end_a_fight_that_is_won(at):
    at.perform("GM", StartFight((at.mika,)))
    assert "waiting for you" in at.gm.get("/").text


def test_home_says_who_is_wanted(at):
    def wanted():
        return ["waiting for you" in each.get("/").text for each in (at.gm, at.ana, at.ben)]

    assert wanted() == [False, False, False]
    asking = at.state.system.suggested_check("notice", "ordinary", at.state.game.options)[1]
    at.perform("GM", replace(asking, member=at.mika))
    assert wanted() == [False, True, False]
