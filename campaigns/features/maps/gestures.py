"""Handles drags and pings, which are passed on to other screens as they happen and are never stored."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from campaigns.table.engine.seat import Seat
from campaigns.table.engine.state import State
from campaigns.table.view.visibility import board_for
from rules.board.grid import Point
from rules.play.command import Id
from rules.play.tokens import MOST_TOKENS, party_outlook, tokens_in_view


class Gesture(Struct, frozen=True, omit_defaults=True):
    map: Id
    drag: Annotated[dict[Id, Point | None], Meta(max_length=MOST_TOKENS)] = {}
    """Where each token is being held, or None for a token that has been let go."""
    ping: Point | None = None
    colour: Id = ""
    by: Id = ""


def made_by(seat: Seat, gesture: Gesture, state: State) -> Gesture | None:
    """Return the part of a gesture that the seat is allowed to make, with the seat's name and colour."""
    cast, is_gm = state.game.cast, seat.role == "gm"
    board = board_for(state.game, is_gm=is_gm)
    if seat.role == "spectator" or board is None or board.id != gesture.map:
        return None
    drag = {key: at for key, at in gesture.drag.items() if key in board.tokens and (is_gm or cast[key].seat == seat.id)}
    return Gesture(board.id, drag, gesture.ping, seat.colour, seat.name) if drag or gesture.ping else None


def seen(gesture: Gesture, state: State, *, is_gm: bool) -> Gesture | None:
    """Return the part of a gesture that the GM or the players may see.

    When a token with no player is dragged into the fog, the players see it as let go.
    """
    game = state.game
    board = board_for(game, is_gm=is_gm)
    if board is None or board.id != gesture.map:
        return None
    if is_gm:
        return gesture
    outlook, in_view = party_outlook(game, board), tokens_in_view(game, board)
    drag = {
        key: at if at and (game.cast[key].seat or outlook.sees(at)) else None
        for key, at in gesture.drag.items()
        if key in in_view
    }
    return replace(gesture, drag=drag) if drag or gesture.ping else None
