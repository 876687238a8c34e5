"""A campaign that has been played for years, beside a new one, and what heavy work there costs other tables."""

import asyncio
import io
import re
import zipfile
from collections.abc import Awaitable, Callable
from itertools import accumulate
from random import Random
from statistics import median

import aiohttp

from scripts.benchmark.adapters import Nightlongs
from scripts.benchmark.fighting import FightingTable
from scripts.benchmark.load import RollingTable, measure, now, pace

PAGES, CAST, REQUESTS = 2000, 300, 40


def vault(pages: int, seed: int) -> bytes:
    """Linked notes of 300 words each, from a vocabulary in which a few words are common and most are rare."""
    random = Random(seed)
    words = ["".join(random.choices("etaoinshrdlucmfw", k=random.randint(3, 9))) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(pages):
            text = " ".join(random.choices(words, cum_weights=weights, k=300))
            links = " ".join(f"[[Note {random.randrange(pages)}]]" for _ in range(5))
            archive.writestr(f"Note {number}.md", f"{text} lantern\n\n{links}\n\n> [!secret]\n> {text[:200]}")
    return file.getvalue()


class Campaign:
    def __init__(self, adapter: Nightlongs, index: int) -> None:
        self._adapter, self._index, self._path = adapter, index, adapter.campaigns[index]["table"]

    async def open(self) -> None:
        self.table = FightingTable(await self._adapter.open_table(self._index, 6))
        self._gm: aiohttp.ClientSession = self._adapter.sessions[-6]
        await self.table.chat_roll(now())
        self._token = re.findall(r'"X-CSRFToken": "(\w+)"', await self.get(""))[0]

    async def get(self, path: str) -> str:
        return await (await self._gm.get(self._path + path)).text()

    async def bring_in(self, notes: bytes) -> None:
        headers = {"X-CSRFToken": self._token, "Content-Type": "application/zip"}
        await (await self._gm.post(f"{self._path}lore/import", data=io.BytesIO(notes), headers=headers)).read()

    async def timings(self) -> dict[str, float]:
        page = re.findall(r'class="who" href="#(lore/\w+)"', await self.get("lore/"))[0]
        jobs: dict[str, Callable[[], Awaitable[object]]] = {
            "chat roll": lambda: self.table.chat_roll(now()),
            "open the table": lambda: self.get(""),
            "list pages": lambda: self.get("lore/"),
            "view a page": lambda: self.get(page),
            "search, common word": lambda: self.get("lore/?q=lant"),
            "search, one letter": lambda: self.get("lore/?q=e"),
            "search, two words": lambda: self.get("lore/?q=lantern+eta"),
            "search, no match": lambda: self.get("lore/?q=zebra"),
            "odds as you type": lambda: self.get("reading?text=4d6kh3"),
        }
        return {name: median([await _milliseconds(job()) for _ in range(REQUESTS)]) for name, job in jobs.items()}


async def _milliseconds(job: Awaitable[object]) -> float:
    start = now()
    await job
    return (now() - start) * 1000


async def compare(adapter: Nightlongs, entries: int, seed: int) -> None:
    async def beside_rolls(name: str, job: Awaitable[object]) -> None:
        task, runs = asyncio.ensure_future(_milliseconds(job)), []
        while not task.done():
            runs.append((await measure(adapter.pid, pace([each.roll for each in others], 1, 200)))["p99_ms"])
        print(f"{name:24} took {task.result():7.0f} ms; other tables' roll p99 {median(runs):.1f} ms", flush=True)

    async def forecasts() -> None:
        for _ in range(4):
            await new.get("forecast")

    try:
        new, large = Campaign(adapter, -1), Campaign(adapter, -2)
        for campaign in (new, large):
            await campaign.open()
        others = [RollingTable(adapter, await adapter.open_table(index, 6)) for index in range(20)]
        notes = vault(PAGES, seed)
        await new.bring_in(vault(30, seed))
        await beside_rolls("Nothing", asyncio.sleep(4))
        await beside_rolls("Four forecasts", forecasts())
        await beside_rolls(f"Import of {PAGES} pages", large.bring_in(notes))
        # Again each time, as a socket that nobody reads answers no pings and is closed.
        await large.open()
        await large.table.add_cast(CAST)
        for _ in range(entries):
            await large.table.chat_roll(now())
        await new.open()
        small, big = await new.timings(), await large.timings()
        for name, quick in small.items():
            print(f"{name:24} new {quick:6.1f} ms, large {big[name]:6.1f} ms: {big[name] / quick:.2f}x")
    finally:
        await adapter.close()
