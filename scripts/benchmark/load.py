"""Putting a load on a server, and measuring it. Latency runs until the last seat at the table has the roll."""

import asyncio
import itertools
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Sequence

import psutil

from scripts.benchmark.adapters import Adapter, Socket

now = time.perf_counter
Samples = list[float | None]
Action = Callable[[float], Awaitable[float | None]]
"""Given when it was due, says how many seconds it took, or None if it was lost."""

PATIENCE = 10


class RollingTable:
    """Rolls from each seat in turn."""

    def __init__(self, adapter: Adapter, sockets: list[Socket]) -> None:
        self._adapter, self._sockets, self._serials = adapter, sockets, itertools.count()
        self._owed: dict[tuple[int, int], deque[tuple[set[int], asyncio.Future[float]]]] = defaultdict(deque)
        self.readers = [asyncio.create_task(self._read(seat)) for seat in range(len(sockets))]

    async def _read(self, seat: int) -> None:
        async for frame in self._sockets[seat]:
            roller = self._adapter.roller_in(frame.data)
            if roller is not None and (owed := self._owed[roller, seat]):
                missing, done = owed.popleft()
                missing.remove(seat)
                if not missing and not done.done():
                    done.set_result(now())

    async def roll(self, due: float) -> float | None:
        serial = next(self._serials)
        roller, missing = serial % len(self._sockets), set(range(len(self._sockets)))
        done: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        for seat in missing:
            self._owed[roller, seat].append((missing, done))
        await self._sockets[roller].send_json(self._adapter.roll(roller, serial))
        try:
            return await asyncio.wait_for(done, PATIENCE) - due
        except TimeoutError:
            return None


async def saturate(actions: Sequence[Action], seconds: float) -> Samples:
    """One action outstanding at each table."""
    end, samples = now() + seconds, Samples()

    async def repeat(action: Action) -> None:
        while now() < end:
            samples.append(await action(now()))

    await asyncio.gather(*map(repeat, actions))
    return samples


async def pace(actions: Sequence[Action], seconds: float, rate: int) -> Samples:
    """Evenly spaced, and timed from when each was due, so that a stall counts in full."""
    start, tasks = now(), []
    for index in range(int(seconds * rate)):
        due = start + index / rate
        await asyncio.sleep(due - now())
        tasks.append(asyncio.ensure_future(actions[index % len(actions)](min(due, now()))))
    return list(await asyncio.gather(*tasks))


def usage(pid: int) -> tuple[float, float]:
    """CPU seconds and resident MiB of a process and its children."""
    root = psutil.Process(pid)
    family = [root, *root.children(recursive=True)]
    return sum(sum(each.cpu_times()[:2]) for each in family), sum(each.memory_info().rss for each in family) / 2**20


async def measure(pid: int, load: Awaitable[Samples]) -> dict[str, float]:
    cpu, start = usage(pid)[0], now()
    samples = await load
    wall, (cpu_after, memory) = now() - start, usage(pid)
    ms = sorted(each * 1000 for each in samples if each is not None)
    return {
        "per_second": len(ms) / wall,
        "lost": len(samples) - len(ms),
        "p50_ms": ms[len(ms) // 2],
        "p99_ms": ms[int(len(ms) * 0.99)],
        "cpu_ms": (cpu_after - cpu) * 1000 / len(samples),
        "mib": memory,
    }
