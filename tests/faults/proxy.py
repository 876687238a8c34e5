"""A bad network between the tests' own clients and their own server, on loopback."""

import asyncio
import socket
import struct
from contextlib import suppress


class Link:
    """One connection. Each direction passes, swallows or holds what it is given."""

    def __init__(self, client, server):
        self.client, self.server = client, server
        self.upward = self.downward = "pass"
        self.swallowed = {"upward": bytearray(), "downward": bytearray()}

    async def carry(self, direction, reader, writer):
        with suppress(OSError):
            while getattr(self, direction) != "hold" and (data := await reader.read(2**16)):
                if getattr(self, direction) == "swallow":
                    self.swallowed[direction] += data
                else:
                    writer.write(data)
                    await writer.drain()
        # On a half-open link, even the news that one end has gone does not get through.
        if getattr(self, direction) == "pass":
            writer.close()

    def reset(self, *ends):
        for end in ends:
            with suppress(OSError):
                end.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            end.transport.abort()


class Proxy:
    """Faults strike the connections that are open at the time. New ones work."""

    def __init__(self, server):
        self.server, self.links = server, []

    async def start(self):
        self.listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.origin = f"http://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"

    async def _accept(self, from_client, client):
        try:
            if not self.server.port:
                raise ConnectionRefusedError
            from_server, server = await asyncio.open_connection("127.0.0.1", self.server.port)
        except OSError:
            client.close()
            return
        link = Link(client, server)
        self.links.append(link)
        await asyncio.gather(link.carry("upward", from_client, server), link.carry("downward", from_server, client))

    def impair(self, *, upward="pass", downward="pass"):
        for link in self.links:
            if link.upward == link.downward == "pass":
                link.upward, link.downward = upward, downward

    def drop(self):
        """Both ends are told at once."""
        for link in self.links:
            link.reset(link.client, link.server)
        self.links = []

    def give_up(self):
        """As a browser does when it hears nothing. The server is not told, and its end stays open."""
        self.impair(upward="swallow", downward="swallow")
        for link in self.links:
            link.upward = "swallow"
            link.reset(link.client)

    def close(self):
        self.listener.close()
        self.drop()
