import pytest

from tests.tabletop import Tabletop


@pytest.mark.parametrize("name", ["ben", " BEN ", "Ｂen", "B\u200ben"])
def test_names_are_unique_however_they_are_typed(name):
    assert "already called" in Tabletop().refused("ana", "rename_seat", seat="ana", name=name)


@pytest.mark.parametrize("command", ["rename_seat", "remove_seat"])
def test_only_the_gm_acts_on_another_seat(command):
    assert "Only the GM" in Tabletop().refused("ana", command, seat="ben", name="Fool")


def test_a_removed_players_character_stays_to_be_claimed():
    table = Tabletop()
    table.do("ana", "claim_ready_made", name="Mika Storm")
    table.do("gm", "remove_seat", seat="ana")
    assert "do not have a seat" in table.refused("ana", "say", text="hello?")
    table.do("ben", "claim_member", member=table.named("Mika Storm").id)
    assert table.named("Mika Storm").seat == "ben"


def test_a_table_keeps_a_gm_and_may_have_several():
    table = Tabletop()
    assert "needs a GM" in table.refused("gm", "remove_seat", seat="gm")
    table.do("gm", "set_role", seat="ana", role="gm")
    table.do("ana", "remove_seat", seat="gm")
    assert "needs a GM" in table.refused("ana", "set_role", seat="ana", role="player")


def test_the_gm_names_the_campaign_and_sets_the_scene():
    table = Tabletop()
    table.do("gm", "rename_campaign", name="  Night   Train ")
    table.do("gm", "set_scene", title="Platform 9", text="Fog.")
    assert all(text in table.page("sam") for text in ("<h1>Night Train</h1>", "Platform 9", "Fog."))
