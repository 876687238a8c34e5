"""The working copy of a table that one command changes."""

from typing import Any

from msgspec.structs import replace

from campaigns.table.engine.entry import EntryMark, Marked
from campaigns.table.engine.feature_state import Kind, state_of
from campaigns.table.engine.seat import Seat
from campaigns.table.engine.state import State
from campaigns.table.installed import declared
from rules.dice.source import Dice
from rules.play.lines import Speaker
from rules.play.play import Actor, Play
from rules.refusal import Refusal


def actor_for(seat: Seat) -> Actor:
    is_gm = seat.role == "gm"
    return Actor(seat.id, Speaker(seat.name, seat.colour, "crown" if is_gm else ""), is_gm)


class Draft(Play[Any, Any, Any]):
    """A draft is the working copy of a whole table: the game, the seats, the details and the features' state."""

    def __init__(self, state: State, actor: Actor, dice: Dice, recalled: Marked | None) -> None:
        super().__init__(state.system, state.game, actor, dice)
        self._start = state
        self.details = state.details
        self.seats = state.seats
        self.features = state.features
        self.recalled = recalled
        self.marking: tuple[EntryMark, str] | None = None

    def __getitem__(self, kind: type[Kind]) -> Kind:
        return state_of(kind, self.features)

    def __setitem__(self, kind: type[Kind], value: Kind) -> None:
        self.features = {**self.features, kind.key: value}

    def state(self) -> State:
        state = State(self.system, self.details, self.seats, self.game, self.features)
        return self._start if state == self._start else state

    def names_in_story(self) -> list[str]:
        return [name for names_in in declared("names_in_story") for name in names_in(self.state())]

    def seat(self, seat_id: str) -> Seat:
        if seat_id not in self.seats:
            raise Refusal("That person is no longer at the table.")
        return self.seats[seat_id]

    def put_seat(self, seat: Seat, **fields: Any) -> None:
        self.seats = {**self.seats, seat.id: replace(seat, **fields)}

    def update_details(self, **fields: Any) -> None:
        self.details = replace(self.details, **fields)
