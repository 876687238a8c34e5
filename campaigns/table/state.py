"""A table's present state, and its form as stored records."""

from collections.abc import Mapping
from functools import cache, reduce
from operator import or_
from typing import Any, Literal

import msgspec
from msgspec import Struct

from campaigns.nights.state import Nights
from campaigns.recaps.state import Recaps
from campaigns.room.state import Room
from rules.play.game import Fight, Game, Member, Prompt
from rules.play.setting import Setting
from rules.play.system import AnySystem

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
    """The GM has given the seat to a new device, so the one that made it is out."""
    saved: tuple[SavedRoll, ...] = ()


class Ticket(Struct, frozen=True):
    """A claim to a seat, as in `models.Sitting`."""

    seat: str
    link: int = 0

    def admits_to(self, seat: Seat) -> bool:
        return self.link == seat.link or (self.link == 0 and not seat.handed_back)


class Details(Struct, frozen=True):
    name: str = ""
    open: bool = True
    invite: int = 1
    """Counts the invites. The code itself is a credential, so it is kept out of the state."""
    scene_title: str = ""
    scene_text: str = ""
    gm_notes: str = ""


class Calendar(Struct, frozen=True):
    day: int = 1


class State(Struct, frozen=True):
    system: AnySystem
    details: Details
    seats: dict[str, Seat]
    game: Game[Any, Any, Any]
    nights: Nights
    recaps: Recaps
    room: Room

    def seat_for(self, ticket: Ticket) -> Seat | None:
        seat = self.seats.get(ticket.seat)
        return seat if seat and ticket.admits_to(seat) else None

    def values_for(self, seat_id: str) -> dict[str, int]:
        """What `@name` means in that seat's formulas: the numbers of its own character, if it has one."""
        own = next((each for each in self.game.cast.values() if each.is_played and each.seat == seat_id), None)
        return self.system.values(own, self.game.options) if own else {}

    def is_whole(self) -> bool:
        players = {seat.id for seat in self.seats.values() if seat.role == "player"}
        owners = {member.seat for member in self.game.cast.values() if member.seat}
        return owners <= players and self.game.is_whole()

    def records(self) -> dict[str, Struct]:
        game = self.game
        records: dict[str, Struct] = {"details": self.details, "options": game.options, "calendar": Calendar(game.day)}
        records |= {"setting": game.setting, "nights": self.nights, "recaps": self.recaps, "room": self.room}
        if game.fight:
            records["fight"] = game.fight
        records |= {f"seat/{key}": seat for key, seat in self.seats.items()}
        records |= {f"cast/{key}": member for key, member in game.cast.items()}
        records |= {f"prompt/{key}": prompt for key, prompt in game.prompts.items()}
        return records


@cache
def _record_types(system: AnySystem) -> dict[str, Any]:
    member: Any = Member
    return {
        "details": Details,
        "options": system.options_type,
        "calendar": Calendar,
        "setting": Setting,
        "nights": Nights,
        "recaps": Recaps,
        "room": Room,
        "fight": Fight,
        "seat": Seat,
        "cast": member[system.sheet_type, system.status_type],
        "prompt": reduce(or_, system.prompt_types, Prompt),
    }


def from_records(system: AnySystem, stored: Mapping[str, str | bytes]) -> State:
    """A record that has never been written has its default."""
    types = _record_types(system)
    records = {key: msgspec.json.decode(data, type=types[key.partition("/")[0]]) for key, data in stored.items()}

    def collection(kind: str) -> dict[str, Any]:
        found = [record for key, record in records.items() if key.startswith(f"{kind}/")]
        return {each.id: each for each in sorted(found, key=lambda each: (each.position, each.id))}

    game: Game[Any, Any, Any] = Game(
        options=records.get("options") or system.options_type(),
        day=records.get("calendar", Calendar()).day,
        cast=collection("cast"),
        fight=records.get("fight"),
        prompts=collection("prompt"),
        setting=records.get("setting", Setting()),
    )
    return State(
        system,
        records.get("details", Details()),
        collection("seat"),
        game,
        records.get("nights", Nights()),
        records.get("recaps", Recaps()),
        records.get("room", Room()),
    )
