"""Which of the TV's links works."""

from typing import ClassVar

from campaigns.table.engine.feature_state import FeatureState
from campaigns.table.engine.seat import Viewer


class Tv(FeatureState, frozen=True):
    key: ClassVar[str] = "tv"

    link: int = 1
    """Counts the TV's links. Only the latest works."""

    def visible_to(self, viewer: Viewer) -> "Tv":
        return self if viewer.is_gm else Tv()
