"""Progress clocks, which the players see unless they are secret."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from campaigns.features.nights.commands.running import marked, note_progress
from campaigns.features.nights.state import Clock, Nights
from campaigns.table.engine.draft import Draft
from rules.play.command import Command, Id
from rules.play.game import new_id
from rules.play.lines import Shown
from rules.refusal import Refusal
from rules.words import checked_name

MOST_CLOCKS = 12
NAME_LENGTH = 60


def _clock(play: Draft, clock_id: str) -> Clock:
    clock = next((each for each in play[Nights].clocks if each.id == clock_id), None)
    if clock is None:
        raise Refusal("That clock is no longer there.")
    return clock


def _tell(play: Draft, clock: Clock, template: str) -> None:
    shown: Shown = "gm" if clock.secret else "all"
    play.tell("clock", template, name=clock.name, filled=clock.filled, size=clock.size, shown=shown)


def _put(play: Draft, clock: Clock, template: str) -> None:
    clocks = {each.id: each for each in (*play[Nights].clocks, clock)}
    play[Nights] = replace(play[Nights], clocks=tuple(clocks.values()))
    _tell(play, clock, template)


class AddClock(Command, frozen=True, tag="add_clock"):
    name: str
    size: Annotated[int, Meta(ge=2, le=12)] = 6
    secret: bool = False

    def apply(self, play: Draft) -> None:
        if len(play[Nights].clocks) >= MOST_CLOCKS:
            raise Refusal(f"A campaign can have {MOST_CLOCKS} clocks at most. Remove one first.")
        name = checked_name(self.name, "A clock’s name", NAME_LENGTH)
        _put(play, Clock(new_id(), name, self.size, secret=self.secret), "A clock starts: {name}, 0 of {size}.")


class TickClock(Command, frozen=True, tag="tick_clock"):
    clock: Id
    by: Literal[-1, 1] = 1

    def apply(self, play: Draft) -> None:
        clock = _clock(play, self.clock)
        if not 0 <= clock.filled + self.by <= clock.size:
            raise Refusal(f"That clock is already {'full' if clock.filled else 'empty'}.")
        clock = replace(clock, filled=clock.filled + self.by)
        # Clocks outlast an adventure, and one that filled on another night says nothing of how this one ends.
        if play[Nights].progress.played:
            ran_out = marked(play[Nights].progress.ran_out, clock.id, among=clock.is_full and clock.secret)
            note_progress(play, ran_out=ran_out)
        _put(play, clock, "{name}: the clock is full." if clock.is_full else "{name}: {filled} of {size}.")


class HideClock(Command, frozen=True, tag="hide_clock"):
    clock: Id
    secret: bool

    def apply(self, play: Draft) -> None:
        clock = _clock(play, self.clock)
        if clock.secret != self.secret:
            template = "{name} is now a secret clock." if self.secret else "A clock shows: {name}, {filled} of {size}."
            _put(play, replace(clock, secret=self.secret), template)


class RemoveClock(Command, frozen=True, tag="remove_clock"):
    clock: Id

    def apply(self, play: Draft) -> None:
        clock = _clock(play, self.clock)
        play[Nights] = replace(play[Nights], clocks=tuple(each for each in play[Nights].clocks if each is not clock))
        _tell(play, clock, "A clock is put away: {name}.")


COMMANDS = (AddClock, TickClock, HideClock, RemoveClock)
