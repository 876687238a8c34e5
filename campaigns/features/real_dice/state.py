"""Whether the GM allows real dice."""

from typing import ClassVar

from campaigns.table.engine.feature_state import FeatureState
from campaigns.table.engine.seat import Viewer


class RealDiceRule(FeatureState, frozen=True):
    key: ClassVar[str] = "real_dice"

    allowed: bool = False

    def visible_to(self, viewer: Viewer) -> "RealDiceRule":
        return RealDiceRule(self.allowed)
