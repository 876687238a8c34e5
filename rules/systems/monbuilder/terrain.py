"""The map as one mover knows it. The party knows only explored ground, and only the tokens that it can see."""

from collections.abc import Iterable
from itertools import product
from math import dist

from rules.board.board import PLAIN, Board, Token
from rules.board.grid import Cell
from rules.systems.monbuilder.reach import corners


class Terrain:
    def __init__(self, board: Board, token: Token, *, fogged: bool) -> None:
        self.board, self.token, self.grid = board, token, board.scene.grid
        self.level = board.level(token)
        self._patches = board.ground.by_cell
        self._known = board.explored.mask(board.scene.extent).holds if fogged else None
        self._open = board.walls.open_steps(self.grid, board.scene.extent)
        self.start = column, row = self._start()
        outermost = map(self.grid.cell, corners(board, self.token_at(self.start)))
        self._corners = [(right - column, down - row) for right, down in outermost]

    def _start(self) -> Cell:
        """Find the cell to start from. Off the grid, a token may be across a wall from the centre of its own cell."""
        grid, here = self.grid, self.grid.footing(self.token.at, self.token.size)
        own = grid.cell(here)
        nearest = sorted((own, *grid.around(own)), key=lambda cell: dist(here, grid.centre(cell)))
        return next((cell for cell in nearest if not self.board.walls.to_feet.block(here, grid.centre(cell))), own)

    def token_at(self, cell: Cell, altitude: int = 0) -> Token:
        return Token(self.grid.standing(cell, self.token.size), self.token.size, altitude)

    def height(self, cell: Cell) -> int:
        return self._patches.get(cell, PLAIN).height

    def rise(self, cell: Cell, other: Cell) -> int:
        """Give the rise from one cell to the next.

        The first step starts at the mover's own height, which may be part of the way up a cliff.
        """
        return self.height(other) - (self.level if cell == self.start else self.height(cell))

    def joins(self, cell: Cell, other: Cell) -> bool:
        """Say whether a straight line leads from one cell to the other, over known ground and through no wall."""
        there = self._open[cell, other]
        if there is None or self._known is None:
            return there is not None
        return self._known(there[0]) and self._known(there[1])

    def is_slow(self, cell: Cell, *, swims: bool) -> bool:
        """Say whether a cell is slow to cross: hard ground, water, or a place that a large token must squeeze into."""
        if not self._corners:
            surface = self._patches.get(cell, PLAIN).surface
            return surface == "hard" or (surface == "water" and not swims)
        under = [(cell[0] + right, cell[1] + down) for right, down in self._corners]
        if not all(self.joins(cell, each) for each in under):
            return True
        surfaces = {self._patches.get(each, PLAIN).surface for each in (cell, *under)}
        return "hard" in surfaces or ("water" in surfaces and not swims)

    def beside(self, others: Iterable[Token], within: int) -> dict[Cell, list[Token]]:
        """Give the cells in which the mover would be over, under or on top of someone."""
        grid, size, found = self.grid, self.token.size, dict[Cell, list[Token]]()
        for other in others:
            (column, row), out = grid.cell(other.at), (size + other.size) // 2 + 1
            if grid.steps(self.start, (column, row)) <= within + 2 * out:
                for cell in product(range(column - out, column + out + 1), range(row - out, row + out + 1)):
                    if not grid.apart(grid.standing(cell, size), size, other.at, other.size):
                        found.setdefault(cell, []).append(other)
        return found

    def collides(self, cell: Cell, altitude: int, others: Iterable[Token]) -> bool:
        return any(not self.board.spaces_apart(self.token_at(cell, altitude), other) for other in others)
