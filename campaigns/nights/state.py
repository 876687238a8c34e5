from msgspec import Struct


class Nights(Struct, frozen=True):
    def seen_by(self, *, is_gm: bool) -> "Nights":
        """Built from what is allowed."""
        return self
