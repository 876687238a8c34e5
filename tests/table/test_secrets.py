import msgspec
import pytest

from campaigns.table.view.visibility import lines_for, viewer_for
from tests.rules.nightlongs.sheets import quick, sheet
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop()
    table.mika = table.add("ana", "Mika", sheet())
    table.lurker = quick(table, "XYZZY", hidden=True)
    return table


def test_a_hidden_attacker_has_no_name(table):
    table.set(table.mika, hero=1)
    table.do("gm", "attack", 1, member=table.lurker, target=table.mika)
    assert "Something unseen attacks for 1." in table.page("ana")
    table.do("ana", "defend", 6, 6, prompt=table.prompts[0].id)
    assert table.heard("ben") == "Something unseen hits Mika: 1 success against 0, 1 damage."
    assert not any(secret in table.page("ana") for secret in ("XYZZY", table.lurker))


def test_a_roll_off_against_a_hidden_foe_is_not_shown(table):
    table.do("gm", "start_fight", *(1, 6, 6), 1, *(1, 1, 1), 6)
    assert ("tie" in table.heard("gm"), "tie" in table.heard("ana")) == (True, False)


def test_a_hidden_foe_is_refused_like_one_that_does_not_exist(table):
    reasons = {table.refused("ana", "attack", member=table.mika, target=each) for each in (table.lurker, "nobody")}
    assert len(reasons) == 1


def test_taking_a_hidden_foes_name_gives_nothing_away(table):
    table.add("ben", "XYZZY", sheet())
    assert table.heard("ben") == "Ben plays XYZZY."


def test_a_players_edit_keeps_the_gms_note(table):
    table.do("gm", "write_gm_notes", member=table.mika, text="PLUGH")
    table.do("ana", "write_notes", member=table.mika, text="My diary")
    edit = {"name": "Mika II", "sheet": msgspec.to_builtins(sheet(stealth=1)), "gm_notes": ""}
    table.do("ana", "edit_character", member=table.mika, character=edit)
    assert (table[table.mika].gm_notes, table[table.mika].notes) == ("PLUGH", "My diary")
    assert "PLUGH" not in repr(table.visible("ana"))
    assert "My diary" not in repr(table.visible("ben"))


def test_a_foes_numbers_are_words_to_players(table):
    table.do("gm", "hide_member", member=table.lurker, hidden=False)
    table.set(table.lurker, health=5)
    figure = table.visible("ana").cast[table.lurker]
    assert (table.heard("ana"), figure.harm, figure.health, figure.max_health) == ("", "badly hurt", None, None)


def test_viewing_as_a_player_does_not_open_their_whispers(table):
    preview = viewer_for(table.state, table.state.seats["gm"], "ana")
    assert not lines_for(preview, table.do("ana", "say", text="/w ben the GM smells"))
    assert lines_for(preview, table.do("ana", "say", text="/w gm hello"))
    assert viewer_for(table.state, table.state.seats["ben"], "ana") is None
