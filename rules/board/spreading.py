"""Finds every cell that can be reached for a given cost, when some steps cost more than others."""

from collections import defaultdict
from collections.abc import Callable

from rules.board.grid import Cell, Grid

Toll = Callable[[Cell, Cell, int], int]
"""Gives the cost of a step from one cell to the next, given the cost so far. 0 means that the step is impossible."""


class Spread:
    """The cells that can be reached from `start` for at most `most`. `spent` has the cost of reaching each."""

    def __init__(self, grid: Grid, start: Cell, most: int, toll: Toll) -> None:
        self.spent = spent = {start: 0}
        self._came_from: dict[Cell, Cell] = {}
        came_from, directions, edge = self._came_from, grid.around((0, 0)), [start]
        dearer: dict[int, list[tuple[Cell, Cell]]] = defaultdict(list)
        for so_far in range(most):
            reached = []
            for cell in edge:
                column, row = cell
                for right, down in directions:
                    other = (column + right, row + down)
                    if other in spent:
                        continue
                    cost = toll(cell, other, so_far)
                    if cost == 1:
                        spent[other], came_from[other] = so_far + 1, cell
                        reached.append(other)
                    elif cost:
                        dearer[so_far + cost].append((cell, other))
            for cell, other in dearer.pop(so_far + 1, ()):
                if other not in spent:
                    spent[other], came_from[other] = so_far + 1, cell
                    reached.append(other)
            edge = reached

    def path_to(self, cell: Cell) -> list[Cell]:
        """Return the cheapest path to a cell, including the start and the cell itself."""
        path = [cell]
        while path[-1] in self._came_from:
            path.append(self._came_from[path[-1]])
        return path[::-1]
