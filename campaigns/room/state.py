from msgspec import Struct


class Room(Struct, frozen=True):
    def seen_by(self, *, is_gm: bool) -> "Room":
        """Built from what is allowed."""
        return self
