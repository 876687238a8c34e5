"""Changing who plays what, and keeping each player's notes from the next."""

import pytest

from rules.play.flavour import as_character
from rules.systems import SYSTEMS
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    """Ana has claimed a character whom the GM made, and written under the GM's backstory."""
    table = Tabletop()
    table.do("gm", "claim_ready_made", name="Mika Storm")
    table.mika = table.named("Mika Storm").id
    table.do("gm", "write_notes", member=table.mika, text="Born at sea.")
    table.claim = table.do("ana", "claim_member", member=table.mika)
    assert notes_for(table, "ana") == "Born at sea."
    table.do("ana", "write_notes", member=table.mika, text="Born at sea. XYZZY")
    return table


def notes_for(table, seat):
    return table.visible(seat).cast[table.mika].notes


@pytest.mark.parametrize(
    ("by", "command", "fields"),
    [
        ("ana", "remove_seat", {"seat": "ana"}),
        ("gm", "remove_seat", {"seat": "ana"}),
        ("gm", "set_role", {"seat": "ana", "role": "spectator"}),
        ("gm", "set_role", {"seat": "ana", "role": "gm"}),
        ("gm", "give_member", {"seat": ""}),
        ("gm", "give_member", {"seat": "ben"}),
        ("ana", "give_up_member", {}),
    ],
)
def test_the_next_player_gets_the_backstory_and_not_the_last_players_notes(table, by, command, fields):
    table.do(by, command, member=table.mika, **fields)
    if not table[table.mika].seat:
        table.do("ben", "claim_member", member=table.mika)
    assert notes_for(table, "ben") == "Born at sea."
    assert "XYZZY" not in table.page("ben") + repr(as_character(table[table.mika], table.state.game.setting))


def test_each_players_notes_come_back_with_the_character(table):
    table.do("gm", "give_member", member=table.mika, seat="ben")
    table.do("ben", "write_notes", member=table.mika, text="PLUGH")
    for seat, notes in [("ana", "Born at sea. XYZZY"), ("ana", "Born at sea. XYZZY"), ("ben", "PLUGH")]:
        table.do("gm", "give_member", member=table.mika, seat=seat)
        assert notes_for(table, seat) == notes


def test_an_undo_cannot_hand_notes_on(table):
    assert "Something later" in table.refused("gm", "undo", entry=table.claim.id)
    handing_on = table.do("gm", "give_member", member=table.mika, seat="ben")
    table.do("gm", "undo", entry=handing_on.id)
    assert notes_for(table, "ana") == "Born at sea. XYZZY"


def test_notes_written_in_the_builder_are_the_players_own(table):
    character = {"name": "Volk", "notes": "PLUGH", "sheet": table[table.mika].sheet}
    table.do("ben", "add_character", character=character)
    table.do("gm", "give_member", member=table.named("Volk").id, seat="ana")
    assert "PLUGH" not in table.page("ana")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("retire", [False, True])
def test_a_player_swaps_characters(system, retire):
    table = Tabletop(system)
    table.do("ana", "surprise_me")
    first = table.visible("ana").own[0].id
    assert "choose Swap" in table.refused("ana", "surprise_me")
    for other in ("ben", "gm"):
        assert "not your character" in table.refused(other, "give_up_member", member=first, retire=retire)
    table.do("ana", "give_up_member", member=first, retire=retire)
    assert "Who will you be tonight?" in table.page("ana")
    table.do("ana", "surprise_me")
    assert first not in [each.id for each in table.visible("ana").own]
    assert (first in table.state.game.cast) is not retire


def test_nobody_swaps_their_way_out_of_a_fight(table):
    table.do("gm", "add_foes")
    table.do("gm", "start_fight")
    assert "is in a fight" in table.refused("ana", "give_up_member", member=table.mika)


def test_a_spectator_joins_in_unless_the_gm_has_said_otherwise():
    table = Tabletop()
    table.do("gm", "set_door", open=False)
    assert "closed to new players" in table.refused("sam", "start_playing")
    table.do("gm", "set_door", open=True)
    table.do("sam", "start_playing")
    table.do("sam", "surprise_me")
    assert "already a GM" in table.refused("gm", "start_playing")
    table.do("gm", "set_role", seat="sam", role="spectator")
    assert "The GM made you a spectator" in table.refused("sam", "start_playing")
