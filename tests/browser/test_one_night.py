"""The promise: from an empty install to a shared recap, by what the screens offer and nothing else."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DESK, SEEDED, Screens
from tests.server import Server


@pytest.fixture
def new_install(browser, tmp_path):
    server = Server(tmp_path / "data", SEEDED, from_nothing=True)
    screens = Screens(browser, server, with_motion=True)
    yield screens
    screens.close()
    server.kill()
    assert (screens.faults, server.tracebacks()) == ([], "")


def answer_what_is_asked(gm, players):
    for player in players:
        name = player.page.locator("#vitals strong").inner_text()
        while gm.page.locator("#call .prompt").filter(has_text=f"for {name}").count():
            waiting = gm.page.locator("#call .prompt").count()
            player.page.locator("#call .prompt button.roll").first.click()
            expect(gm.page.locator("#call .prompt")).to_have_count(waiting - 1)


def fight_a_round(gm, players):
    gm.button("Start this fight").click()
    expect(gm.button("End fight")).to_be_visible()
    answer_what_is_asked(gm, players)
    while "Round 1" in gm.page.locator("#banner").inner_text():
        turn = gm.page.locator("#banner").get_attribute("data-turn")
        for player in players:
            expect(player.page.locator("#banner")).to_have_attribute("data-turn", turn)
        if acting := next((player for player in players if player.button("Attack", "#call").count()), None):
            acting.shot("fighting")
            acting.tap("Attack", "#call")
            expect(gm.page.locator(".entry").last).to_have_id(acting.page.locator(".entry").last.get_attribute("id"))
        if gm.page.locator("#banner").get_attribute("data-turn") == turn:
            gm.tap("Next turn")
    gm.shot("fight")
    gm.tap("End fight")


def test_a_night_from_nothing_to_a_shared_recap(new_install):
    gm = new_install.open(new_install.server.host_link, DESK)
    gm.page.get_by_label("Campaign name").fill("First Night")
    gm.tap("Open the table")
    players = [new_install.join(gm.live(), name, scheme) for name, scheme in (("Ana", "dark"), ("Ben", "light"))]
    for player in players:
        player.tap("Surprise me")
    gm.shot("start")
    gm.tap("Make me a night")
    # Some nights have no fight, and this one has.
    gm.page.get_by_text("Use a seed").click()
    gm.page.get_by_label("Seed").fill("804404")
    gm.button("Make it").click()
    gm.page.wait_for_url("**/night/")
    gm.shot("plan")
    gm.button("Begin the night").click()
    gm.live()

    clues = []
    while True:
        players[0].sees(gm.page.locator("#scene h2").inner_text(), "#scene")
        if gm.button("Ask for it").count():
            gm.tap("Ask for it")
            is_for_everyone = "One pass is enough" in gm.page.locator("#log .entry").last.inner_text()
            answer_what_is_asked(gm, players)
            if is_for_everyone:
                expect(gm.page.locator("#log .kind-ask").last).to_have_text(re.compile("party succeeds|nobody passed"))
                gm.shot("verdict")
        if gm.button("Reveal", "#night-guide").count():
            gm.tap("Reveal", "#night-guide")
            clues.append(gm.page.locator("#log .kind-clue").last.inner_text())
        gm.shot("scene")
        if gm.button("Start this fight").count():
            fight_a_round(gm, players)
        if not gm.button("Next scene").count():
            break
        gm.tap("Next scene")

    # A check that cannot pass has no luck in it, and some characters meet only those.
    for rolled, player in enumerate(players, 1):
        player.say(f"/roll {rolled}d12")
        gm.sees(f"{rolled}d12", "#log")
    gm.tap("the ending")
    gm.tap("Show this ending")
    gm.tap("End the night")
    expect(gm.button("Share with the table", "dialog")).to_be_visible()
    gm.shot("recap")
    gm.tap("Share with the table", "dialog")
    for player in players:
        for words in ("Clue:", "Luck", "Ana", "Ben"):
            player.sees(words, "dialog")
        expect(player.page.locator("dialog")).not_to_contain_text("Behind the screen")
        player.shot("shared-recap")
    assert len(clues) >= 2
    assert "fight" in gm.looked_at
