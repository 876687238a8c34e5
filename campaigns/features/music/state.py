"""The GM's tracks, and which of them is playing."""

from typing import ClassVar

from msgspec import Struct

from campaigns.table.engine.feature_state import FeatureState
from campaigns.table.engine.seat import Viewer


class Track(Struct, frozen=True):
    id: str
    name: str


class Playing(Struct, frozen=True):
    track: str
    since: int


class Music(FeatureState, frozen=True):
    key: ClassVar[str] = "music"
    MOST_TRACKS: ClassVar[int] = 20
    TRACK_MEGABYTES: ClassVar[int] = 30

    playing: Playing | None = None
    tracks: tuple[Track, ...] = ()

    def visible_to(self, viewer: Viewer) -> "Music":
        """Only the GM gets the list of tracks, since a name may give the plot away."""
        return self if viewer.is_gm else Music(self.playing)
