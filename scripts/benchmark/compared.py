"""Scenarios that the ceiling and the peers run too. The servers take turns, so that noise falls on all of them."""

from collections.abc import Awaitable, Callable

from scripts.benchmark.adapters import Ceiling, Nightlongs
from scripts.benchmark.bench import BUSY_TABLES, RATE, TABLES, Bench, judge, report
from scripts.benchmark.load import Figures, RollingTable, Samples, measure, pace, saturate, seated
from scripts.benchmark.peers import Icvtt, PlanarAlly

# In a run without ICVTT, its rates are taken to be these shares of the ceiling's.
PEER_ROLLS, PEER_MOVES = 0.21, 0.17
Load = Callable[[list[RollingTable]], Awaitable[Samples]]


async def _side_by_side(bench: Bench, tables: int, load: Load, *, with_map: bool = False) -> dict[str, Figures]:
    adapters = [await bench.servers.ours(tables), await bench.servers.ceiling(), *bench.peers]
    try:
        rooms = {adapter: await seated(adapter, range(tables), with_map=with_map) for adapter in adapters}
        runs = [{each: await measure(each.pid, load(rooms[each])) for each in adapters} for _ in range(bench.runs)]
        return {each.name: report(each.name, [run[each] for run in runs]) for each in adapters}
    finally:
        for adapter in adapters:
            await adapter.close()


def _ratios(figures: dict[str, Figures], key: str) -> dict[str, float]:
    """Divide our figure by each other server's."""
    return {name: figures[Nightlongs.name][key] / of[key] for name, of in figures.items() if name != Nightlongs.name}


async def _paced(bench: Bench) -> dict[str, Figures]:
    return await _side_by_side(bench, TABLES, lambda tables: pace([each.roll for each in tables], bench.seconds, RATE))


async def memory(bench: Bench) -> None:
    """Resident memory with 300 sockets at 50 tables, and no maps."""
    for name, ratio in _ratios(await _paced(bench), "mib").items():
        judge(f"memory beside {name}", ratio, 0.5 if name == Icvtt.name else None)


async def latency(bench: Bench) -> None:
    """From a roll to its last seat, at 200 a second on 50 tables."""
    figures = await _paced(bench)
    for key in ("p50", "p99"):
        for name, ratio in _ratios(figures, f"{key}_ms").items():
            judge(f"{key} beside {name}", ratio, 1 if name == Icvtt.name else None)


def _judge_rate(figures: dict[str, Figures], rivals: list[str], times: float, share: float) -> None:
    """Our rate must be `times` the fastest rival's. If none ran, a rival is taken to be `share` of the ceiling."""
    ratios = _ratios(figures, "per_second")
    rival = min((name for name in rivals if name in ratios), key=ratios.__getitem__, default=Ceiling.name)
    target = times * share if rival == Ceiling.name else times
    for name, ratio in ratios.items():
        judge(f"rate beside {name}", ratio, target if name == rival else None, at_least=True)


async def rolls(bench: Bench) -> None:
    """Rolls a second at 20 tables, each with one outstanding."""
    figures = await _side_by_side(bench, BUSY_TABLES, lambda tables: saturate([t.roll for t in tables], bench.seconds))
    _judge_rate(figures, [Icvtt.name], 3, PEER_ROLLS)


async def moves(bench: Bench) -> None:
    """Stored token moves a second at 20 tables, each with one outstanding, and sight off."""
    figures = await _side_by_side(
        bench, BUSY_TABLES, lambda tables: saturate([each.move for each in tables], bench.seconds), with_map=True
    )
    _judge_rate(figures, [Icvtt.name, PlanarAlly.name], 2.5, PEER_MOVES)
