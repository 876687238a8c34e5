"""Works out how far an eye can see in each direction. Each wall is tested against only the rays that point at it."""

from collections.abc import Sequence
from math import atan2, floor, hypot, tau

import numpy as np
from numpy.typing import NDArray

from rules.board.grid import Point

RAYS = 2048
_EYES_KEPT = 64
_STEP = tau / RAYS
_COS, _SIN = np.cos(np.arange(RAYS) * _STEP), np.sin(np.arange(RAYS) * _STEP)
# Rays go this far into a wall, so that the wall itself is visible.
_INTO_WALLS = 0.04


class View:
    """What one eye can see, kept as the length of each ray."""

    def __init__(self, eye: Point, depths: NDArray[np.float64]) -> None:
        self._eye, self._depths, self._furthest = eye, depths, float(depths.max())

    def takes_in(self, point: Point) -> bool:
        """Say whether the eye can see the point."""
        right, down = point[0] - self._eye[0], point[1] - self._eye[1]
        if (distance := hypot(right, down)) > self._furthest:
            return False
        ray = floor(atan2(down, right) / _STEP)
        return bool(distance <= min(self._depths[ray % RAYS], self._depths[(ray + 1) % RAYS]))

    def outline(self, scale: Point) -> list[float]:
        """Return the visible area's outline in whole pixels, as x, y, x, y and so on. Repeated points are left out."""
        depths = self._depths + _INTO_WALLS
        points = np.floor(np.column_stack((self._eye[0] + depths * _COS, self._eye[1] + depths * _SIN)) * scale)
        points = points[np.any(points != np.roll(points, 1, axis=0), axis=1)]
        flat: list[float] = points.ravel().tolist()
        return flat


class VisionBlockers:
    """The wall segments that block vision. `besides` is another set, whose segments are included too."""

    def __init__(
        self,
        segments: Sequence[tuple[float, float, float, float]],
        is_outline: Sequence[bool],
        besides: "VisionBlockers | None" = None,
    ) -> None:
        self._segments: NDArray[np.float64] = np.array(segments, dtype=float).reshape(-1, 4)
        self._is_outline: NDArray[np.bool_] = np.array(is_outline, dtype=bool)
        if besides:
            self._segments = np.concatenate((besides._segments, self._segments))
            self._is_outline = np.concatenate((besides._is_outline, self._is_outline))
        self._views: dict[tuple[Point, float], View] = {}

    def view(self, eye: Point, reach: float) -> View:
        """Return what an eye can see. It is cached, because most of a party stands still while one member moves."""
        view = self._views.get((eye, reach))
        if view is None:
            if len(self._views) >= _EYES_KEPT:
                self._views = {}
            view = self._views[eye, reach] = View(eye, self._depths(eye, reach))
        return view

    def _depths(self, eye: Point, reach: float) -> NDArray[np.float64]:
        x1, y1, x2, y2 = (self._segments - (*eye, *eye)).T
        turn = x1 * y2 - y1 * x2
        sweep = np.arctan2(np.abs(turn), x1 * x2 + y1 * y2)
        start = np.where(turn > 0, np.arctan2(y1, x1), np.arctan2(y2, x2))
        first = np.ceil(start / _STEP).astype(int)
        counts = np.floor((start + sweep) / _STEP).astype(int) - first + 1
        # Rays pass through an object's near sides and stop at its far sides, so that the object itself is visible.
        counts[self._is_outline & (turn < 0)] = 0
        wall = np.repeat(np.arange(len(counts)), counts)
        ray = ((first - np.cumsum(counts) + counts)[wall] + np.arange(len(wall))) % RAYS
        slant = np.abs(_COS[ray] * (y2 - y1)[wall] - _SIN[ray] * (x2 - x1)[wall])
        depths = np.full(RAYS, reach, dtype=float)
        np.minimum.at(depths, ray, np.abs(turn)[wall] / np.maximum(slant, 1e-12))
        return depths
