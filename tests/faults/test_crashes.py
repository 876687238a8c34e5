"""The server is killed, or cannot write."""

import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager
from random import Random

import pytest

from tests.faults import checks
from tests.faults.bots import check_all, gathered, until
from tests.faults.play import SOAK, at_tables, kill_and_restart, load, more_acks

KILLS = 50 if SOAK else 3


def database_of(server):
    path = server.data_dir / "nightlongs.sqlite3"
    if not path.exists():
        pytest.skip("the database is not a file of this process's")
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


@contextmanager
def no_file_past(server, size):
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)


@at_tables(4 if SOAK else 2)
async def test_kills_under_load(server, bots):
    random, in_flight = Random(1), []
    async with load(bots):
        for _ in range(KILLS):
            await more_acks(bots, random.randint(5, 30))
            await asyncio.sleep(random.random() / 50)
            await until(lambda: any(bot.outbox for bot in bots))
            in_flight.append(sum(len(bot.outbox) for bot in bots))
            await kill_and_restart(server)
        await more_acks(bots, 5)
    await check_all(bots)
    assert all(bot.connections > KILLS and not bot.refused for bot in bots)
    print(
        f"\n{KILLS} kills, {len(bots)} clients, {sum(len(bot.acked) for bot in bots)} commands acknowledged;"
        f" {sum(in_flight)} were unanswered at a kill, {sum(bot.found_stored for bot in bots)} of them already stored."
    )


@at_tables()
async def test_a_full_disk_is_told_to_the_sender_and_play_resumes_without_a_restart(server, bots):
    path, (gm, ana, _) = database_of(server), bots
    async with load(bots):
        for size in range(100_000, 300_000, 9_999 if SOAK else 99_999):
            # An empty write-ahead log grows until it meets the limit, in the middle of some commit.
            await asyncio.to_thread(sql, path, "PRAGMA wal_checkpoint(TRUNCATE)")
            before = [(bot, len(bot.refused)) for bot in bots]
            with no_file_past(server, size):
                await until(lambda before=before: all(len(bot.refused) > count for bot, count in before))
            await more_acks(bots, 5)
    await check_all(bots)

    with no_file_past(server, 0):
        assert "disk may be full" in await ana.do("rename_seat", seat=ana.seat, name="{id}")
        assert (await gm.http.get(gm.campaign["table"])).ok
        # What was stored before the disk filled is still acknowledged, not called a failure.
        acked = ana.acked.pop()
        ana.outbox[acked] = {"command": "say", "id": acked, "text": acked}
        ana.network.drop()
        await ana.settled()
        assert ana.acked[-1] == acked
    await check_all(bots)
    assert all("could not store" in reason for bot in bots for reason in bot.refused.values())
    assert gm.connections == 1

    await kill_and_restart(server)
    await check_all(bots)
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


@at_tables()
async def test_a_server_that_did_lose_its_last_commits_is_caught(server, bots):
    path, (gm, *_) = database_of(server), bots
    await gm.do("say", text="kept")
    await gm.do("rename_seat", seat=gm.seat, name="{id}")
    forget = f"DELETE FROM campaigns_storedentry WHERE command_id = '{gm.acked[-1]}'"
    await kill_and_restart(server, lambda: sql(path, forget))
    evidence, *_ = await gathered(bots)
    for check in (checks.nothing_is_lost, checks.no_dice_were_rolled_again, checks.the_state_kept_step_with_the_log):
        with pytest.raises(AssertionError):
            check(evidence)
