from msgspec import Struct


class Recaps(Struct, frozen=True):
    def seen_by(self, *, is_gm: bool) -> "Recaps":
        """Built from what is allowed."""
        return self
