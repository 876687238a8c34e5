"""Place and move the cast's tokens on a map, and hide from the players whoever the party cannot see."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from rules.board import paths
from rules.board.board import Board, Token
from rules.board.grid import Cell, Point
from rules.board.outlook import Outlook, outlook
from rules.play import initiative, numbering
from rules.play.game import Game
from rules.play.play import AnyPlay
from rules.refusal import Refusal

MOST_TOKENS = 500
GLANCES_A_MOVE = 8


def party_outlook(game: Game[Any, Any, Any], board: Board) -> Outlook:
    """Work out what the party sees. Whatever one of them sees, all of them see."""
    by_sight = board.scene.fog == "sight"
    return outlook(
        board, tuple([board.footing(key) for key in board.tokens if game.cast[key].seat]) if by_sight else ()
    )


def tokens_in_view(game: Game[Any, Any, Any], board: Board) -> dict[str, Token]:
    """Give the party's own tokens, and the tokens that the party can see."""
    cast, seen = game.cast, party_outlook(game, board).tokens
    return {key: each for key, each in board.tokens.items() if (not cast[key].hidden and key in seen) or cast[key].seat}


def place(play: AnyPlay, board: Board, member_ids: Sequence[str], at: Point) -> None:
    """Place tokens on the free cells nearest to a point, on the point's side of any wall."""
    if not board.scene.holds(at):
        raise Refusal("That is off the map.")
    start, known = board.scene.grid.cell(at), board.scene.holds if play.actor.is_gm else board.is_explored
    place_among(play, board, member_ids, paths.nearest_first(board, start, known), start)


def place_among(play: AnyPlay, board: Board, member_ids: Sequence[str], cells: Iterable[Cell], spare: Cell) -> None:
    """Place tokens on the first free ones of `cells`. Tokens that are left over share the cell `spare`."""
    grid, tokens = board.scene.grid, dict(board.tokens)
    # For a player, a hidden token's cell counts as free. Being kept out of it would show that someone is there.
    seen = (key for key in tokens if play.actor.is_gm or not play.game.cast[key].hidden)
    taken = {board.cell_of(key) for key in seen if key not in member_ids}
    free = (cell for cell in cells if cell not in taken)
    for member_id in member_ids:
        earlier = (each.tokens[member_id] for each in (board, *play.game.boards.values()) if member_id in each.tokens)
        size = next((token.size for token in earlier), 1)
        tokens[member_id] = Token(grid.standing(next(free, spare), size), size)
    if len(tokens) > MOST_TOKENS:
        raise Refusal(f"A map can have {MOST_TOKENS} tokens at most.")
    play.update_board(board.id, tokens=tokens)


def update_token(play: AnyPlay, board_id: str, member_id: str, **fields: Any) -> None:
    tokens = play.game.boards[board_id].tokens
    play.update_board(board_id, tokens={**tokens, member_id: replace(tokens[member_id], **fields)})


def take_off(play: AnyPlay, board: Board, member_ids: Sequence[str]) -> None:
    if any(each in board.tokens for each in member_ids):
        play.update_board(board.id, tokens={key: each for key, each in board.tokens.items() if key not in member_ids})


def walk(play: AnyPlay, board: Board, member_id: str, way: Sequence[Point], to: Point) -> None:
    """Move a token. If it is one of the party's, what it sees on the way becomes explored."""
    if board.scene.fog == "sight" and board is play.game.board and play.game.cast[member_id].seat:
        stride = len(way) // GLANCES_A_MOVE + 1
        _remember(play, board, Outlook(board, way[stride - 1 : -1 : stride]))
    update_token(play, board.id, member_id, at=to)


def _remember(play: AnyPlay, board: Board, seen: Outlook) -> None:
    before = board.explored_mask
    after = before.union(seen.in_sight)
    if after.pixels != before.pixels:
        play.update_board(board.id, explored=replace(board.explored, png=after.png()))


def out_of_sight(game: Game[Any, Any, Any]) -> set[str]:
    """Give the ids of the members on the table's map whom the party cannot see. Seeing their follower counts."""
    board = game.board
    if board is None or board.scene.fog == "off":
        return set()
    seen = party_outlook(game, board).tokens
    return board.tokens.keys() - {game.cast[key].leader or key for key in seen}


def look_around(play: AnyPlay) -> None:
    """Hide and reveal members to match what the party sees.

    This runs after every command. Whoever the map hides is hidden everywhere, so no other code needs to know about fog.
    """
    game, board = play.game, play.game.board
    if board is None:
        return
    if board.scene.fog == "sight":
        _remember(play, board, party_outlook(game, board))
    unseen, appeared = out_of_sight(game), []
    for member in map(game.cast.__getitem__, board.tokens):
        if member.id in unseen:
            if not (member.hidden or member.seat or member.leader):
                play.update_with_followers(member.id, hidden=True, lurking=True)
        elif member.lurking and not member.leader:
            appeared.append(play.update_with_followers(member.id, hidden=False, lurking=False))
    if appeared:
        appeared = numbering.introduce(play, [each.id for each in sorted(appeared, key=lambda each: each.position)])
        template = "{names} comes into view." if len(appeared) == 1 else "{names} come into view."
        play.tell("cast", template, who=appeared[0], names=numbering.roll_call(appeared))
    if fight := play.game.fight:
        ready = (each for each in appeared if each.side == "foe" and not (each.bystander or each.is_down))
        joining = [each.id for each in ready if not initiative.is_fighting(play, each.id)]
        if joining := joining[: initiative.MOST_FIGHTERS - len(fight.order)]:
            initiative.call(play, joining)
