"""From a command to an entry, with no input or output."""

import time
from collections.abc import Sequence

from msgspec import Struct

from campaigns.features.real_dice.rolling import RealDice
from campaigns.table.engine.changes import compare
from campaigns.table.engine.draft import Draft, actor_for
from campaigns.table.engine.entry import Entry, Marked
from campaigns.table.engine.state import State, Ticket
from campaigns.table.view.visibility import Viewer
from rules.dice.source import Dice
from rules.play import tokens
from rules.play.command import Command
from rules.play.game import new_id
from rules.play.lines import Speaker
from rules.play.play import Actor
from rules.refusal import Refusal

NOBODY = Actor("", Speaker(""), is_gm=False)
"""Acts for someone who has no seat yet, or who is not to be named."""


class Decision(Struct, frozen=True):
    state: State
    entry: Entry
    records: dict[str, Struct | None]


def _authorised(state: State, ticket: Ticket | None, command: Command) -> Actor:
    if ticket is None and command.allowed == "newcomers":
        return NOBODY
    seat = state.seat_for(ticket) if ticket else None
    if seat is None:
        raise Refusal("You do not have a seat at this table.")
    if command.allowed in ("gm", "newcomers") and seat.role != "gm":
        raise Refusal("Only the GM can do that.")
    if command.allowed == "players" and seat.role == "spectator":
        raise Refusal("Spectators can watch and chat. To play, choose Join as a player on the Table tab.")
    return NOBODY if command.anonymous else actor_for(seat)


def _plays_on(state: State, draft: Draft) -> bool:
    before, after = state.game.fight, draft.game.fight
    return any(line.throws for line in draft.lines) or bool(before and after and before.turn_id != after.turn_id)


def decide(
    state: State,
    ticket: Ticket | None,
    command: Command,
    dice: Dice,
    recalled: Marked | None = None,
    faces: Sequence[int] | None = None,
) -> Decision:
    """`faces` are from someone who rolls real dice, and are empty until they have been asked."""
    actor = _authorised(state, ticket, command)
    if faces is not None and state.room.real_dice and actor.seat:
        viewer = Viewer.at(state.seats[actor.seat])
        draft = RealDice(command, viewer, lambda dice: Draft(state, actor, dice, recalled)).applied(faces, dice)
    elif faces:
        raise Refusal("The GM has not allowed real dice.")
    else:
        draft = Draft(state, actor, dice, recalled)
        command.apply(draft)
    before, game = state.game, draft.game
    if game.boards is not before.boards or game.atlas is not before.atlas or game.cast is not before.cast:
        draft.dice = dice
        tokens.look_around(draft)
    if state.room.paused and not actor.is_gm and _plays_on(state, draft):
        raise Refusal("The table is paused. Rolls and turns wait until the GM resumes.")
    after = draft.state()
    changes, records = compare(state, after)
    if not state.seats:
        # Stored from the first, or a later version's defaults would change the rules of a campaign under way.
        records["options"] = after.game.options
    undoable = bool(command.undoable and changes and (draft.lines or command.quiet))
    return Decision(after, Entry(new_id(), int(time.time()), draft.lines, changes, undoable, draft.marking), records)
