from msgspec import Struct


class Recaps(Struct, frozen=True):
    page: str = ""
    """The lore page that holds the latest recap."""
    night_end: str = ""
    """The id of the entry that ended the night which it is about."""
    sittings: tuple[str, ...] = ()
    """The pages about the latest adventure, one for each night that it took, oldest first."""
    sittings_end: str = ""
    """The id of the entry that ended the last of those nights."""

    def seen_by(self, *, is_gm: bool) -> "Recaps":
        """Players find a recap through the lore's filter, once it is shared."""
        return self if is_gm else _NONE


_NONE = Recaps()
