"""One open table: its state in memory, and the only path by which that changes."""

import asyncio
import time
from collections.abc import Sequence
from typing import Protocol

from django.db import Error as DatabaseError
from django.db import IntegrityError
from msgspec import Struct

from campaigns.table.engine.commands.undo import AboutEntry
from campaigns.table.engine.decide import Decision, decide
from campaigns.table.engine.entry import Marked
from campaigns.table.engine.seat import Ticket
from campaigns.table.engine.state import State
from campaigns.table.store import loading
from campaigns.table.store.catch_up import CaughtUp, catch_up_from
from campaigns.table.store.loading import read
from campaigns.table.store.writer import Rows, Write, turn_at, write_for, writer
from campaigns.table.transport.screens import START_AGAIN, Frame, Framer, Screen, Screens
from campaigns.table.view import log
from campaigns.table.view.memo import Memo
from rules.dice.source import Dice, fair_dice
from rules.play.command import Command
from rules.refusal import Refusal

LONGEST_REPLAY = 200
NOT_STORED = "The server could not store that, so nothing happened. Its disk may be full; try again."


class Snapshot(Struct, frozen=True):
    state: State
    number: int
    online: set[str]
    memo: Memo


class Order(Struct, frozen=True):
    """A command as it was given."""

    ticket: Ticket | None
    command: Command
    id: str
    faces: Sequence[int] | None
    also: Rows | None

    @property
    def seat(self) -> str:
        return self.ticket.seat if self.ticket else ""


class OtherProcesses(Protocol):
    """The other servers that have this table open. `peers.Peers` reaches them through Redis."""

    def tell_of_entry(self) -> None: ...

    def tell_who_is_here(self) -> None: ...

    def relay(self, message: bytes) -> None: ...


class Table:
    def __init__(self, campaign_id: str, state: State, number: int) -> None:
        self.id = campaign_id
        self.state = state
        self.number = number
        self.screens = Screens()
        self.peers: OtherProcesses | None = None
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
        also: Rows | None = None,
    ) -> None:
        """Returns once the command is stored and shown, or raises `Refusal`."""
        order = Order(ticket, command, command_id, faces, also)
        async with self._one_at_a_time:
            try:
                decision = await self._commit(order)
            except (Refusal, IntegrityError) as failure:
                # Either may only mean that this is a resend.
                if not await read(loading.was_stored, self.id, order.seat, command_id):
                    raise failure if isinstance(failure, Refusal) else Refusal(NOT_STORED) from None
                if sender:
                    await sender.send(Frame(ack=command_id).text())
                return
            except DatabaseError as error:
                raise Refusal(NOT_STORED) from error
            self.state, self.number, self.last_used = decision.state, self.number + 1, time.monotonic()
            if self.peers:
                self.peers.tell_of_entry()
            await self.screens.show([decision.entry], self.state if decision.records else None, sender, command_id)

    async def _commit(self, order: Order) -> Decision:
        try:
            recalled = await read(self._recall, order, self.state) if isinstance(order.command, AboutEntry) else None
            decision, write = self._decide(order, self.state, self.number, recalled)
            await writer.commit(write)
            return decision
        except (Refusal, IntegrityError):
            if not await self._is_behind():
                raise
        try:
            news, decision = await read(self._commit_in_turn, order)
        except (Refusal, IntegrityError):
            await self._catch_up()
            raise
        await self._take_in(news)
        return decision

    def _commit_in_turn(self, order: Order) -> tuple[CaughtUp, Decision]:
        """After losing to another process. Were it just to reload and try again, a busy one could win every time."""
        with turn_at(self.id) as store:
            news = catch_up_from(self.id, self.state, self.number, LONGEST_REPLAY)
            decision, write = self._decide(order, news.state, news.number, self._recall(order, news.state))
            store(write)
        return news, decision

    def _recall(self, order: Order, state: State) -> Marked | None:
        command, live_map = order.command, state.game.atlas.showing
        if not isinstance(command, AboutEntry):
            return None
        return loading.recall(self.id, command.entry, lambda keys, by: command.means(live_map, keys, by == order.seat))

    def _decide(self, order: Order, state: State, number: int, recalled: Marked | None) -> tuple[Decision, Write]:
        decision = decide(state, order.ticket, order.command, self.dice, recalled, order.faces)
        seat, command_id = order.seat, order.id
        if order.command.anonymous:
            seat, command_id = "", loading.disguised(seat, command_id)
        return decision, write_for(self.id, number + 1, seat, command_id, decision, order.also)

    async def relay(self, message: bytes, sender: Screen | None) -> None:
        """Passes on something that is not stored, such as a drag. It may be lost between processes."""
        await self.screens.relay(message, self.state, sender)
        if self.peers:
            self.peers.relay(message)

    async def snapshot(self) -> Snapshot:
        """The table as the database has it now."""
        async with self._one_at_a_time:
            await self._catch_up()
            return Snapshot(self.state, self.number, self.screens.online(), self.screens.memo)

    async def _is_behind(self) -> bool:
        return (await read(loading.latest_numbers, [self.id])).get(self.id, 0) > self.number

    async def _catch_up(self) -> None:
        if await self._is_behind():
            await self._take_in(await read(catch_up_from, self.id, self.state, self.number, LONGEST_REPLAY))

    async def _take_in(self, news: CaughtUp) -> None:
        self.state, self.number = news.state, news.number
        if news.missed is None:
            await self.screens.close(self.screens.open)
            return
        # First, or someone whom the other process removed would be sent what was said after.
        await self.screens.close([screen for screen in self.screens.open if not screen.still_fits(news.state)])
        for entry in news.missed:
            await self.screens.show([entry], news.state if entry is news.missed[-1] else None)

    async def connect(self, screen: Screen, cursor: str) -> None:
        """Sends what the screen missed since the entry that it last saw, and the present panels."""
        async with self._one_at_a_time:
            if not screen.still_fits(self.state):
                await screen.close(START_AGAIN)
                return
            seen = await read(loading.number_of, self.id, cursor) if cursor else self.number
            missed, fresh_log = [], None
            if seen is None or self.number - seen > LONGEST_REPLAY:
                fresh_log = await read(log.page, self.id, screen.viewer, self.number)
            elif seen < self.number:
                missed = await read(loading.entries_between, self.id, seen, self.number)

            online = self.screens.online()
            frame = Framer(missed, self.state, online | {screen.ticket.seat}, self.screens).frame(screen)
            frame.ready = True
            if fresh_log:
                frame.log, frame.cursor = fresh_log.html, fresh_log.cursor
            await screen.send(frame.text())
            self.screens.open.append(screen)
            if self.peers:
                self.peers.tell_who_is_here()
            if screen.is_seated and screen.ticket.seat not in online:
                await self.screens.show([], self.state)

    async def disconnect(self, screen: Screen) -> None:
        self.screens.open = [each for each in self.screens.open if each is not screen]
        self.last_used = time.monotonic()
        if self.peers:
            self.peers.tell_who_is_here()
        if screen.is_seated and screen.ticket.seat not in self.screens.online():
            await self.screens.show([], self.state)
