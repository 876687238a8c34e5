"""Works out what the party can see of a map at this moment."""

from collections.abc import Iterable
from functools import cached_property
from math import hypot
from typing import TYPE_CHECKING

from rules.board.board import Board, Token
from rules.board.grid import Point

if TYPE_CHECKING:
    from rules.board.mask import Mask


class Outlook:
    """What can be seen of a map from some points, called eyes. It follows the map's kind of fog."""

    def __init__(self, board: Board, eyes: Iterable[Point]) -> None:
        self._scene, self._explored, self._tokens = board.scene, board.explored, board.tokens
        self._covered = board.explored.covered_mask(board.scene.extent) if board.explored.covered else None
        reach = board.scene.sight_range or hypot(*board.scene.extent)
        self.views = [board.walls.to_eyes.view(eye, reach) for eye in eyes] if board.scene.fog == "sight" else []

    def sees(self, point: Point) -> bool:
        if self._scene.fog == "sight":
            is_covered = self._covered is not None and self._covered.holds(point)
            return not is_covered and any(view.takes_in(point) for view in self.views)
        return self._scene.fog == "off" or self._explored.mask(self._scene.extent).holds(point)

    def sees_token(self, token: Token) -> bool:
        (x, y), out = token.at, (token.size - 1) / 2
        if self.sees(self._scene.grid.footing(token.at, token.size)):
            return True
        return out > 0 and any(self.sees((x + right, y + down)) for right in (-out, out) for down in (-out, out))

    @cached_property
    def tokens(self) -> dict[str, Token]:
        if self._scene.fog == "off":
            return self._tokens
        return {key: token for key, token in self._tokens.items() if self.sees_token(token)}

    @cached_property
    def in_sight(self) -> "Mask":
        explored = self._explored.mask(self._scene.extent)
        if self._scene.fog != "sight":
            return explored
        seen = explored.blank(self._scene.extent).with_outlines(view.outline(explored.scale) for view in self.views)
        return seen.without(self._covered) if self._covered else seen


def outlook(board: Board, eyes: tuple[Point, ...]) -> Outlook:
    """Return the `Outlook` from these eyes, which is cached on the board."""
    found = board.worked_out.get(eyes)
    if not isinstance(found, Outlook):
        found = board.worked_out[eyes] = Outlook(board, eyes)
    return found
