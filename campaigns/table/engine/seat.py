"""The people at a table: their seats, their claims to them, and whose eyes a page is drawn for."""

from typing import Literal

from msgspec import Struct

from rules.play.lines import Audience, Shown

Role = Literal["gm", "player", "spectator"]


class SavedRoll(Struct, frozen=True):
    name: str
    text: str
    formula: str


class Seat(Struct, frozen=True):
    id: str
    position: int
    name: str
    role: Role
    colour: str
    link: int = 1
    """Counts the seat's personal links; only the latest works."""
    handed_back: bool = False
    """Its link has been replaced, so the device that made the seat is signed out of it."""
    saved: tuple[SavedRoll, ...] = ()
    benched: bool = False
    """A GM made them a spectator, so only a GM can make them a player."""
    shown: Shown = "all"
    """Who sees the rolls that they make from the chat box or a sheet."""


class Ticket(Struct, frozen=True):
    """A claim to a seat, as in `models.Sitting`."""

    seat: str
    link: int = 0

    def admits_to(self, seat: Seat) -> bool:
        return self.link == seat.link or (self.link == 0 and not seat.handed_back)


class Viewer(Struct, frozen=True):
    seat: str
    role: Role
    previewed_by: str = ""
    """The GM's seat, when a GM is looking through a player's eyes."""

    @classmethod
    def at(cls, seat: Seat) -> "Viewer":
        return cls(seat.id, seat.role)

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def page(self) -> str:
        """Names the layout of their page, which a change of seat or role makes stale."""
        return f"{self.seat}-{self.role}"

    def hears(self, audience: Audience) -> bool:
        if not (self.seat in audience.seats or (audience.gms if self.role == "gm" else audience.others)):
            return False
        # Whispers between players stay closed to a GM who is previewing.
        return not self.previewed_by or audience.gms or audience.others or self.previewed_by in audience.seats


ANY_SPECTATOR = Viewer("(anyone)", "spectator")
"""Sees only what is public. No seat can have this id, so nothing is ever addressed to it."""
