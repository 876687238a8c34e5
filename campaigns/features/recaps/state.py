"""The part of the table's state that says which lore pages are recaps."""

from typing import ClassVar

from campaigns.table.engine.feature_state import FeatureState
from campaigns.table.engine.seat import Viewer


class Recaps(FeatureState, frozen=True):
    key: ClassVar[str] = "recaps"

    page: str = ""
    """The lore page that holds the latest recap."""
    night_end: str = ""
    """The id of the entry that ended the night of the latest recap."""
    sittings: tuple[str, ...] = ()
    """The pages about the latest adventure, one for each night that it took, oldest first."""
    sittings_end: str = ""
    """The id of the entry that ended the last of those nights."""

    def visible_to(self, viewer: Viewer) -> "Recaps":
        """Give players none of this. They find a recap through the lore's filter, once it is shared."""
        return self if viewer.is_gm else _NONE


_NONE = Recaps()
