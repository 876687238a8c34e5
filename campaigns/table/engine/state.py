"""A table's present state, and its form as stored records."""

from collections.abc import Iterable, Mapping
from functools import cache, reduce
from operator import or_
from typing import Any, Literal

import msgspec
from msgspec import Struct

from campaigns.features.nights.state import Nights
from campaigns.features.recaps.state import Recaps
from campaigns.room.state import Room
from campaigns.table.engine import map_records as maps
from rules.board.board import Atlas, Board
from rules.play.game import Fight, Game, Member, Prompt
from rules.play.lines import Shown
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


class Details(Struct, frozen=True):
    name: str = ""
    open: bool = True
    invite: int = 1
    """Counts the invites. The code itself is a credential, so it is kept out of the state."""
    scene_title: str = ""
    scene_text: str = ""
    gm_notes: str = ""
    deleted: int = 0
    """When, if the campaign is deleted. Until it is brought back, no seat or link admits anyone."""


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
        return seat if seat and ticket.admits_to(seat) and not self.details.deleted else None

    def values_for(self, seat_id: str) -> dict[str, int]:
        """What `@name` means in that seat's formulas: the numbers of its own character, if it has one."""
        own = next((each for each in self.game.cast.values() if each.is_played and each.seat == seat_id), None)
        return self.system.values(own, self.game.options) if own else {}

    def is_whole(self) -> bool:
        players = {seat.id for seat in self.seats.values() if seat.role == "player"}
        owners = {member.seat for member in self.game.cast.values() if member.seat}
        return owners <= players and self.game.is_whole()

    def collections(self, boards: Iterable[Board]) -> dict[str, Mapping[str, Struct]]:
        """Its records, with those of these maps, under the start that their keys share."""
        game = self.game
        lone: dict[str, Struct] = {"details": self.details, "options": game.options, "calendar": Calendar(game.day)}
        lone |= {"setting": game.setting, "nights": self.nights, "recaps": self.recaps, "room": self.room}
        lone["atlas"] = game.atlas
        if game.fight:
            lone["fight"] = game.fight
        found: dict[str, Mapping[str, Struct]] = {"": lone, "seat/": self.seats, "cast/": game.cast}
        found["prompt/"] = game.prompts
        for board in boards:
            found |= maps.collections(board)
        return found

    def records(self) -> dict[str, Struct]:
        collections = self.collections(self.game.boards.values())
        return {start + key: record for start, each in collections.items() for key, record in each.items()}


@cache
def _decoders(system: AnySystem) -> dict[str, msgspec.json.Decoder[Any]]:
    member: Any = Member
    types = {
        "details": Details,
        "options": system.options_type,
        "calendar": Calendar,
        "setting": Setting,
        "nights": Nights,
        "recaps": Recaps,
        "room": Room,
        "atlas": Atlas,
        "fight": Fight,
        "seat": Seat,
        "cast": member[system.sheet_type, system.status_type],
        "prompt": reduce(or_, system.prompt_types, Prompt),
    }
    return {kind: msgspec.json.Decoder(each) for kind, each in (types | maps.RECORD_TYPES).items()}


def decoder_for(system: AnySystem, key: str) -> msgspec.json.Decoder[Any]:
    kind, *rest = key.split("/")
    return _decoders(system)[f"map/{rest[1]}" if kind == "map" else kind]


def read_record(system: AnySystem, key: str, data: str | bytes) -> Any:
    return decoder_for(system, key).decode(data)


def from_records(system: AnySystem, stored: Mapping[str, str | bytes]) -> State:
    return assembled(system, {key: read_record(system, key, data) for key, data in stored.items()})


def assembled(system: AnySystem, records: Mapping[str, Any]) -> State:
    """A record that has never been written has its default."""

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
        boards=maps.boards_in(records),
        atlas=records.get("atlas", Atlas()),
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
