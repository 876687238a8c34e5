"""The ceiling: bare Daphne, passing each message to every socket on the same path and storing nothing."""

from collections import defaultdict
from typing import Any

rooms: dict[str, list[Any]] = defaultdict(list)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})
        return
    await receive()
    await send({"type": "websocket.accept"})
    room = rooms[scope["path"]]
    room.append(send)
    while (message := await receive())["type"] == "websocket.receive":
        for other in room:
            await other({"type": "websocket.send", "text": message["text"]})
    room.remove(send)
