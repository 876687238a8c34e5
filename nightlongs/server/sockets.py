"""Daphne has no back-pressure: it would queue without end, in both directions."""

import asyncio
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

LARGEST_INCOMING = 2**20
MOST_FRAMES_WAITING = 16
MOST_BYTES_UNSENT = 8 * 2**20
DRAIN_SECONDS = 0.01


def unsent_by(transport: Any) -> int:
    unsent: int = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
    return unsent


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _is_paused = False

    def onMessageFrameBegin(self, length: int) -> None:
        """Daphne's own cap would apply to what we send too, and a big table's first frame can pass it."""
        if self.message_data_total_length + length > LARGEST_INCOMING and not self.failedByMe:
            self._fail_connection(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG, "A frame can be 1 MB at most.")
        super().onMessageFrameBegin(length)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self.application_queue.qsize() > MOST_FRAMES_WAITING and not self._is_paused:
            self._is_paused = True
            self.transport.pauseProducing()
            self._resume_once_drained()

    def _resume_once_drained(self) -> None:
        if self.state == self.STATE_OPEN and not self.application_queue.empty():
            asyncio.get_running_loop().call_later(DRAIN_SECONDS, self._resume_once_drained)
        else:
            self._is_paused = False
            self.transport.resumeProducing()

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        super().onClose(wasClean, code, reason)
        # It gave up before it was let in. Serving it now would only make those behind it give up too.
        if hasattr(self, "handshake_deferred") and (task := self.server.connections[self].get("application_instance")):
            task.cancel()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Sending to a socket that has begun to close would raise, and the rest of the table would miss the frame.
        if self.state == self.STATE_OPEN:
            super().serverSend(content, binary)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        transport = self.transport
        unsent = unsent_by(transport)
        if self.state == self.STATE_OPEN and not unsent:
            # Twisted would queue it, then have the event loop start and stop watching the socket to send it.
            # Anything that does not go at once, and any failure, is left to that path.
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if unsent > MOST_BYTES_UNSENT:
            self.dropConnection(abort=True)
        elif data:
            super().sendData(data, sync, chopsize)
