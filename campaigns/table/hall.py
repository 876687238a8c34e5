"""The tables that this process holds in memory."""

import asyncio
import contextvars
import logging
import time

from campaigns.table import storage
from campaigns.table.state import Ticket
from campaigns.table.storage import read
from campaigns.table.table import Snapshot, Table
from rules.play.command import Command

logger = logging.getLogger(__name__)

POLL_SECONDS = 1
IDLE_SECONDS = 300


class Hall:
    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self._watch: asyncio.Task[None] | None = None

    async def open(self, campaign_id: str) -> Table:
        if self._watch is None or self._watch.done():
            # In a context of its own, since it outlives the request that starts it.
            self._watch = asyncio.create_task(self._keep_watch(), context=contextvars.Context())
        if campaign_id not in self.tables:
            loaded = Table(campaign_id, *await read(storage.load_state, campaign_id))
            self.tables.setdefault(campaign_id, loaded)
        table = self.tables[campaign_id]
        table.last_used = time.monotonic()
        return table

    async def snapshot(self, campaign_id: str) -> Snapshot:
        return await (await self.open(campaign_id)).snapshot()

    async def perform(self, campaign_id: str, ticket: Ticket | None, command: Command) -> None:
        await (await self.open(campaign_id)).perform(ticket, command)

    async def close_sockets_of(self, user_id: int) -> None:
        """Their other devices reconnect at once; the one that signed out cannot."""
        for table in list(self.tables.values()):
            await table.screens.close([screen for screen in table.screens.open if screen.user_id == user_id])

    async def look_around(self) -> None:
        """Drops idle tables, and brings in what other processes have stored at the rest."""
        idle_since = time.monotonic() - IDLE_SECONDS
        self.tables = {
            key: table for key, table in self.tables.items() if table.screens.open or table.last_used > idle_since
        }
        watched = {key: table for key, table in self.tables.items() if table.screens.open}
        if watched:
            for key, number in (await read(storage.latest_numbers, list(watched))).items():
                if number > watched[key].number:
                    await watched[key].snapshot()

    async def _keep_watch(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self.look_around()
            except Exception:
                logger.exception("Could not check the open tables against the database")


hall = Hall()
