"""One open table: its state in memory, and the only path by which that changes."""

import asyncio
import time
from collections.abc import Sequence

from django.db import Error as DatabaseError
from django.db import IntegrityError
from msgspec import Struct

from campaigns.table import log, storage
from campaigns.table.commands.hindsight import AboutEntry
from campaigns.table.decide import Decision, decide
from campaigns.table.screens import START_AGAIN, Frame, Framer, Screen, Screens
from campaigns.table.state import State, Ticket
from campaigns.table.storage import read
from campaigns.table.writer import writer
from rules.dice.source import Dice, fair_dice
from rules.play.command import Command
from rules.refusal import Refusal

LONGEST_REPLAY = 200
NOT_STORED = "The server could not store that, so nothing happened. Its disk may be full; try again."


class Snapshot(Struct, frozen=True):
    state: State
    number: int
    online: set[str]


class Table:
    def __init__(self, campaign_id: str, state: State, number: int) -> None:
        self.id = campaign_id
        self.state = state
        self.number = number
        self.screens = Screens()
        self.dice: Dice = fair_dice
        self.last_used = time.monotonic()
        self._one_at_a_time = asyncio.Lock()

    async def perform(
        self,
        ticket: Ticket | None,
        command: Command,
        command_id: str = "",
        sender: Screen | None = None,
        faces: Sequence[int] | None = None,
    ) -> None:
        """Returns once the command is stored and shown, or raises `Refusal`."""
        seat_id = ticket.seat if ticket else ""
        async with self._one_at_a_time:
            while True:
                try:
                    decision = await self._commit(ticket, command, command_id, faces)
                    break
                except (Refusal, IntegrityError) as failure:
                    # Either may only mean that this is a resend, or that another process has moved on.
                    was_behind = await self._catch_up()
                    is_resend = await read(storage.was_stored, self.id, seat_id, command_id)
                    if is_resend:
                        if sender:
                            await sender.send(Frame(ack=command_id).text())
                        return
                    if not was_behind:
                        raise failure if isinstance(failure, Refusal) else Refusal(NOT_STORED) from None
                except DatabaseError as error:
                    raise Refusal(NOT_STORED) from error
            self.state, self.number = decision.state, self.number + 1
            await self.screens.show([decision.entry], self.state if decision.records else None, sender, command_id)

    async def _commit(
        self, ticket: Ticket | None, command: Command, command_id: str, faces: Sequence[int] | None
    ) -> Decision:
        recalled = await read(storage.recall, self.id, command.entry) if isinstance(command, AboutEntry) else None
        decision = decide(self.state, ticket, command, self.dice, recalled, faces)
        seat_id, command_id = ("", "") if command.anonymous else (ticket.seat if ticket else "", command_id)
        await writer.commit(self.id, self.number + 1, seat_id, command_id, decision, command)
        return decision

    async def relay(self, message: bytes, sender: Screen | None) -> None:
        """Passes on something that is not stored, such as a drag. It may be lost between processes."""
        await self.screens.relay(message, self.state, sender)

    async def snapshot(self) -> Snapshot:
        """The table as the database has it now."""
        async with self._one_at_a_time:
            await self._catch_up()
            return Snapshot(self.state, self.number, self.screens.online())

    async def _catch_up(self) -> bool:
        """Takes in whatever other processes have stored, and says whether there was any."""
        if (await read(storage.latest_numbers, [self.id])).get(self.id, 0) <= self.number:
            return False
        state, number = await read(storage.load_state, self.id)
        missed = []
        if number - self.number > LONGEST_REPLAY:
            await self.screens.close(self.screens.open)
        elif self.screens.open:
            missed = await read(storage.entries_between, self.id, self.number, number)
        self.state, self.number = state, number
        # First, or someone whom the other process removed would be sent what was said after.
        await self.screens.close([screen for screen in self.screens.open if not screen.still_fits(state)])
        for entry in missed:
            await self.screens.show([entry], state if entry is missed[-1] else None)
        return True

    async def connect(self, screen: Screen, cursor: str) -> None:
        """Sends what the screen missed since the entry that it last saw, and the present panels."""
        async with self._one_at_a_time:
            if not screen.still_fits(self.state):
                await screen.close(START_AGAIN)
                return
            seen = await read(storage.number_of, self.id, cursor) if cursor else self.number
            missed, fresh_log = [], None
            if seen is None or self.number - seen > LONGEST_REPLAY:
                fresh_log = await read(log.page, self.id, screen.viewer, self.number)
            elif seen < self.number:
                missed = await read(storage.entries_between, self.id, seen, self.number)

            online = self.screens.online()
            frame = Framer(missed, self.state, online | {screen.ticket.seat}, self.screens).frame(screen)
            frame.ready = True
            if fresh_log:
                frame.log, frame.cursor = fresh_log.html, fresh_log.cursor
            await screen.send(frame.text())
            self.screens.open.append(screen)
            if screen.is_seated and screen.ticket.seat not in online:
                await self.screens.show([], self.state)

    async def disconnect(self, screen: Screen) -> None:
        self.screens.open = [each for each in self.screens.open if each is not screen]
        self.last_used = time.monotonic()
        if screen.is_seated and screen.ticket.seat not in self.screens.online():
            await self.screens.show([], self.state)
