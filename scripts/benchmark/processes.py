"""Measures what a roll costs each part of an install with several processes."""

from tempfile import TemporaryDirectory

from scripts.benchmark.adapters import Nightlongs, Socket
from scripts.benchmark.bench import RATE, TABLES, Bench, report
from scripts.benchmark.load import Figures, measure, pace, seated, usage
from scripts.benchmark.servers import Servers


class Pair(Nightlongs):
    """Two processes, as a proxy would share tables between them."""

    def __init__(self, both: list[Nightlongs], *, splits_tables: bool) -> None:
        super().__init__(both[0].url, both[0].pid, both[0].campaigns)
        self._both, self._splits_tables = both, splits_tables

    async def connect(self, index: int, seat: int, after: str = "") -> Socket:
        return await self._both[(seat if self._splits_tables else index) % 2].connect(index, seat, after)


async def _run(bench: Bench, pair: Pair, indexes: range, parts: dict[str, list[int]]) -> list[Figures]:
    def cpu() -> dict[str, float]:
        return {name: sum(usage(pid)[0] for pid in pids) for name, pids in parts.items()}

    rolls, runs = [table.roll for table in await seated(pair, indexes)], []
    for _ in range(bench.runs):
        before = cpu()
        figures = await measure(pair.pid, pace(rolls, bench.seconds, RATE))
        spent = {f"{name}_ms": (each - before[name]) * 1000 / RATE / bench.seconds for name, each in cpu().items()}
        runs.append({key: figures[key] for key in ("p50_ms", "p99_ms", "lost")} | spent)
    return runs


async def processes(bench: Bench) -> None:
    """Rolls at 200 a second on two processes, with each part's CPU a roll. It needs --postgres and --redis."""
    if not (bench.postgres and bench.redis):
        print("  Left out, without those.")
        return
    with TemporaryDirectory() as folder:
        shared = {"DATABASE_URL": bench.postgres.url, "REDIS_URL": bench.redis.url}
        one, other = (Servers(folder, shared) for _ in range(2))
        try:
            both = [await one.ours(2 * TABLES), await other.ours(0)]
            both[1].campaigns = both[0].campaigns
            parts = {"ours": [each.pid for each in both], "postgres": [bench.postgres.pid], "redis": [bench.redis.pid]}
            for start, name in enumerate(("Each table on one", "Each table on both")):
                pair = Pair(both, splits_tables=bool(start))
                report(name, await _run(bench, pair, range(start, 2 * TABLES, 2), parts))
        finally:
            await one.close()
            await other.close()
