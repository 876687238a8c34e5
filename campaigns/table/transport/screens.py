"""The sockets open at one table, and the frames that keep each of them up to date."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import ClassVar

from msgspec import Raw, Struct, json

from campaigns.features.maps import gestures
from campaigns.features.maps.feed import NO_MAP, Feed, View
from campaigns.features.real_dice.rolling import Handful
from campaigns.table.engine.entry import Entry, EntryMark
from campaigns.table.engine.map_records import is_on_a_map
from campaigns.table.engine.state import State, Ticket
from campaigns.table.view import log
from campaigns.table.view.layout import Section, sections_for
from campaigns.table.view.memo import Memo
from campaigns.table.view.panels import Renderer, changed
from campaigns.table.view.visibility import Viewer, Visibility, lore_changed_for, viewer_for

START_AGAIN = 4001
"""The close code for a socket whose seat, role or sign-in is no longer what it was."""

# Markup is a subclass of str, which msgspec leaves to a hook.
_encoder = json.Encoder(enc_hook=str)
_gesture = json.Decoder(gestures.Gesture)


class Frame(Struct, omit_defaults=True):
    entries: list[log.Sent] | None = None
    marks: list[tuple[EntryMark, str]] | None = None
    log: str | None = None
    """The whole log, in place of one that is too far behind."""
    cursor: str | None = None
    panels: dict[str, str] | None = None
    map: Raw | None = None
    gesture: gestures.Gesture | None = None
    lore: bool = False
    show: str | None = None
    """A lore page to put on the screen."""
    ready: bool = False
    ack: str | None = None
    refused: str | None = None
    reason: str | None = None
    dice: Sequence[Handful] | None = None
    """With a refusal: the real dice that the command needs."""

    def text(self) -> str:
        return _encoder.encode(self).decode()


NOTHING = Frame()


@dataclass(eq=False, slots=True)
class Screen:
    is_seated: ClassVar[bool] = True

    user_id: int
    ticket: Ticket
    viewer: Viewer
    send: Callable[[str], Awaitable[None]]
    close: Callable[[int], Awaitable[None]]
    sections: Sequence[Section] = field(default=())
    map: View = field(default_factory=lambda: NO_MAP)

    def still_fits(self, state: State) -> bool:
        seat = state.seat_for(self.ticket)
        preview = self.viewer.seat if self.viewer.previewed_by else ""
        return seat is not None and viewer_for(state, seat, preview) == self.viewer

    def laid_out(self, state: State, visibility: Visibility) -> Sequence[Section]:
        return sections_for(visibility.of(self.viewer), visibility.memo)


def _only_on_a_map(entry: Entry, state: State) -> bool:
    """No panel shows where things are, unless the game's fights are fought on the grid."""
    on_a_map = bool(entry.changes) and all(is_on_a_map(change.key[0]) for change in entry.changes)
    return on_a_map and not (state.system.footwork and state.game.fight)


class Framer:
    """Makes each screen's frame for one moment at the table, rendering nothing twice."""

    def __init__(
        self, entries: Sequence[Entry], state: State | None, online: Collection[str], screens: "Screens"
    ) -> None:
        self._entries, self._feed = entries, screens.feed
        self._now = (state, Visibility(state, online, screens.memo)) if state else None
        self._keeps_panels = state is not None and len(entries) == 1 and _only_on_a_map(entries[0], state)
        self._render = Renderer(screens.memo)
        self._updates: dict[tuple[int, int], tuple[Section | None, Section, dict[str, str]]] = {}
        self._sent: list[tuple[Entry, log.Reading, log.Sent]] = []

    def frame(self, screen: Screen) -> Frame:
        frame = Frame()
        for entry in self._entries:
            seen = log.reading(screen.viewer, entry)
            frame.lore |= lore_changed_for(screen.viewer, entry)
            if seen.lines:
                if seen.lines[0].kind == "show":
                    frame.show = seen.lines[0].page
                frame.entries = [*(frame.entries or ()), self._as_sent(entry, seen)]
                frame.cursor = entry.id
                if entry.marking:
                    frame.marks = [*(frame.marks or ()), entry.marking]
        if self._now:
            screen.map, frame.map = self._feed.update(screen.map, *self._now, is_gm=screen.viewer.is_gm)
        if self._now and not (self._keeps_panels and screen.sections):
            sections = screen.laid_out(*self._now)
            panels: dict[str, str] = {}
            for old, new in zip_longest(screen.sections, sections):
                if old is not new:
                    panels |= self._update(old, new)
            screen.sections, frame.panels = sections, panels or None
        return frame

    def _update(self, old: Section | None, new: Section) -> dict[str, str]:
        key = id(old), id(new)
        if key not in self._updates:
            # Both are kept, or another list could take the place in memory that names it.
            self._updates[key] = old, new, {each.id: self._render(each) for each in (changed(old, new) if old else new)}
        return self._updates[key][2]

    def _as_sent(self, entry: Entry, seen: log.Reading) -> log.Sent:
        for other, other_seen, sent in self._sent[-4:]:
            if other is entry and other_seen == seen:
                return sent
        sent = log.as_sent(entry, seen.lines, log.render(entry, seen))
        self._sent.append((entry, seen, sent))
        return sent


class Screens:
    def __init__(self) -> None:
        self.open: list[Screen] = []
        self.feed, self.memo = Feed(), Memo()
        self.elsewhere: set[str] = set()
        """The seats that are online at other processes."""

    def here(self) -> set[str]:
        return {screen.ticket.seat for screen in self.open if screen.is_seated}

    def online(self) -> set[str]:
        return self.here() | self.elsewhere

    async def show(
        self, entries: Sequence[Entry], state: State | None, sender: Screen | None = None, ack: str | None = None
    ) -> None:
        """Pass the state if it, or who is online, may have changed."""
        if state:
            await self.close([screen for screen in self.open if not screen.still_fits(state)], sender, ack)
        framer = Framer(entries, state, self.online() if state else (), self)
        last, text, texts = NOTHING, "", []
        for screen in self.open:
            frame = framer.frame(screen)
            if screen is sender:
                frame.ack = ack
            if frame != NOTHING:
                last, text = frame, text if frame == last else frame.text()
                texts.append((screen, text))
        # Only now: each send goes through the kernel, and the code after it runs from cold caches.
        for screen, text in texts:
            await screen.send(text)

    async def relay(self, message: bytes, state: State, sender: Screen | None) -> None:
        """Shows something that is not stored to the screens that may see it."""
        gesture = _gesture.decode(message)
        seen = {is_gm: gestures.seen(gesture, state, is_gm=is_gm) for is_gm in (False, True)}
        frames = {is_gm: Frame(gesture=each).text() for is_gm, each in seen.items() if each}
        for screen in list(self.open):
            if screen is not sender and screen.viewer.is_gm in frames:
                await screen.send(frames[screen.viewer.is_gm])

    async def close(self, screens: Sequence[Screen], sender: Screen | None = None, ack: str | None = None) -> None:
        self.open = [screen for screen in self.open if screen not in screens]
        for screen in screens:
            if screen is sender:
                await screen.send(Frame(ack=ack).text())
            await screen.close(START_AGAIN)
