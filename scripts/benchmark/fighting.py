"""A Nightlongs table in a fight that never ends, for comparing the cost of commands."""

import asyncio
import json
import re
import uuid
from typing import Any

from scripts.benchmark.adapters import Socket
from scripts.benchmark.load import PATIENCE, now


class FightingTable:
    """The GM gives every command, and waits for its acknowledgement. The other seats only read."""

    def __init__(self, sockets: list[Socket]) -> None:
        self._gm = sockets[0]
        self._turn = self._hero = self._foe = ""
        self.readers = [asyncio.create_task(self._discard(socket)) for socket in sockets[1:]]

    async def _discard(self, socket: Socket) -> None:
        async for _ in socket:
            pass

    async def _give(self, due: float, command: str, **fields: Any) -> float:
        command_id = uuid.uuid4().hex
        await self._gm.send_json({"command": command, "id": command_id, **fields})
        while True:
            frame = json.loads(await self._gm.receive_str(timeout=PATIENCE))
            if "refused" in frame:
                raise RuntimeError(frame["reason"])
            panels = frame.get("panels", {})
            if turn := re.search(r'"turn":"(\w+)"', panels.get("controls", "")):
                self._turn = turn[1]
            if frame.get("ready"):
                self._hero, self._foe = (re.findall(r"cast/(\w+)", panels[each])[0] for each in ("party", "aside"))
            if frame.get("ack") == command_id:
                return now() - due

    async def begin(self) -> None:
        await self.chat_roll(now())
        await self._give(now(), "set_number", member=self._foe, number="max_health", to=9999)
        await self._give(now(), "start_fight")

    async def add_cast(self, count: int) -> None:
        for _ in range(count // 30):
            await self._give(now(), "add_foes", tier="minion", count=30)

    async def chat_roll(self, due: float) -> float:
        return await self._give(due, "say", text="/r 1d20")

    async def check(self, due: float) -> float:
        return await self._give(due, "check", member=self._hero, skill="attack")

    async def attack(self, due: float) -> float:
        return await self._give(due, "attack", member=self._hero, target=self._foe)

    async def next_turn(self, due: float) -> float:
        return await self._give(due, "end_turn", turn=self._turn)
