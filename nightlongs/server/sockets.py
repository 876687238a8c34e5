"""Limits on what one WebSocket can make the server hold. Daphne alone would queue without end, in both directions."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

LARGEST_INCOMING = 2**20
MOST_FRAMES_WAITING = 16
MOST_BYTES_UNSENT = 8 * 2**20

Message = dict[str, Any]


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A socket that stops reading from a client who sends too fast, and drops one who does not read."""

    _handshake: Any = None
    _application_task: asyncio.Task[Any] | None = None
    _gave_up = False
    _frames_waiting = 0
    _is_reading = True
    _bytes_behind = 0
    """How much has gone into Twisted's send buffer since it was last empty."""

    def connectionMade(self) -> None:
        # A connection has one producer at a time, and the HTTP channel that it began as is still registered.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, False)
        super().connectionMade()

    def resumeProducing(self) -> None:
        """Twisted calls this on a pull producer whenever its send buffer has emptied."""
        self._bytes_behind = 0

    def stopProducing(self) -> None:
        """Twisted calls this when the connection is lost, and `onClose` deals with that."""

    def onConnect(self, request: Any) -> Any:
        self._handshake = super().onConnect(request)
        return self._handshake

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        self._frames_waiting += 1
        if self._frames_waiting > MOST_FRAMES_WAITING and self._is_reading:
            self._is_reading = False
            self.transport.pauseProducing()

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        super().onClose(wasClean, code, reason)
        # Do not serve a client who left while waiting to be let in, or those behind it would give up too.
        self._gave_up = self._handshake is not None and not self._handshake.called
        if self._gave_up and self._application_task:
            self._application_task.cancel()

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write a frame, or drop the client if it is too far behind. Pongs come through here too."""
        if self.state == self.STATE_OPEN and not self._bytes_behind:
            # Nothing is waiting, so the frame can go at once. `write` would have the event loop start and stop
            # watching the socket, which makes a roll a third dearer. It still takes what is left, and any failure.
            sent = self.transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if self._bytes_behind > MOST_BYTES_UNSENT:
            self.dropConnection(abort=True)
        elif data:
            self._bytes_behind += len(data)
            self.transport.write(data)

    async def serve(
        self,
        application: Any,
        scope: dict[str, Any],
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        """Run an ASGI application for this socket, counting the frames that it takes."""

        async def receive_and_count() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive":
                self._frame_taken()
            return message

        async def send_if_open(message: Message) -> None:
            if message["type"] != "websocket.send":
                await send(message)
            # A closing socket is skipped without an error, or the rest of the table would miss the frame.
            elif self.state == self.STATE_OPEN:
                text = message.get("text")
                payload = message["bytes"] if text is None else text.encode()
                # `sendMessage` would hold our own frames to LARGEST_INCOMING, and a big table's first one can pass it.
                self.sendPreparedMessage(self.factory.prepareMessage(payload, isBinary=text is None))

        if not self._gave_up:
            self._application_task = asyncio.current_task()
            await application(scope, receive_and_count, send_if_open)

    def _frame_taken(self) -> None:
        self._frames_waiting -= 1
        if not self._frames_waiting and not self._is_reading:
            self._is_reading = True
            self.transport.resumeProducing()
