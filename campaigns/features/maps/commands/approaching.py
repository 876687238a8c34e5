"""The command that moves a token towards someone, going around whatever is in the way."""

from math import dist

from campaigns.features.maps.commands.base import OnMap
from campaigns.features.maps.commands.moving import MoveTokens, require_token
from rules.board import paths
from rules.board.board import Board
from rules.board.grid import Cell
from rules.play import tokens
from rules.play.command import Id
from rules.play.play import AnyPlay
from rules.refusal import Refusal


class Approach(OnMap, frozen=True, kw_only=True, tag="approach"):
    """Move a token towards a target.

    If the game's rules count moves, it uses the shortest move that helps, so that an action is left for an attack.
    """

    allowed = "players"

    member: Id
    target: Id
    way: Id = ""

    def _choices(self, play: AnyPlay, board: Board, anywhere: list[Cell]) -> list[list[Cell]]:
        """List the groups of cells that the token could move to, with the cheapest group first."""
        footwork = play.system.footwork
        ways = footwork.ways(play.game, board).get(self.member) if footwork and board is play.game.board else None
        way = next((each for each in ways or () if self.way in ("", each.key)), None)
        if way is None:
            return [anywhere]
        bands = [list(cells) for _, cells in way.bands[: len(way.bands) - way.hurts]]
        return [[cell for cells in bands[: way.brief] for cell in cells], *bands[way.brief :]]

    def change(self, play: AnyPlay, board: Board) -> None:
        require_token(play, board, self.member)
        game, grid, me = play.game, board.scene.grid, play.game.cast[self.member]
        seen = board.tokens if play.actor.is_gm else tokens.tokens_in_view(game, board)
        if self.target not in seen:
            raise Refusal("They are not in sight.")
        mover, target, start = seen[me.id], seen[self.target], board.cell_of(me.id)
        known = board.is_explored if me.seat else board.scene.holds
        steps = paths.steps_to(board, board.cell_of(self.target), start, known)
        if start not in steps:
            raise Refusal(f"{me.name} knows no way there. Open a door, or go in shorter stages.")
        others = [token for key, token in seen.items() if key != me.id]

        def how_far(cell: Cell) -> int:
            is_beside = grid.apart(grid.standing(cell, mover.size), mover.size, target.at, target.size) <= 1
            is_clear = is_beside and not board.walls.to_feet.block(grid.centre(cell), board.footing(self.target))
            return 0 if is_clear else steps[cell]

        def is_free(cell: Cell) -> bool:
            at = grid.standing(cell, mover.size)
            return all(grid.apart(at, mover.size, other.at, other.size) > 0 for other in others)

        for cells in self._choices(play, board, list(steps)):
            closer = [cell for cell in cells if cell in steps and how_far(cell) < how_far(start)]
            closer.sort(key=lambda cell: (how_far(cell), grid.steps(start, cell), dist(grid.centre(cell), mover.at)))
            if best := next(filter(is_free, closer), None):
                MoveTokens(map=board.id, to={me.id: grid.standing(best, mover.size)}, way=self.way).change(play, board)
                return
        raise Refusal(f"{me.name} cannot get any closer.")


COMMANDS = (Approach,)
