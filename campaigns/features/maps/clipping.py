"""Cuts lines off at the edge of the fog.

This runs on the event loop whenever a move explores something, so it must be quick. Each line is sampled once, into
arrays, and is cut again only if the fog has changed over one of its samples.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from rules.board.grid import Point
from rules.board.mask import Mask
from rules.board.spots import Spots

SAMPLES_A_SQUARE = 8

Line = TypeVar("Line")
Clipped = TypeVar("Clipped")
Run = list[Point]
"""An explored part of a line: its two ends, and any corners between them."""


class _Samples:
    """Evenly spaced points along several lines, stored in one array, one line after another."""

    def __init__(self, lines: Sequence[Sequence[Point]], extent: Point, margin: float) -> None:
        corners = np.fromiter(chain.from_iterable(chain.from_iterable(lines)), float).reshape(-1, 2)
        sizes = np.array([len(line) for line in lines], dtype=int)
        # Each corner has the samples that lead up to it. A line's first corner has only itself.
        legs = corners - np.roll(corners, 1, axis=0)
        counts = np.ceil(np.hypot(*legs.T) * SAMPLES_A_SQUARE).astype(int).clip(min=1)
        counts[np.cumsum(sizes) - sizes] = 1
        steps_left = np.repeat(np.cumsum(counts), counts) - np.arange(counts.sum()) - 1
        shares_left = steps_left / np.repeat(counts, counts)
        self._points = np.repeat(corners, counts, axis=0) - np.repeat(legs, counts, axis=0) * shares_left[:, None]
        self._is_corner = steps_left == 0
        self.line = np.repeat(np.repeat(np.arange(len(lines), dtype=np.int32), sizes), counts)
        """For each sample, the number of the line that it is on."""
        self.spots = Spots(self._points, extent, margin)

    def runs(self, chosen: NDArray[np.bool_]) -> list[tuple[int, Run]]:
        """Return the unbroken runs of the chosen samples, each with the number of its line."""
        is_joined = chosen[:-1] & chosen[1:] & (self.line[:-1] == self.line[1:])
        follows, leads = np.append(False, is_joined), np.append(is_joined, False)
        kept = np.flatnonzero((follows != leads) | (follows & self._is_corner))
        x, y = self._points[kept].round(3).T.tolist()
        points: list[Point] = list(zip(x, y, strict=True))
        starts, ends = np.flatnonzero(~follows[kept]), np.flatnonzero(~leads[kept])
        found = zip(self.line[kept[starts]].tolist(), starts.tolist(), ends.tolist(), strict=True)
        return [(line, points[start : end + 1]) for line, start, end in found]


class Clipper(Generic[Line, Clipped]):
    """Cuts lines to the explored area. Each result is cached until the line, or the fog over it, changes."""

    def __init__(
        self,
        points_of: Callable[[Line], Sequence[Point]],
        make: Callable[[Line, list[Run]], Clipped],
        margin: float = 0,
    ) -> None:
        self._points_of, self._make, self._margin = points_of, make, margin
        self._start_afresh(Mask.blank((1, 1)))

    def _start_afresh(self, explored: Mask) -> None:
        self._lines: Mapping[str, Line] = {}
        self._explored = explored
        self._samples = _Samples([], explored.extent, self._margin)
        self._made: dict[str, Clipped] = {}

    def clip(self, lines: Mapping[str, Line], explored: Mask) -> dict[str, Clipped]:
        """Return the result of `make` for each line that is at least partly explored."""
        if explored.extent != self._explored.extent:
            self._start_afresh(explored)
        keys, is_stale = list(lines), np.zeros(len(lines), bool)
        if (keys, lines) != (list(self._lines), self._lines):
            is_stale[:] = [self._lines.get(key) != line for key, line in lines.items()]
            self._samples = _Samples([*map(self._points_of, lines.values())], explored.extent, self._margin)
            self._made = {key: made for key, made in self._made.items() if key in lines}
        samples, made = self._samples, dict(self._made)
        is_explored = samples.spots.inside(explored)
        is_stale[samples.line[is_explored != samples.spots.inside(self._explored)]] = True

        runs: dict[str, list[Run]] = {keys[line]: [] for line in np.flatnonzero(is_stale).tolist()}
        for line, run in samples.runs(is_explored & is_stale[samples.line]):
            runs[keys[line]].append(run)
        for key, found in runs.items():
            if found:
                made[key] = self._make(lines[key], found)
            else:
                made.pop(key, None)
        self._lines, self._explored, self._made = lines, explored, made
        return made
