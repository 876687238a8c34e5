"""Pass notices between the processes that hold one table. A notice may be lost, so none is trusted for state."""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable

from django.db import Error as DatabaseError
from msgspec import Struct

from campaigns.table.transport.table import Table

logger = logging.getLogger(__name__)

ABSENT_AFTER_SECONDS = 5
MOST_HELD = 100


class Notice(Struct, omit_defaults=True):
    table: str
    origin: str
    number: int
    """The latest entry that the sender knows of. Whoever is behind it reads the database."""
    online: frozenset[str] | None = None
    asking: bool = False
    """The sender has only just begun to listen, and wants to know who is online."""
    relayed: bytes | None = None


class Peers:
    def __init__(self, table: Table, send: Callable[[Notice], None]) -> None:
        self._table, self._send = table, send
        self._name = secrets.token_hex(8)
        self._online: dict[str, tuple[float, frozenset[str]]] = {}
        self._is_behind = False
        self._held: deque[tuple[int, bytes]] = deque(maxlen=MOST_HELD)
        self._catching_up: asyncio.Task[None] | None = None

    def tell_of_entry(self) -> None:
        self._send(Notice(self._table.id, self._name, self._table.number))

    def tell_who_is_here(self, *, asking: bool = False) -> None:
        self._send(
            Notice(self._table.id, self._name, self._table.number, frozenset(self._table.screens.here()), asking)
        )

    def relay(self, message: bytes) -> None:
        self._send(Notice(self._table.id, self._name, self._table.number, relayed=message))

    async def hear(self, notice: Notice) -> None:
        table = self._table
        if notice.origin == self._name:
            return
        if notice.online is not None:
            self._online[notice.origin] = (time.monotonic(), notice.online)
            await self._show_who_is_online()
        if not table.screens.open:
            return
        if notice.asking:
            self.tell_who_is_here()
        if notice.number > table.number:
            self._is_behind = True
            if notice.relayed is not None:
                # Hold it until this process has caught up, or it might reach someone who may no longer see it.
                self._held.append((notice.number, notice.relayed))
            if self._catching_up is None or self._catching_up.done():
                self._catching_up = asyncio.create_task(self._catch_up())
        elif notice.relayed is not None:
            await table.screens.relay(notice.relayed, table.state, None)

    async def beat(self) -> None:
        """Repeat who is online here.

        A killed process cannot say that its people left, so the others notice its silence.
        """
        if self._table.screens.open:
            self.tell_who_is_here()
        await self._show_who_is_online()

    async def _show_who_is_online(self) -> None:
        screens, since = self._table.screens, time.monotonic() - ABSENT_AFTER_SECONDS
        self._online = {origin: heard for origin, heard in self._online.items() if heard[0] > since}
        before = screens.online()
        screens.elsewhere = {seat for _, seats in self._online.values() for seat in seats}
        if screens.online() != before:
            await screens.show([], self._table.state)

    async def _catch_up(self) -> None:
        """Load the entries that other processes announced.

        One read covers all the notices that came during the last.
        """
        try:
            while self._is_behind:
                self._is_behind = False
                await self._table.snapshot()
                while self._held and self._held[0][0] <= self._table.number:
                    number, message = self._held.popleft()
                    # An older drag would pull a token from where it has since been put.
                    if number == self._table.number:
                        await self._table.screens.relay(message, self._table.state, None)
        except DatabaseError as error:
            logger.error("Could not read what another process stored: %s", error)
