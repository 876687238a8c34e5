"""From a command to an entry, with no input or output."""

import time

from msgspec import Struct

from campaigns.table.changes import compare
from campaigns.table.draft import Draft, actor_for
from campaigns.table.entry import Entry, Marked
from campaigns.table.state import State, Ticket
from rules.dice.source import Dice
from rules.play.command import Command
from rules.play.game import new_id
from rules.play.lines import Speaker
from rules.play.play import Actor
from rules.refusal import Refusal

THE_DOOR = Actor("", Speaker(""), is_gm=False)
"""Acts for someone who has no seat yet."""


class Decision(Struct, frozen=True):
    state: State
    entry: Entry
    records: dict[str, Struct | None]


def _authorised(state: State, ticket: Ticket | None, command: Command) -> Actor:
    if ticket is None and command.allowed == "newcomers":
        return THE_DOOR
    seat = state.seat_for(ticket) if ticket else None
    if seat is None:
        raise Refusal("You do not have a seat at this table.")
    if command.allowed in ("gm", "newcomers") and seat.role != "gm":
        raise Refusal("Only the GM can do that.")
    if command.allowed == "players" and seat.role == "spectator":
        raise Refusal("Spectators can watch and chat. Ask the GM to make you a player.")
    return actor_for(seat)


def decide(
    state: State, ticket: Ticket | None, command: Command, dice: Dice, recalled: Marked | None = None
) -> Decision:
    draft = Draft(state, _authorised(state, ticket, command), dice, recalled)
    command.apply(draft)
    after = draft.state()
    changes, records = compare(state, after)
    undoable = bool(command.undoable and changes and draft.lines)
    return Decision(after, Entry(new_id(), int(time.time()), draft.lines, changes, undoable, draft.marking), records)
