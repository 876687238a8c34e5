"""Every address at a table, as each kind of visitor."""

import pytest
from django.urls import reverse

from campaigns.table.commands.chat import Say
from campaigns.urls import at_a_table
from rules.play.commands.characters import WriteGmNotes
from rules.play.commands.foes import AddFoes
from tests.web.visitors import browser

SEATED = {"gm", "ana", "ben", "sam"}
# The seat and cast member in each address are Ana's.
ADMITS = {
    "table": SEATED,
    "page-name": SEATED,
    "log": SEATED,
    "older-entries": SEATED,
    "member": SEATED,
    "reading": SEATED,
    "forecast": {"gm"},
    "invite": {"gm"},
    "seat": {"gm", "ana"},
    "switch-seat": {"ana"},
    "seat-link": set(),
    "build": {"gm", "ana", "ben"},
    "choose-kept": {"gm", "ana", "ben"},
    "member-actions": {"gm", "ana"},
    "edit-member": {"gm", "ana"},
    "print-member": {"gm", "ana"},
    "keep-member": {"gm", "ana"},
}


def test_every_address_admits_exactly_whom_it_should_and_keeps_secrets(at):
    at.perform("GM", WriteGmNotes(at.mika, "XYZZY"))
    at.perform("GM", AddFoes("boss", name="XYZZY", hidden=True))
    at.perform("GM", Say("/gr 1d20 # XYZZY"))
    at.other_gm = browser()
    at.other_gm.post(at.gm.post("/gms").text.split('value="http://testserver')[1].split('"')[0], {"name": "Olga"})
    assert at.other_gm.post("/", {"name": "Elsewhere"}).status_code == 302
    entry = at.gm.get(f"{at.table}log").json()[-1]["id"]
    values = {"seat_id": at.seat("Ana").id, "member_id": at.mika, "entry_id": entry, "key": "wrong"}

    for pattern in at_a_table:
        address = reverse(
            pattern.name, kwargs={"campaign_id": at.id} | {k: values[k] for k in pattern.pattern.converters}
        )
        for who in (*SEATED, "stranger", "other_gm"):
            response = getattr(at, who).get(address)
            if response.status_code == 405:
                response = getattr(at, who).post(address)
            assert response.status_code in ((200, 302) if who in ADMITS[pattern.name] else (404,)), (address, who)
            assert who == "gm" or "XYZZY" not in response.text, (address, who)


def test_a_hidden_foe_has_no_page_for_players(at):
    at.perform("GM", AddFoes("boss", hidden=True))
    address = f"{at.table}cast/{at.member('Boss').id}"
    assert (at.gm.get(address).status_code, at.ana.get(address).status_code) == (200, 404)
    assert "Boss" not in at.ana.get("/").text


def test_only_a_gm_can_view_as_someone_else(at):
    at.perform("GM", AddFoes("boss", hidden=True))
    as_ana = f"{at.table}?as={at.seat('Ana').id}"
    preview = at.gm.get(as_ana).text
    assert ("what Ana sees" in preview, "Boss" in preview) == (True, False)
    assert at.ben.get(as_ana).status_code == 404
    assert at.ana.get(f"{at.table}?as={at.seat('GM').id}").status_code == 404


def test_the_log_lists_what_a_seat_may_see_oldest_first(at):
    at.perform("Ana", Say("/w ben psst"))
    at.perform("Ana", Say("/r 0d6 # nothing"))
    entries = [(entry["kind"], entry["text"]) for entry in at.ben.get(f"{at.table}log").json()]
    assert entries[0] == ("seat", "GM opens the table.")
    assert entries[-2:] == [("whisper", "psst"), ("roll", "Ana rolls 0d6 (nothing): 0")]
    assert "psst" not in at.gm.get(f"{at.table}log").text


@pytest.mark.parametrize("address", ["/", "/join", "/sign-in", "/healthz", "/rules/nightlongs"])
def test_open_pages(at, address):
    response = at.stranger.get(address)
    assert response.status_code == 200
    assert "default-src 'self'" in response["Content-Security-Policy"]
