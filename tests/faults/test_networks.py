"""Sockets that are cut, go silent, or are no longer read."""

import re
from random import Random

import pytest

from tests.faults.bots import check_all, until
from tests.faults.play import SOAK, at_tables, load, more_acks

ROUNDS = 200 if SOAK else 10


def looks_online(bot, to):
    return re.search(rf'id="person-{bot.seat}".*?>(Online|Away)<', to.page, re.DOTALL)[1] == "Online"


@at_tables()
async def test_sockets_dropped_under_load(server, bots):
    random = Random(1)
    async with load(bots):
        for _ in range(ROUNDS):
            await more_acks(bots, random.randint(1, 8))
            for bot in random.sample(bots, random.randint(1, len(bots))):
                bot.network.drop()
    await check_all(bots)
    assert sum(bot.connections - 1 for bot in bots) >= ROUNDS / 2
    assert not any(bot.refused for bot in bots)


@at_tables()
async def test_half_open_sockets_lose_commands_or_their_answers(server, bots):
    (gm, ana, ben), random = bots, Random(1)
    async with load([gm, ben]):
        for upward in ("pass", "swallow") * 3:
            ana.network.impair(upward=upward, downward="swallow")
            found_stored = ana.found_stored
            labels = [await ana.send_any(random) for _ in range(4)]
            if upward == "pass":
                await until(lambda last=labels[-1]: any(last in text for _, text in gm.heard))
            await more_acks([gm, ben], 5)
            ana.network.give_up()
            await ana.settled()
            assert ana.found_stored - found_stored == (len(labels) if upward == "pass" else 0)
    await check_all(bots)


@at_tables()
async def test_commands_that_arrive_late_on_an_abandoned_socket_change_nothing(server, bots):
    (_, ana, _), random = bots, Random(1)
    old = ana.network.links[-1]
    old.upward = old.downward = "swallow"
    labels = [await ana.send_any(random) for _ in range(4)]
    await ana.log()  # A round trip, by which time the proxy has what was sent.
    ana.network.give_up()
    await ana.settled()
    old.server.write(old.swallowed["upward"])
    await until(lambda: all(f'{{"ack":"{label}"}}'.encode() in old.swallowed["downward"] for label in labels))
    await check_all(bots)


@pytest.mark.skipif(not SOAK, reason="it waits for the server's pings to go unanswered")
@at_tables()
async def test_the_server_lets_go_of_a_socket_that_has_gone_silent(server, bots):
    gm, ana, _ = bots
    ana.network.impair(upward="swallow", downward="swallow")
    await until(lambda: not looks_online(ana, gm))
    ana.network.give_up()
    await check_all(bots)


@at_tables()
async def test_a_client_that_stops_reading_holds_nobody_up_and_is_let_go(server, bots):
    gm, ana, ben = bots
    ben.network.impair(downward="hold")
    # Each is about 20 kB once escaped, so this is far more than the server and the kernel together will hold.
    for _ in range(2000):
        assert not await ana.do("say", text="{id} " + "<" * 3900)
        if not looks_online(ben, gm):
            break
    assert not looks_online(ben, gm)
    assert ana.connections == gm.connections == 1
    ben.network.give_up()
    await check_all(bots)
    assert ben.missing_older
