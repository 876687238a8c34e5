"""Finds out from Twisted whether a client is keeping up with an HTTP response."""

import asyncio
from contextlib import suppress


class SendBuffer:
    """Says whether a connection's send buffer is full. Register it with the connection as a push producer.

    Twisted pauses a push producer when more than 64 kB is waiting to go, and resumes it when all of that has gone.
    """

    def __init__(self) -> None:
        self.is_full = False
        self._waiter: asyncio.Event | None = None

    async def empties_within(self, seconds: float) -> bool:
        """Wait while the buffer is full, and return False if it still is after that time."""
        if self.is_full:
            self._waiter = asyncio.Event()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._waiter.wait(), seconds)
        return not self.is_full

    def pauseProducing(self) -> None:
        self.is_full = True

    def resumeProducing(self) -> None:
        self.is_full = False
        if self._waiter:
            self._waiter.set()

    def stopProducing(self) -> None:
        """The connection is lost, so there is nothing left to wait for."""
        self.resumeProducing()
