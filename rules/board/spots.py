"""Looks up many points in a mask at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rules.board.grid import Point
from rules.board.mask import Mask


class Spots:
    """Points on a map of one extent. Their pixels are found once, so each new mask costs one quick lookup.

    With a margin, a point counts as inside a mask if it is that close to it.
    """

    def __init__(self, points: ArrayLike, extent: Point, margin: float = 0) -> None:
        blank, (x, y) = Mask.blank(extent), np.asarray(points, dtype=float).reshape(-1, 2).T
        shifts = {-margin, margin}
        self._pixels = [_pixel_numbers(blank, x + right, y + down) for right in shifts for down in shifts]

    def inside(self, mask: Mask) -> NDArray[np.bool_]:
        """For each point, what `Mask.holds` would say."""
        # The added pixel stands for everywhere off the map.
        pixels = np.frombuffer(mask.pixels + b"\0", np.uint8)
        inside: NDArray[np.bool_] = np.any([pixels.take(each) for each in self._pixels], axis=0)
        return inside


def _pixel_numbers(mask: Mask, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.int32]:
    (width, height), x, y = mask.image.size, x * mask.scale[0], y * mask.scale[1]
    is_on_the_map = (x >= 0) & (x <= width) & (y >= 0) & (y <= height)
    numbers = np.minimum(y, height - 1).astype(np.int32) * width + np.minimum(x, width - 1).astype(np.int32)
    return np.where(is_on_the_map, numbers, width * height)
