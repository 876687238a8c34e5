"""Measures Nightlongs, with its shipped defaults, beside bare Daphne and any peer that is already running."""

import argparse
import asyncio
import resource
import tempfile

from scripts.benchmark import large
from scripts.benchmark.bench import BUSY_TABLES, Bench, judge, report
from scripts.benchmark.compared import latency, memory, moves, rolls
from scripts.benchmark.crowds import capacity, crowd, idle, restart
from scripts.benchmark.fighting import FightingTable
from scripts.benchmark.load import SEATS, measure, saturate
from scripts.benchmark.neighbours import neighbours
from scripts.benchmark.peers import Icvtt, PlanarAlly
from scripts.benchmark.servers import Servers

PEERS = {"icvtt": Icvtt, "planarally": PlanarAlly}
MOST_FILES = 10_000


async def commands(bench: Bench) -> None:
    """Server CPU for a check, an attack and a next turn, beside a chat roll's."""
    ours, indexes = await bench.servers.unused(BUSY_TABLES)
    tables = [FightingTable(await ours.open_table(index, SEATS)) for index in indexes]
    await asyncio.gather(*(table.begin() for table in tables))
    costs = {}
    for name in ("chat_roll", "check", "attack", "next_turn"):
        actions = [getattr(table, name) for table in tables]
        runs = [await measure(ours.pid, saturate(actions, bench.seconds)) for _ in range(bench.runs)]
        costs[name] = report(name, runs)["cpu_ms"]
    for name in list(costs)[1:]:
        judge(f"{name} beside a chat roll", costs[name] / costs["chat_roll"], 2)


# Memory comes first, while the peers are as fresh as our server.
SCENARIOS = {
    each.__name__: each
    for each in (memory, latency, rolls, moves, commands, neighbours, capacity, crowd, restart, idle)
}


async def run(options: argparse.Namespace, folder: str) -> None:
    given = {peer: vars(options)[name] for name, peer in PEERS.items()}
    peers = [peer(f"http://127.0.0.1:{where[0]}", where[1]) for peer, where in given.items() if where]
    bench = Bench(Servers(folder), peers, options.seconds, options.runs, options.crowd, options.seed)
    try:
        if options.large:
            await large.compare(await bench.servers.ours(BUSY_TABLES + 2), options.large, options.seed)
            return
        for name, scenario in SCENARIOS.items():
            if name in (options.scenarios or SCENARIOS):
                print(f"{name}: {scenario.__doc__}", flush=True)
                await scenario(bench)
    finally:
        await bench.servers.close()


def main() -> None:
    listing = "\n".join(f"  {name:12}{each.__doc__}" for name, each in SCENARIOS.items())
    parser = argparse.ArgumentParser(
        "python -m scripts.benchmark",
        description=__doc__,
        epilog=f"scenarios:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="default: all of them")
    parser.add_argument("--seconds", type=float, default=4, help="for each run")
    parser.add_argument("--runs", type=int, default=3, help="medians are taken over these")
    parser.add_argument("--crowd", type=int, default=500, metavar="TABLES", help="for crowd, restart and idle")
    parser.add_argument("--seed", type=int, default=1, help="for generated notes and pictures")
    parser.add_argument("--large", type=int, metavar="ENTRIES", help="instead, compare a large campaign with a new one")
    for name, peer in PEERS.items():
        parser.add_argument(f"--{name}", type=int, nargs=2, metavar=("PORT", "PID"), help=f"{peer.name}, on 127.0.0.1")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario called {min(unknown)}; choose from {', '.join(SCENARIOS)}")
    # Each socket is an open file, here and in the servers, which inherit this.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(MOST_FILES, most)), most))
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(options, folder))


main()
