"""Measures hundreds of tables in one process."""

import asyncio
import json
from itertools import cycle
from random import Random

import aiohttp

from scripts.benchmark.adapters import Nightlongs, Socket, frame_with
from scripts.benchmark.bench import RATE, TABLES, Bench, judge, report
from scripts.benchmark.fighting import FightingTable
from scripts.benchmark.load import (
    PATIENCE,
    SEATS,
    Action,
    Figures,
    RollingTable,
    measure,
    now,
    pace,
    pace_during,
    seated,
    usage,
)

CROWD_RATE = 500
IDLE_SECONDS = 305
"""This is just longer than the server keeps a table that nobody is at."""
QUIET_SECONDS = 20
"""This is long enough for every socket to be pinged."""
SECONDS_A_COMMAND = 2
SHARE_OF_CORE = 0.5


async def crowd(bench: Bench) -> None:
    """500 rolls a second, on 50 tables and then on the whole crowd."""
    ours, tables, p99 = await bench.servers.ours(max(TABLES, bench.crowd)), list[RollingTable](), []
    for size in (TABLES, bench.crowd):
        tables += await seated(ours, range(len(tables), size))
        actions = [each.roll for each in tables]
        runs = [await measure(ours.pid, pace(actions, bench.seconds, CROWD_RATE)) for _ in range(bench.runs)]
        figures = report(f"{len(tables)} tables", runs)
        p99.append(figures["p99_ms"])
    print(f"  => lost: {figures['lost']} (must be none, {'MISSED' if figures['lost'] else 'met'})")
    judge(f"p99 beside {TABLES} tables'", p99[1] / p99[0])


async def _rejoin(ours: Nightlongs, cursors: dict[int, str], figures: Figures, random: Random) -> list[RollingTable]:
    async def answer_pings(socket: Socket) -> None:
        async for _ in socket:
            pass

    async def seat_again(index: int, seat: int, waiting: list[asyncio.Task[None]]) -> Socket:
        while True:
            try:
                async with asyncio.timeout(PATIENCE):
                    socket = await ours.connect(index, seat, cursors[index])
                    await frame_with(socket, '"ready":true')
                waiting.append(asyncio.create_task(answer_pings(socket)))
                return socket
            except (aiohttp.ClientError, TimeoutError):
                figures["retries"] += 1
                await asyncio.sleep(3 * (0.5 + random.random()))  # As a browser does.

    async def table_again(index: int) -> RollingTable:
        waiting: list[asyncio.Task[None]] = []
        sockets = await asyncio.gather(*(seat_again(index, seat, waiting) for seat in range(SEATS)))
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
        return RollingTable(ours, list(sockets))

    start = now()
    async with asyncio.timeout(180):
        tables = await asyncio.gather(*map(table_again, cursors))
    figures["all_ready_s"] = now() - start
    return tables


async def restart(bench: Bench) -> None:
    """The server is killed and started, and the whole crowd reconnects at once, while the first table back rolls."""
    ours, runs, random = await bench.servers.ours(bench.crowd + 1), [], Random(bench.seed)
    tables = await seated(ours, range(1, bench.crowd + 1))
    for _ in range(bench.runs):
        cursors = {index: json.loads(table.last_frame)["cursor"] for index, table in enumerate(tables, 1)}
        bench.servers.kill_ours()
        await ours.close()
        start = now()
        await bench.servers.ours(0)
        figures: Figures = {"start_s": now() - start, "retries": 0}
        [first] = await seated(ours, [0])
        rejoining = asyncio.create_task(_rejoin(ours, cursors, figures, random))
        meanwhile = await measure(ours.pid, pace_during([first.roll], rejoining, 50))
        tables = rejoining.result()
        lost = (await asyncio.gather(*(table.roll(now()) for table in tables))).count(None) + meanwhile["lost"]
        runs.append(figures | {"roll_p50_ms": meanwhile["p50_ms"], "roll_p99_ms": meanwhile["p99_ms"], "lost": lost})
    report(f"{bench.crowd} tables", runs)


async def idle(bench: Bench) -> None:
    """Half the crowd plays and leaves. Five minutes later, the other half should fit in the memory that it had."""
    ours, half = await bench.servers.ours(bench.crowd + 1), bench.crowd // 2
    await seated(ours, [0])
    mib = {"before": usage(ours.pid)[1]}
    await seated(ours, range(1, half + 1))
    mib["first_half"] = usage(ours.pid)[1]
    await ours.close()
    await asyncio.sleep(IDLE_SECONDS)
    mib["left"] = usage(ours.pid)[1]
    await seated(ours, range(half + 1, 2 * half + 1))
    mib["second_half"] = usage(ours.pid)[1]
    report("MiB", [mib])
    taken = mib["first_half"] - mib["before"]
    judge("share returned to the system", (mib["first_half"] - mib["left"]) / taken)
    judge("growth for the second half, beside the first's", (mib["second_half"] - mib["first_half"]) / taken, 0.25)


async def capacity(bench: Bench) -> None:
    """Tables a core, from the CPU that quiet tables take and the CPU for an even mix of six commands."""
    ours, indexes = await bench.servers.unused(TABLES)
    mapped = await seated(ours, indexes[::2], with_map=True)
    cpu = usage(ours.pid)[0]
    await asyncio.sleep(QUIET_SECONDS)
    quiet_ms = (usage(ours.pid)[0] - cpu) * 1000 / QUIET_SECONDS / len(mapped)
    # These open after the quiet time, because a fighting table's GM answers no pings between commands.
    fights = [FightingTable(await ours.open_table(index, SEATS)) for index in indexes[1::2]]
    await asyncio.gather(*(fight.begin() for fight in fights))
    turns = [
        _in_turn([table.roll, table.move, fight.chat_roll, fight.check, fight.attack, fight.next_turn])
        for table, fight in zip(mapped, fights, strict=True)
    ]
    runs = [await measure(ours.pid, pace(turns, bench.seconds, RATE)) for _ in range(bench.runs)]
    cost = report("Mixed commands", runs)["cpu_ms"]
    tables = SHARE_OF_CORE * 1000 / (quiet_ms + cost / SECONDS_A_COMMAND)
    print(f"  => a quiet table takes {quiet_ms:.2f} ms of CPU a second")
    print(f"  => {tables:.0f} tables fill half a core, if each gives a command every {SECONDS_A_COMMAND} seconds")


def _in_turn(actions: list[Action]) -> Action:
    """Combine actions so that they run one at a time, because a fighting table waits for each answer."""
    lock, remaining = asyncio.Lock(), cycle(actions)

    async def act(due: float) -> float | None:
        async with lock:
            return await next(remaining)(due)

    return act
