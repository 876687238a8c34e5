"""Adapters tell the driver how to talk to a server. These are for Nightlongs and for the ceiling."""

import asyncio
import json
import re
from collections.abc import Hashable
from secrets import token_hex
from typing import Any

import aiohttp

Socket = aiohttp.ClientWebSocketResponse
MOVED = re.compile(r'"tokens": ?\{"(\w+)"')


async def frame_with(socket: Socket, marker: str) -> str:
    """Skips frames until one contains the marker."""
    async with asyncio.timeout(60):
        while marker not in (frame := await socket.receive_str()):
            pass
    return frame


def command(name: str, **fields: Any) -> str:
    return json.dumps({"command": name, "id": token_hex(8), **fields})


class Adapter:
    name: str
    echoes = True
    """Whether the seat that acts is sent the action too."""
    ping = pong = ""

    def __init__(self, url: str, pid: int) -> None:
        self.url, self.pid = url, pid
        self.sessions: list[aiohttp.ClientSession] = []
        self._cookies: dict[Hashable, aiohttp.CookieJar] = {}

    def browser(self, person: Hashable = None) -> aiohttp.ClientSession:
        """A person keeps their cookies from one scenario to the next."""
        jar = aiohttp.CookieJar(unsafe=True)
        if person is not None:
            jar = self._cookies.setdefault(person, jar)
        self.sessions.append(aiohttp.ClientSession(self.url, cookie_jar=jar, raise_for_status=True))
        return self.sessions[-1]

    async def open_table(self, index: int, seats: int) -> list[Socket]:
        """Open a socket for each seat, and return the GM's first."""
        raise NotImplementedError

    async def add_tokens(self, sockets: list[Socket]) -> list[str]:
        """Puts a map on the table, and gives the token that each seat may move."""
        raise NotImplementedError

    def roll(self, seat: int) -> str:
        """Frames that deliver the roll must contain `byseat` and the seat's number."""
        return command("say", text=f"/r 1d20 # byseat{seat}")

    def move(self, token: str, column: int, row: int) -> str:
        raise NotImplementedError

    def token_in(self, frame: str) -> str | None:
        """Return the token whose move this frame delivers, if it delivers one."""
        found = MOVED.search(frame)
        return found[1] if found else None

    async def close(self) -> None:
        while self.sessions:
            await self.sessions.pop().close()


class Ceiling(Adapter):
    name = "Bare Daphne"

    async def open_table(self, index: int, seats: int) -> list[Socket]:
        http = self.browser()
        return [await http.ws_connect(f"/{index}") for _ in range(seats)]

    async def add_tokens(self, sockets: list[Socket]) -> list[str]:
        return [token_hex(8) for _ in sockets]

    def move(self, token: str, column: int, row: int) -> str:
        return command("move_tokens", tokens={token: [column, row]})


class Nightlongs(Adapter):
    name = "Nightlongs"

    def __init__(self, url: str, pid: int, campaigns: list[dict[str, Any]]) -> None:
        super().__init__(url, pid)
        self.campaigns = campaigns
        self._map_with: dict[str, str] = {}

    async def signed_in(self, index: int, seat: int) -> aiohttp.ClientSession:
        campaign = self.campaigns[index]
        http = self.browser((campaign["id"], seat))
        if not len(http.cookie_jar):
            await http.get([campaign["gm"], *campaign["players"]][seat]["sign_in"], allow_redirects=False)
        return http

    async def connect(self, index: int, seat: int, after: str = "") -> Socket:
        http = await self.signed_in(index, seat)
        return await http.ws_connect(self.campaigns[index]["socket"], params={"after": after}, origin=self.url)

    async def open_table(self, index: int, seats: int) -> list[Socket]:
        return [await self.connect(index, seat) for seat in range(seats)]

    async def add_tokens(self, sockets: list[Socket]) -> list[str]:
        """The GM moves a foe, and each player their own character."""
        gm = sockets[0]
        await gm.send_str(command("show_map"))  # Clear the table, so that the next map is sent whole.
        await gm.send_str(command("add_map"))
        board = json.loads(await frame_with(gm, '"live":false'))["map"]
        map_id, looks = board["about"]["stage"]["id"], board["looks"]
        foe = next(member for member, look in looks.items() if not look.get("seat"))
        tokens = [foe, *(member for member, look in looks.items() if look.get("seat"))]
        await gm.send_str(command("place_tokens", map=map_id, members=tokens, at=[12, 14]))
        await gm.send_str(command("show_map", map=map_id))
        for socket in sockets:
            await frame_with(socket, "A map is on the table.")
        self._map_with |= dict.fromkeys(tokens, map_id)
        return tokens

    def move(self, token: str, column: int, row: int) -> str:
        return command("move_tokens", map=self._map_with[token], to={token: [column + 0.5, row + 0.5]})
