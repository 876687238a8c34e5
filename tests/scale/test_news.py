"""Taking in another process's work. Two `Table`s on one campaign stand in for two processes."""

import asyncio

import pytest
from asgiref.sync import async_to_sync

from campaigns.demo import make_demo
from campaigns.features.maps.commands.building import DrawWalls, EraseWalls
from campaigns.features.maps.commands.moving import PlaceTokens, RemoveTokens
from campaigns.features.maps.commands.scenes import AddMap, RemoveMap, ShowMap
from campaigns.table.engine.commands.chat import Say
from campaigns.table.engine.commands.undo import Undo
from campaigns.table.engine.seat import Ticket
from campaigns.table.store import catch_up, loading, writer
from campaigns.table.transport import table as table_module
from campaigns.table.transport.peers import Notice, Peers
from rules.play.commands.fight import StartFight
from rules.play.commands.foes import AddFoes
from rules.systems import DEFAULT_SYSTEM
from tests.table.test_storage import Process

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def pair():
    campaign = make_demo(DEFAULT_SYSTEM, 2)
    return Process(campaign.id), Process(campaign.id)


def caught_up(process):
    return async_to_sync(process.table.snapshot)().state


@pytest.mark.parametrize("every", [1, 4])
def test_reading_only_what_changed_gives_the_whole_state(pair, every):
    one, other = pair
    one.do(AddMap())
    (board,), cast = one.table.state.game.boards, tuple(one.table.state.game.cast)
    commands = [
        *(ShowMap(board), DrawWalls(map=board, points=((0, 0), (3, 0), (3, 3))), AddFoes("boss"), AddMap()),
        *(PlaceTokens(map=board, members=cast, at=(5, 5)), StartFight(), RemoveTokens(map=board, members=cast[:1])),
        *(Say("hello"), RemoveMap(map=board), Undo(""), Undo(""), Undo("")),
    ]
    for count, command in enumerate(commands, 1):
        one.do(command)
        if count % every == 0:
            assert caught_up(other) == one.table.state == loading.load_state(one.table.id)[0], command


def test_what_did_not_change_keeps_what_was_worked_out_from_it(pair):
    one, other = pair
    one.do(AddMap())
    (board,) = one.table.state.game.boards
    one.do(DrawWalls(map=board, points=((0, 0), (3, 0))))
    before = caught_up(other)
    one.do(Say("hello"))
    assert caught_up(other) is before
    one.do(PlaceTokens(map=board, members=tuple(before.game.cast), at=(5, 5)))
    walls = before.game.boards[board].walls
    assert caught_up(other).game.boards[board].walls is walls
    one.do(EraseWalls(map=board, walls=frozenset(walls.by_id)))
    assert not caught_up(other).game.boards[board].walls.by_id


def test_an_entry_stored_between_two_reads_is_taken_in_whole(pair, monkeypatch):
    one, other = pair
    one.do(AddFoes("boss"))
    decoder, later = catch_up._changes, [StartFight()]

    class Interrupted:
        def decode(self, text):
            if later:
                one.do(later.pop())
            return decoder.decode(text)

    monkeypatch.setattr(catch_up, "_changes", Interrupted())
    found = catch_up.catch_up_from(other.table.id, other.table.state, other.table.number, 200)
    assert (found.state, found.number, len(found.missed)) == (one.table.state, one.table.number, 2)


def test_a_process_that_loses_once_does_not_race_again(pair, monkeypatch):
    one, other = pair

    class AlwaysOvertaken:
        async def commit(self, write):
            if "and me" in str(write.entry):
                await one.table.perform(Ticket(one.gm.id), Say("me first"))
            await writer.writer.commit(write)

    monkeypatch.setattr(table_module, "writer", AlwaysOvertaken())
    async_to_sync(asyncio.wait_for)(other.table.perform(Ticket(other.gm.id), Say("and me")), 30)
    assert other.table.number == one.table.number + 1


def test_a_relayed_frame_waits_for_the_state_that_it_was_made_in(pair, monkeypatch):
    one, other = pair
    other.watch()
    shown, peers = [], Peers(other.table, print)

    async def relay(message, state, sender):
        shown.append((message, state))

    async def hear():
        for behind, message in ((1, b"outdated"), (0, b"fresh")):
            await peers.hear(Notice(one.table.id, "one", one.table.number - behind, relayed=message))
        await asyncio.wait_for(peers._catching_up, 30)

    monkeypatch.setattr(other.table.screens, "relay", relay)
    one.do(Say("hello"))
    one.do(AddFoes("boss", hidden=True))
    async_to_sync(hear)()
    assert shown == [(b"fresh", one.table.state)]
