from typing import ClassVar, Literal

from msgspec import Struct

BoundaryKind = Literal["line", "veil"]
"""A line is left out of the story. A veil may happen, out of sight."""


class Boundary(Struct, frozen=True, order=True):
    kind: BoundaryKind
    text: str


class Track(Struct, frozen=True):
    id: str
    name: str


class Playing(Struct, frozen=True):
    track: str
    since: int


class Room(Struct, frozen=True):
    MOST_TRACKS: ClassVar[int] = 20
    TRACK_MEGABYTES: ClassVar[int] = 30

    paused: bool = False
    boundaries: tuple[Boundary, ...] = ()
    real_dice: bool = False
    playing: Playing | None = None
    tracks: tuple[Track, ...] = ()
    tv_link: int = 1
    """Counts the TV's links; only the latest works."""

    def seen_by(self, *, is_gm: bool) -> "Room":
        """Built from what is allowed. A track's name may give the plot away."""
        return self if is_gm else Room(self.paused, self.boundaries, self.real_dice, self.playing)
