"""What each kind of visitor is shown. Who may ask at all is in tests/access/."""

from campaigns.table.engine.commands.chat import Say
from rules.play.commands.foes import AddFoes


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
