import pytest

from tests.tabletop import Tabletop

GAMES = {
    "nightlongs": ("ask_check", "check", {"skill": "stealth"}),
    "monbuilder": ("ask_check", "check", {"skill": "stealth"}),
    "gifted": ("ask_challenge", "challenge", {"stat": "dexterity"}),
    "freeform": ("ask_roll", "roll", {"roll": "Might"}),
}


@pytest.mark.parametrize("system", GAMES)
def test_a_roll_says_what_it_is_for_when_it_is_asked_and_when_it_is_made(system):
    table, (ask, roll, what) = Tabletop(system), GAMES[system]
    table.do("ana", "surprise_me")
    table.do("ben", "surprise_me")
    assert "120 characters at most" in table.refused("gm", ask, reason="x" * 121, **what)
    table.do("gm", ask, reason=" To  top the <wall>. ", **what)
    assert table.heard("sam").count(" to top the <wall>") == 1
    assert "To top the &lt;wall&gt;:" in table.page("ana")
    table.do("ana", roll, member=table.visible("ana").own[0].id, **what)
    assert " to top the <wall>" in table.heard("sam")
    assert not table.visible("ana").prompts
