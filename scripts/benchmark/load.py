"""Puts a load on a server, and measures it. Latency runs until the last seat at the table has the action."""

import asyncio
import gc
import itertools
import math
import re
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Sequence

import psutil

from scripts.benchmark.adapters import Adapter, Socket

now = time.perf_counter
Samples = list[float | None]
Figures = dict[str, float]
Action = Callable[[float], Awaitable[float | None]]
"""An action is given the time that it was due. It returns how many seconds it took, or None if it was lost."""

PATIENCE = 10
SEATS = 6
COLUMNS = 20
ROLLER = re.compile(r"byseat\d+")


class RollingTable:
    """Rolls, or moves a token, from each seat in turn."""

    def __init__(self, adapter: Adapter, sockets: list[Socket], tokens: Sequence[str] = ()) -> None:
        self._adapter, self._sockets, self._tokens = adapter, sockets, tokens
        self._rolls, self._moves = itertools.count(), itertools.count()
        self._owed: dict[tuple[str, int], deque[tuple[set[int], asyncio.Future[float]]]] = defaultdict(deque)
        self.readers = [asyncio.create_task(self._read(seat)) for seat in range(len(sockets))]
        self.last_frame = ""

    async def _read(self, seat: int) -> None:
        async for message in self._sockets[seat]:
            frame = str(message.data)
            if frame == self._adapter.ping:
                await self._sockets[seat].send_str(self._adapter.pong)
            actor = roller[0] if (roller := ROLLER.search(frame)) else self._adapter.token_in(frame)
            if actor and (owed := self._owed[actor, seat]):
                missing, done = owed.popleft()
                missing.remove(seat)
                if not missing and not done.done():
                    self.last_frame = frame
                    done.set_result(now())

    async def _act(self, due: float, seat: int, actor: str, frame: str) -> float | None:
        missing = {each for each in range(len(self._sockets)) if each != seat or self._adapter.echoes}
        done: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        for each in missing:
            self._owed[actor, each].append((missing, done))
        await self._sockets[seat].send_str(frame)
        try:
            async with asyncio.timeout(PATIENCE):
                return await done - due
        except TimeoutError:
            return None

    async def roll(self, due: float) -> float | None:
        seat = next(self._rolls) % len(self._sockets)
        return await self._act(due, seat, f"byseat{seat}", self._adapter.roll(seat))

    async def move(self, due: float) -> float | None:
        step, seat = divmod(next(self._moves), len(self._sockets))
        token = self._tokens[seat]
        return await self._act(due, seat, token, self._adapter.move(token, step % COLUMNS, seat))


async def seated(adapter: Adapter, indexes: Sequence[int], *, with_map: bool = False) -> list[RollingTable]:
    """Open tables and have every seat act once, so that nothing is measured cold."""
    tables = []
    for index in indexes:
        sockets = await adapter.open_table(index, SEATS)
        table = RollingTable(adapter, sockets, await adapter.add_tokens(sockets) if with_map else ())
        for _ in sockets:
            if await (table.move if with_map else table.roll)(now()) is None:
                raise RuntimeError(f"{adapter.name} did not answer at a new table.")
        tables.append(table)
    return tables


async def saturate(actions: Sequence[Action], seconds: float) -> Samples:
    """Repeat each action as fast as it is answered, with one outstanding at each table."""
    end, samples = now() + seconds, Samples()

    async def repeat(action: Action) -> None:
        while now() < end:
            samples.append(await action(now()))

    await asyncio.gather(*map(repeat, actions))
    return samples


async def pace_during(actions: Sequence[Action], job: Awaitable[object], rate: int) -> Samples:
    """Run actions at an even pace. Each is timed from when it was due, so that a stall counts in full."""
    start, tasks, running = now(), list[asyncio.Future[float | None]](), asyncio.ensure_future(job)
    while not running.done():
        due = start + len(tasks) / rate
        await asyncio.sleep(due - now())
        tasks.append(asyncio.ensure_future(actions[len(tasks) % len(actions)](min(due, now()))))
    running.result()
    return [await task for task in tasks]


async def pace(actions: Sequence[Action], seconds: float, rate: int) -> Samples:
    return await pace_during(actions, asyncio.sleep(seconds), rate)


def usage(pid: int) -> tuple[float, float]:
    """Return the CPU seconds and resident MiB of a process and its children."""
    root = psutil.Process(pid)
    family = [root, *root.children(recursive=True)]
    return sum(sum(each.cpu_times()[:2]) for each in family), sum(each.memory_info().rss for each in family) / 2**20


async def measure(pid: int, load: Awaitable[Samples]) -> Figures:
    gc.disable()  # The driver's own pauses would count against the server.
    try:
        cpu, start = usage(pid)[0], now()
        samples = await load
        wall, (cpu_after, memory) = now() - start, usage(pid)
    finally:
        gc.enable()
    ms = sorted(math.inf if each is None else each * 1000 for each in samples)
    return {
        "per_second": (len(ms) - samples.count(None)) / wall,
        "lost": samples.count(None),
        "p50_ms": ms[len(ms) // 2],
        "p99_ms": ms[int(len(ms) * 0.99)],
        "worst_ms": ms[-1],
        "cpu_ms": (cpu_after - cpu) * 1000 / len(ms),
        "mib": memory,
    }
