"""Everywhere within some number of steps, when steps differ in what they cost."""

from collections import defaultdict
from collections.abc import Callable

from rules.board.grid import Cell, Grid

Toll = Callable[[Cell, Cell, int], int]
"""What a step from one cell to the next costs, given what has been spent; 0 if it cannot be taken."""


class Spread:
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
        """With both ends."""
        path = [cell]
        while path[-1] in self._came_from:
            path.append(self._came_from[path[-1]])
        return path[::-1]
