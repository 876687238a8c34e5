"""All that the driver knows about each server."""

import base64
import json
import re
import uuid
from typing import Any

import aiohttp

Socket = aiohttp.ClientWebSocketResponse
LABEL = re.compile(r"byseat(\d+)")


class Adapter:
    def __init__(self, url: str, pid: int) -> None:
        self.url, self.pid = url, pid
        self.run_id = uuid.uuid4().hex[:6]
        self.sessions: list[aiohttp.ClientSession] = []

    def browser(self) -> aiohttp.ClientSession:
        jar = aiohttp.CookieJar(unsafe=True)
        self.sessions.append(aiohttp.ClientSession(self.url, cookie_jar=jar, raise_for_status=True))
        return self.sessions[-1]

    async def open_table(self, index: int, seats: int) -> list[Socket]:
        raise NotImplementedError

    def roll(self, seat: int, serial: int) -> dict[str, Any]:
        return {"command": "say", "id": f"{self.run_id}-{serial}", "text": f"/r 1d20 # byseat{seat}"}

    def roller_in(self, frame: str) -> int | None:
        """The seat whose roll this frame delivers, if it delivers one."""
        found = LABEL.search(frame)
        return int(found[1]) if found else None

    async def close(self) -> None:
        while self.sessions:
            await self.sessions.pop().close()


class Ceiling(Adapter):
    async def open_table(self, index: int, seats: int) -> list[Socket]:
        http = self.browser()
        return [await http.ws_connect(f"/{index}") for _ in range(seats)]


class Nightlongs(Adapter):
    def __init__(self, url: str, pid: int, campaigns: list[dict[str, Any]]) -> None:
        super().__init__(url, pid)
        self.campaigns = campaigns

    async def open_table(self, index: int, seats: int) -> list[Socket]:
        campaign, sockets = self.campaigns[index], []
        for person in [campaign["gm"], *campaign["players"]][:seats]:
            http = self.browser()
            await http.get(person["sign_in"], allow_redirects=False)
            sockets.append(await http.ws_connect(campaign["socket"], origin=self.url))
        return sockets


class Icvtt(Adapter):
    """One GM account, and so one SQLite file, a table."""

    PIXEL = base64.b64decode(
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
    )

    async def open_table(self, index: int, seats: int) -> list[Socket]:
        http, gm, sockets = self.browser(), f"{self.run_id}-{index}", []
        await http.post("/vtt/join", data={"gmname": gm})
        form = aiohttp.FormData()
        form.add_field("file", self.PIXEL, filename="map.png", content_type="image/png")
        await http.post("/vtt/import-game/t", data=form)
        for seat in range(seats):
            await http.post(f"/game/{gm}/t/login", data={"playername": f"seat{seat}", "playercolor": "#ff0000"})
            http.cookie_jar.clear()  # Only the first seat is the GM.
            sockets.append(await http.ws_connect("/vtt/websocket"))
            await sockets[-1].send_json({"name": f"seat{seat}", "gm_url": gm, "game_url": "t"})
            await sockets[-1].receive_str(timeout=20)
        return sockets

    def roll(self, seat: int, serial: int) -> dict[str, Any]:
        return {"OPID": "ROLL", "sides": 20}

    def roller_in(self, frame: str) -> int | None:
        message = json.loads(frame)
        return int(message["name"].removeprefix("seat")) if message["OPID"] == "ROLL" else None
