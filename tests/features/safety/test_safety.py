import json

import pytest
from asgiref.sync import async_to_sync

from campaigns.features.safety.commands import MOST_BOUNDARIES, AddBoundary, PauseTable
from campaigns.features.safety.state import Safety
from campaigns.models import StoredEntry
from campaigns.table.engine.seat import Ticket, Viewer
from campaigns.table.store import loading
from campaigns.table.transport.screens import Screen
from campaigns.table.transport.table import Table
from tests.tabletop import SEATS, Tabletop


@pytest.mark.parametrize("command", [PauseTable(), AddBoundary("line", "spiders")])
def test_nothing_stored_or_sent_tells_who_it_was(at, command):
    table, screens, frames = Table(at.id, *loading.load_state(at.id)), {}, {}
    for seat in at.state.seats.values():

        async def send(text, name=seat.name):
            frames[name] = json.loads(text)

        screens[seat.name] = Screen(0, Ticket(seat.id), Viewer.at(seat), send, send)
        async_to_sync(table.connect)(screens[seat.name], "")
    async_to_sync(table.perform)(screens["Ana"].ticket, command, "XYZZY", screens["Ana"])

    stored = StoredEntry.objects.values().latest("number")
    assert stored["seat"] == ""
    assert frames["Ana"].pop("ack") == "XYZZY"
    assert frames["Ana"] == frames["Ben"] == frames["Sam"]
    for text in map(str, (stored["lines"], stored["changes"], stored["command_id"], *frames.values())):
        assert not any(clue in text for clue in ("Ana ", "'Ana'", '"Ana"', at.seat("Ana").id, "XYZZY"))


@pytest.mark.parametrize("seat", SEATS)
def test_anyone_pauses_once_and_only_the_gm_resumes(seat):
    table = Tabletop()
    table.do(seat, "pause_table")
    assert not table.do("ben", "pause_table").lines
    assert all("The table is paused" in table.page(each) for each in SEATS)
    assert table.refused("ana", "resume_table") == "Only the GM can do that."
    table.do("gm", "resume_table")
    assert "The table is paused" not in table.page("ana")


def test_a_pause_holds_players_rolls_but_not_their_talk():
    table = Tabletop()
    table.do("sam", "pause_table")
    assert "paused" in table.refused("ana", "say", text="/r 1d6")
    assert table.do("ana", "say", text="Tea?").lines


def test_lines_and_veils_are_sorted_bounded_and_removed_by_the_gm():
    table = Tabletop()
    for text in ("wasps", "Spiders", "spiders"):
        table.do("ana", "add_boundary", kind="line", text=text)
    assert [each.text for each in table.visible("sam")[Safety].boundaries] == ["Spiders", "Wasps"]
    table.do("gm", "remove_boundary", kind="line", text="Wasps")
    assert "Wasps" not in table.page("ben")
    assert "Name the subject" in table.refused("ana", "add_boundary", kind="veil", text=" ")
    assert "120 characters" in table.refused("ana", "add_boundary", kind="veil", text="x" * 121)
    for number in range(MOST_BOUNDARIES - 1):
        table.do("ben", "add_boundary", kind="veil", text=str(number))
    assert "at most" in table.refused("ben", "add_boundary", kind="veil", text="more")
