"""Two `Table`s on one campaign stand in for two processes."""

import gc
import json
import weakref

import msgspec
import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError

from campaigns.demo import make_demo
from campaigns.models import Record, StoredEntry
from campaigns.table.engine.commands.chat import Say
from campaigns.table.engine.commands.seats import RemoveSeat
from campaigns.table.engine.commands.undo import Undo
from campaigns.table.engine.seat import Ticket, Viewer
from campaigns.table.store import loading, writer
from campaigns.table.transport import open_tables as hall_module
from campaigns.table.transport.open_tables import OpenTables
from campaigns.table.transport.screens import Screen
from campaigns.table.transport.table import Table
from campaigns.table.view import log
from nightlongs.base.web import rates
from rules.play.commands.fight import EndTurn, StartFight
from rules.play.commands.foes import AddFoes
from rules.refusal import Refusal
from rules.systems import DEFAULT_SYSTEM

pytestmark = pytest.mark.django_db(transaction=True)


class Process:
    def __init__(self, campaign_id):
        self.table = Table(campaign_id, *loading.load_state(campaign_id))
        self.gm, self.player = list(self.table.state.seats.values())[:2]

    def do(self, command, command_id=""):
        async_to_sync(self.table.perform)(Ticket(self.gm.id), command, command_id)

    def watch(self, cursor=""):
        frames = []

        async def send(text_or_close_code):
            frames.append(json.loads(str(text_or_close_code)))

        screen = Screen(0, Ticket(self.player.id), Viewer.at(self.player), send, send)
        async_to_sync(self.table.connect)(screen, cursor)
        return frames


def texts(frames):
    return [entry["text"] for frame in frames for entry in frame.get("entries", [])]


@pytest.fixture
def one():
    return Process(make_demo(DEFAULT_SYSTEM, 2).id)


def test_memory_equals_the_database(one):
    one.do(StartFight())
    one.do(EndTurn(one.table.state.game.fight.turn_id))
    one.do(AddFoes("boss"))
    one.do(Undo(StoredEntry.objects.latest("number").token))
    assert loading.load_state(one.table.id) == (one.table.state, one.table.number)


def test_a_stale_process_reloads_and_decides_again(one):
    other = Process(one.table.id)
    frames = other.watch()
    one.do(Say("first"))
    other.do(Say("second"))
    assert texts(frames) == ["first", "second"]


def test_someone_removed_by_another_process_hears_nothing_after(one):
    other = Process(one.table.id)
    frames = other.watch()
    for command in (RemoveSeat(one.player.id), Say("good riddance"), Say("anyway")):
        one.do(command)
    async_to_sync(other.table.snapshot)()
    assert frames[1:] == [4001]


def test_two_processes_end_one_turn_once(one):
    one.do(StartFight())
    other, end = Process(one.table.id), EndTurn(one.table.state.game.fight.turn_id)
    one.do(end)
    with pytest.raises(Refusal, match="already ended"):
        other.do(end)


def test_a_refusal_checks_for_news_first(one):
    other = Process(one.table.id)
    one.do(StartFight())
    other.do(EndTurn(one.table.state.game.fight.turn_id))
    assert other.table.number == one.table.number + 1


def test_a_resent_command_changes_nothing_even_if_it_would_now_be_refused(one):
    for command in (Say("/r 1d20"), StartFight()):
        one.do(command, repr(command))
        number = one.table.number
        one.do(command, repr(command))
        assert one.table.number == number == StoredEntry.objects.count()


def test_a_failed_write_is_refused_and_shown_to_nobody(one, monkeypatch):
    def full_disk(writes):
        raise OperationalError("database or disk is full")

    frames, before = one.watch(), one.table.state
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="could not store"):
        patch.setattr(writer, "_store", full_disk)
        one.do(AddFoes("boss"))
    assert one.table.state is before
    one.do(Say("back"))
    assert texts(frames) == ["back"]


def test_a_secret_sends_a_player_no_frame_at_all(one):
    frames = one.watch()
    one.do(AddFoes("boss", hidden=True))
    one.do(Say("/gr 1d20"))
    assert len(frames) == 1


def test_catching_up_replays_a_small_gap_and_replaces_a_large_one(one, monkeypatch):
    cursor = StoredEntry.objects.latest("number").token
    for text in ("one", "/gr 1d20", "two"):
        one.do(Say(text))
    assert texts(one.watch(cursor)) == ["one", "two"]
    monkeypatch.setattr("campaigns.table.transport.table.LONGEST_REPLAY", 2)
    for stale in (cursor, "unknown"):
        (frame,) = one.watch(stale)
        assert ("entries" in frame, "two" in frame["log"], "1d20" in frame["log"]) == (False, True, False)


def test_a_page_of_log_reaches_back_past_secrets(one, monkeypatch):
    monkeypatch.setattr(log, "PAGE", 2)
    for text in ("oldest", "older", *["/gr 1d20"] * 9, "newest"):
        one.do(Say(text))
    html = log.page(one.table.id, Viewer.at(one.player), one.table.number).html
    assert [text in html for text in ("oldest", ">older<", "newest", "Show older")] == [False, True, True, True]


def test_idle_tables_are_dropped(one, monkeypatch):
    hall = OpenTables()
    async_to_sync(hall.open)(one.table.id)
    async_to_sync(hall.look_around)()
    assert one.table.id in hall.tables
    monkeypatch.setattr(hall_module, "IDLE_SECONDS", -1)
    async_to_sync(hall.look_around)()
    assert not hall.tables


def test_once_nobody_is_playing_nothing_of_a_table_is_kept_but_limits_that_still_apply(one, monkeypatch):
    hall = OpenTables()
    table = weakref.ref(async_to_sync(hall.open)(one.table.id))
    memo = weakref.ref(table().screens.memo)
    rates.WRONG_CODES.count("guesser", 100)
    rates.FRAMES.count("rested", 0)
    monkeypatch.setattr(hall_module, "IDLE_SECONDS", -1)
    async_to_sync(hall.look_around)()
    gc.unfreeze()
    assert (table(), memo(), rates.FRAMES._rested_at) == (None, None, {})
    assert rates.WRONG_CODES.wait("guesser")


def test_a_campaign_keeps_the_options_that_it_began_with(at):
    stored = Record.objects.get(campaign=at.id, key="options").data
    assert stored == msgspec.json.encode(at.state.system.options_type()).decode()
