"""Carry notices between server processes, through Redis. No command ever waits for this."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from msgspec import msgpack

from campaigns.table.transport.peers import Notice, Peers

logger = logging.getLogger(__name__)

SIGN_OUTS = "sign-outs"
BEAT_SECONDS = 1
DEAD_AFTER_SECONDS = 5
MOST_WAITING = 1000

_notice = msgpack.Decoder(Notice)


class RedisBus:
    def __init__(self, on_sign_out: Callable[[], Awaitable[None]]) -> None:
        self._on_sign_out = on_sign_out
        self._peers: dict[str, Peers] = {}
        self._outbox: deque[tuple[str, dict[str, Any]]] = deque(maxlen=MOST_WAITING)
        self._has_work = asyncio.Event()
        self._changed: set[str] = set()
        """These tables must be subscribed to, or unsubscribed from."""
        self._channel = ""
        self._is_down = False

    def follow(self, table_id: str, peers: Peers) -> None:
        self._peers[table_id] = peers
        self._changed.add(table_id)
        self._has_work.set()

    def drop(self, table_id: str) -> None:
        del self._peers[table_id]
        self._changed.add(table_id)

    def send(self, notice: Notice) -> None:
        self._post(notice.table, {"type": "notice", "notice": msgpack.encode(notice)})

    def tell_of_sign_out(self) -> None:
        self._post(SIGN_OUTS, {"type": SIGN_OUTS})

    def _post(self, group: str, message: dict[str, Any]) -> None:
        self._outbox.append((group, message))
        self._has_work.set()

    async def run(self) -> None:
        await asyncio.gather(self._stay_connected(), self._beat())

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self._post(self._channel, {"type": "echo"})
            for peers in list(self._peers.values()):
                await _logging_faults(peers.beat())

    async def _stay_connected(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                self._channel = await layer.new_channel()
                await layer.group_add(SIGN_OUTS, self._channel)
                self._outbox.clear()
                self._changed = set(self._peers)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._listen(layer))
                    tasks.create_task(self._speak(layer))
            except* Exception as failures:
                if not self._is_down:
                    cause = str(failures.exceptions[0]) or "it has stopped answering"
                    logger.warning("Redis cannot be reached, so play goes on through the database alone: %s", cause)
                self._is_down = True
            with suppress(Exception):
                await layer.flush()
            await asyncio.sleep(BEAT_SECONDS)

    async def _speak(self, layer: Any) -> None:
        while True:
            self._has_work.clear()
            while self._changed:
                table_id = self._changed.pop()
                if peers := self._peers.get(table_id):
                    await layer.group_add(table_id, self._channel)
                    peers.tell_who_is_here(asking=True)
                else:
                    await layer.group_discard(table_id, self._channel)
            if self._outbox:
                to, message = self._outbox.popleft()
                await (layer.send if message["type"] == "echo" else layer.group_send)(to, message)
            else:
                await self._has_work.wait()

    async def _listen(self, layer: Any) -> None:
        while True:
            # This process hears its own echoes, so silence means that the connection has died without closing.
            async with asyncio.timeout(DEAD_AFTER_SECONDS):
                message = await layer.receive(self._channel)
            if self._is_down:
                logger.warning("Redis is back.")
                self._is_down = False
            await _logging_faults(self._hear(message))

    async def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == SIGN_OUTS:
            await self._on_sign_out()
        elif message["type"] == "notice":
            notice = _notice.decode(message["notice"])
            if peers := self._peers.get(notice.table):
                await peers.hear(notice)


async def _logging_faults(work: Awaitable[None]) -> None:
    """Run the work and log any fault, so that one table's fault does not cut off the others."""
    try:
        await work
    except Exception:
        logger.exception("Could not act on another process's news")
