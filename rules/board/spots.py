"""Looks up many points in a mask at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rules.board.grid import Point
from rules.board.mask import Mask


class Spots:
    """A fixed list of points that can be looked up quickly in any mask of the same map.

    The pixel of each point is found only once. With a margin, a point counts as inside a mask if it is that close to
    it.
    """

    def __init__(self, points: ArrayLike, extent: Point, margin: float = 0) -> None:
        blank, (x, y) = Mask.blank(extent), np.asarray(points, dtype=float).reshape(-1, 2).T
        shifts = {-margin, margin}
        self._pixels = [_pixel_numbers(blank, x + right, y + down) for right in shifts for down in shifts]

    def inside(self, mask: Mask) -> NDArray[np.bool_]:
        """Say for each point whether it is in the mask, as `Mask.holds` does for one point."""
        # Points that are off the map look up this one extra pixel, which is always empty.
        pixels = np.frombuffer(mask.pixels + b"\0", np.uint8)
        inside: NDArray[np.bool_] = np.any([pixels.take(each) for each in self._pixels], axis=0)
        return inside


def _pixel_numbers(mask: Mask, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.int32]:
    (width, height), x, y = mask.image.size, x * mask.scale[0], y * mask.scale[1]
    is_on_the_map = (x >= 0) & (x <= width) & (y >= 0) & (y <= height)
    numbers = np.minimum(y, height - 1).astype(np.int32) * width + np.minimum(x, width - 1).astype(np.int32)
    return np.where(is_on_the_map, numbers, width * height)
