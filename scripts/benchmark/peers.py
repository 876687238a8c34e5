"""Drives other tabletops, which whoever runs the benchmark has started."""

import base64
import json
import uuid
from typing import Any

import aiohttp

from scripts.benchmark.adapters import Adapter, Socket, frame_with


class Icvtt(Adapter):
    """Drives ICVTT. Each table has its own GM account, and so its own SQLite file."""

    name = "ICVTT"
    PIXEL = base64.b64decode(
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
    )

    async def open_table(self, index: int, seats: int) -> list[Socket]:
        http, gm, sockets = self.browser(), uuid.uuid4().hex[:12], []
        await http.post("/vtt/join", data={"gmname": gm})
        form = aiohttp.FormData()
        form.add_field("file", self.PIXEL, filename="map.png", content_type="image/png")
        await http.post("/vtt/import-game/t", data=form)
        for seat in range(seats):
            await http.post(f"/game/{gm}/t/login", data={"playername": f"byseat{seat}", "playercolor": "#ff0000"})
            http.cookie_jar.clear()  # Only the first seat is the GM.
            sockets.append(await http.ws_connect("/vtt/websocket"))
            await sockets[-1].send_json({"name": f"byseat{seat}", "gm_url": gm, "game_url": "t"})
            await frame_with(sockets[-1], '"ACCEPT"')
        return sockets

    async def add_tokens(self, sockets: list[Socket]) -> list[str]:
        for _ in sockets:
            await sockets[0].send_json(
                {"OPID": "CREATE", "posx": 5, "posy": 5, "size": 50, "urls": ["/static/d20.png"]}
            )
        return [str(json.loads(await frame_with(sockets[0], '"CREATE"'))["tokens"][0]["id"]) for _ in sockets]

    def roll(self, seat: int) -> str:
        return json.dumps({"OPID": "ROLL", "sides": 20})

    def move(self, token: str, column: int, row: int) -> str:
        change = {"id": int(token), "posx": 25 + 40 * column, "posy": 25 + 40 * row}
        return json.dumps({"OPID": "UPDATE", "changes": [change]})

    def token_in(self, frame: str) -> str | None:
        return str(json.loads(frame)["tokens"][0]["id"]) if '"UPDATE"' in frame else None


class PlanarAlly(Adapter):
    """Drives PlanarAlly by Socket.IO. Each seat number is one account for all tables, as signing up is slow."""

    name = "PlanarAlly"
    echoes = False
    ping, pong = "2", "3"
    SPACE = "/planarally,"
    # Its browsers roll, and the server passes on what they say. This stands for a 1d20.
    DIE = json.dumps({"input": "1d20", "amount": 1, "die": "d20", "type": 0, "status": 3, "output": [11]})
    ROLL = f'{{"parts": [{DIE}], "result": "11"}}'

    def __init__(self, url: str, pid: int) -> None:
        super().__init__(url, pid)
        self._accounts = uuid.uuid4().hex[:6]

    def _event(self, *event: Any, ack: str = "") -> str:
        return f"42{self.SPACE}{ack}{json.dumps(event)}"

    async def open_table(self, index: int, seats: int) -> list[Socket]:
        room, sockets, invitation = uuid.uuid4().hex[:12], [], None
        for seat in range(seats):
            http = self.browser(seat)
            if not len(http.cookie_jar):
                account = {"username": f"{self._accounts}-{seat}", "password": uuid.uuid4().hex}
                await http.post("/api/register", json=account)
            if invitation:
                await http.post("/api/invite", json={"code": invitation})
            else:
                await http.post("/api/rooms", json={"name": room, "logo": -1})
            place = {"user": f"{self._accounts}-0", "room": room, "EIO": "4", "transport": "websocket"}
            socket = await http.ws_connect("/socket.io/", params=place)
            await frame_with(socket, "pingInterval")
            await socket.send_str(f"40{self.SPACE}")
            await frame_with(socket, f"40{self.SPACE}")
            await socket.send_str(self._event("Location.Load"))
            invitation = _data_in(await frame_with(socket, "Room.Info.Set"))["invitationCode"]
            await frame_with(socket, "Location.Loaded")
            sockets.append(socket)
        return sockets

    async def add_tokens(self, sockets: list[Socket]) -> list[str]:
        tokens = [str(uuid.uuid4()) for _ in sockets]
        for seat, (socket, token) in enumerate(zip(sockets, tokens, strict=True)):
            shape = _shape(token, f"{self._accounts}-{seat}")
            added = {"shape": shape, "floor": "ground", "layer": "tokens", "temporary": False}
            await socket.send_str(self._event("Shape.Add", added, ack="1"))
            await frame_with(socket, f"43{self.SPACE}1")
        return tokens

    def roll(self, seat: int) -> str:
        return self._event("Dice.Roll.Result", {"player": f"byseat{seat}", "roll": self.ROLL, "shareWith": "all"})

    def move(self, token: str, column: int, row: int) -> str:
        shape = {"uuid": token, "position": {"angle": 0, "points": [[50 * column, 50 * row]]}}
        return self._event("Shapes.Position.Update", {"shapes": [shape], "temporary": False})

    def token_in(self, frame: str) -> str | None:
        return _data_in(frame)[0]["uuid"] if "Shapes.Position.Update" in frame else None


def _data_in(frame: str) -> Any:
    return json.loads(frame.partition(",")[2])[1]


def _shape(token: str, owner: str) -> dict[str, Any]:
    """A round token, with every field that PlanarAlly requires."""
    zeros = "vision_obstruction badge angle stroke_width size_x size_y"
    lists = "custom_data trackers auras notes"
    nulls = "group character cell_fill_colour cell_stroke_colour cell_stroke_width variants viewing_angle"
    flags = (
        "name_visible movement_obstruction show_badge default_edit_access default_vision_access is_invisible is_door "
        "default_movement_access is_defeated is_locked ignore_zoom_size is_teleport_zone odd_hex_orientation show_cells"
    )
    blanks: list[tuple[str, object]] = [(zeros, 0), (lists, []), (nulls, None), (flags, False)]
    access = {"shape": token, "user": owner, "edit_access": True, "movement_access": True, "vision_access": True}
    return {
        **{field: blank for fields, blank in blanks for field in fields.split()},
        **{"uuid": token, "owners": [access], "type_": "circulartoken", "x": 50, "y": 50, "radius": 25},
        **{"name": "t", "text": "t", "font": "10px serif", "fill_colour": "red", "stroke_colour": "black"},
        **{"draw_operator": "source-over", "options": "[]"},
    }
