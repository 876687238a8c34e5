"""Measures Nightlongs, with its shipped defaults, beside bare Daphne and any peer that is already running."""

import argparse
import asyncio
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median

from scripts.benchmark import large
from scripts.benchmark.adapters import Adapter, Ceiling, Icvtt, Nightlongs
from scripts.benchmark.fighting import FightingTable
from scripts.benchmark.load import RollingTable, measure, now, pace, saturate

SEATS, BUSY_TABLES, TABLES, RATE = 6, 20, 50, 200
Figures = dict[str, float]


@contextmanager
def serving(*command: str) -> Iterator[tuple[str, int]]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen([sys.executable, "-m", *command, "--port", str(port)], stdout=subprocess.DEVNULL) as process:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}", process.pid
        finally:
            process.kill()


def report(name: str, runs: list[Figures]) -> Figures:
    figures = {key: (sum if key == "lost" else median)([run[key] for run in runs]) for key in runs[0]}
    print(f"{name:36}", *(f"{key}={value:.{2 if value < 50 else 0}f}" for key, value in figures.items()), flush=True)
    return figures


async def rolls(adapter: Adapter, seconds: float, runs: int) -> float:
    """Gives the rolls a second when saturated."""
    name, tables = type(adapter).__name__, list[RollingTable]()

    async def grow_to(size: int) -> None:
        while len(tables) < size:
            tables.append(RollingTable(adapter, await adapter.open_table(len(tables), SEATS)))
        await asyncio.gather(*(table.roll(now()) for table in tables for _ in range(SEATS)))

    try:
        await grow_to(BUSY_TABLES)
        busy = [await measure(adapter.pid, saturate([each.roll for each in tables], seconds)) for _ in range(runs)]
        rate = report(f"{name}, {BUSY_TABLES} tables saturated", busy)["per_second"]
        await grow_to(TABLES)
        paced = [await measure(adapter.pid, pace([each.roll for each in tables], seconds, RATE)) for _ in range(runs)]
        report(f"{name}, {TABLES} tables at {RATE}/s", paced)
        return rate
    finally:
        await adapter.close()


async def commands(adapter: Nightlongs, seconds: float, runs: int) -> None:
    try:
        tables = [FightingTable(await adapter.open_table(index, SEATS)) for index in range(BUSY_TABLES)]
        await asyncio.gather(*(table.begin() for table in tables))
        costs = {}
        for name in ("chat_roll", "check", "attack", "next_turn"):
            actions = [getattr(table, name) for table in tables]
            measured = [await measure(adapter.pid, saturate(actions, seconds)) for _ in range(runs)]
            costs[name] = report(f"Nightlongs, {name}", measured)["cpu_ms"]
        print("CPU beside a chat roll:", *(f"{name} {cost / costs['chat_roll']:.2f}x" for name, cost in costs.items()))
    finally:
        await adapter.close()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
    parser.add_argument("--seconds", type=float, default=4, help="for each run")
    parser.add_argument("--runs", type=int, default=3, help="medians are taken over these")
    parser.add_argument("--icvtt", type=int, nargs=2, metavar=("PORT", "PID"), help="a running ICVTT on 127.0.0.1")
    parser.add_argument("--large", type=int, metavar="ENTRIES", help="instead, compare a large campaign with a new one")
    parser.add_argument("--seed", type=int, default=1, help="for the large campaign's pages")
    options = parser.parse_args()

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        demo = ["demo", "--json", f"--tables={TABLES}", f"--players={SEATS - 1}", f"--data-dir={folder}"]
        campaigns = json.loads(subprocess.check_output([sys.executable, "-m", "nightlongs", *demo]))
        ours = Nightlongs(
            *stack.enter_context(serving("nightlongs", "--no-browser", f"--data-dir={folder}")), campaigns
        )
        if options.large:
            asyncio.run(large.compare(ours, options.large, options.seed))
            return
        others: list[Adapter] = [
            Ceiling(*stack.enter_context(serving("daphne", "-v0", "scripts.benchmark.relay:application")))
        ]
        if options.icvtt:
            others.append(Icvtt(f"http://127.0.0.1:{options.icvtt[0]}", options.icvtt[1]))
        rate, *other_rates = (asyncio.run(rolls(each, options.seconds, options.runs)) for each in (ours, *others))
        for other, other_rate in zip(others, other_rates, strict=True):
            print(f"Stored rolls a second: {rate / other_rate:.2f}x {type(other).__name__}")
        asyncio.run(commands(ours, options.seconds, options.runs))


main()
