"""Daphne, with a limit on the size of a request."""

import gc
import sys
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # First, as it installs Twisted's reactor.  # isort: skip
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from nightlongs.asgi import application
from rules.refusal import Refusal

# Daphne's cap also applies to what we send, and a big table's first frame can pass its default.
LARGEST_MESSAGE = 16 * 2**20
LARGEST_FORM = 2**20


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would buffer a body of any size before the application saw it."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._refuse_past_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._refuse_past_limit(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *args: bytes) -> None:
        if not self._refused:
            super().requestReceived(*args)

    def _refuse_past_limit(self, size: int) -> None:
        # Twisted parses forms on the event loop, where a large one would stall every table.
        kind = (self.getHeader(b"content-type") or b"").lower()
        limit = LARGEST_FORM if b"form" in kind else settings.LARGEST_REQUEST
        if size > limit and not self._refused:
            self._refused = True
            body = f"That is too large: the limit is {limit // 2**20} MB."
            head = f"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nContent-Length: {len(body)}"
            self.channel.transport.write(f"{head}\r\nConnection: close\r\n\r\n{body}".encode())
            self.channel.loseConnection()


class PromptSocket(WebSocketProtocol):  # type: ignore[misc]
    """Twisted queues every frame, then has the event loop start and stop watching the socket to send it."""

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        transport = self.transport
        if self.state == self.STATE_OPEN and not (transport.dataBuffer or transport._tempDataLen):
            # Anything that does not go at once, and any failure, is left to Twisted's own path.
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, sync, chopsize)


class TableServer(Server):  # type: ignore[misc]
    failure = ""

    def listen_error(self, failure: Any) -> None:
        self.failure = (
            getattr(getattr(failure.value, "socketError", None), "strerror", None) or failure.getErrorMessage()
        )
        self.stop()

    def bound_requests(self) -> None:
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded


def run(interface: str, port: int, on_ready: Callable[[int], None], app: Any = application) -> None:
    def ready() -> None:
        server.bound_requests()
        server.ws_factory.protocol = PromptSocket
        on_ready(server.listening_addresses[0][1])
        # What start-up made lives for good; without this every full collection walks it, and tables wait.
        gc.collect()
        gc.freeze()
        # How long a page being drawn in another thread can keep the GIL from the tables. The default is 5 ms.
        sys.setswitchinterval(0.0005)

    server = TableServer(
        app,
        [f"tcp:port={port}:interface={interface}:backlog=1024"],
        ready_callable=ready,
        websocket_timeout=-1,
        websocket_max_message_size=LARGEST_MESSAGE,
        server_name="",
    )
    server.run()
    if server.failure:
        raise Refusal(f"Cannot listen on port {port}: {server.failure}. Choose another with --port.")
