"""The one filter: what a seat may see. Everything sent to a browser is made from what this lets through."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaigns.nights.state import Nights
from campaigns.recaps.state import Recaps
from campaigns.room.state import Room
from campaigns.table.entry import Entry
from campaigns.table.state import Details, Role, SavedRoll, Seat, State
from rules.board.board import Board
from rules.dice.brief import in_brief, quick_odds
from rules.play.conditions import rounds_left
from rules.play.game import Game, Member, Prompt, Side
from rules.play.lines import Audience, Line
from rules.play.setting import Setting
from rules.play.system import AnySystem, Counter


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


def lines_for(viewer: Viewer, entry: Entry) -> tuple[Line, ...]:
    return tuple([line for line in entry.lines if line.text and viewer.hears(line.audience)])


def lore_changed_for(viewer: Viewer, entry: Entry) -> bool:
    return any(not line.text and viewer.hears(line.audience) for line in entry.lines)


class Figure(Struct, frozen=True):
    """A cast member as one viewer sees them. What is None is not theirs to know."""

    id: str
    name: str
    concept: str
    colour: str
    icon: str
    portrait: str
    side: Side
    player: str
    seat: str | None
    leader: str | None
    hidden: bool
    harm: str
    conditions: tuple[tuple[str, int | None], ...]
    """Each with the rounds that it has left."""
    health: int | None = None
    max_health: int | None = None
    counters: tuple[Counter, ...] = ()
    sheet: Any = None
    status: Any = None
    extras: dict[str, str] = {}
    transformed: bool = False
    bystander: bool = False
    lurking: bool = False
    notes: str | None = None
    gm_notes: str | None = None

    @property
    def is_down(self) -> bool:
        return self.harm == "down"

    @property
    def is_hurt(self) -> bool:
        return self.harm != "unhurt"


class FightSight(Struct, frozen=True):
    id: str
    round: int
    seconds: int | None
    order: tuple[str, ...]
    turn: str | None
    """None too while it is the turn of someone hidden."""
    turn_id: str
    acted: bool


class Person(Struct, frozen=True):
    id: str
    name: str
    role: Role
    colour: str
    online: bool


class MapSight(Struct, frozen=True):
    """Which map the viewer has. What is on it goes by `campaigns.maps.feed`."""

    id: str
    name: str
    is_live: bool
    is_another_live: bool = False


class Sight(Struct, frozen=True):
    system: AnySystem
    viewer: Viewer
    details: Details
    people: tuple[Person, ...]
    options: Any
    setting: Setting
    day: int
    cast: dict[str, Figure]
    fight: FightSight | None
    prompts: tuple[Prompt, ...]
    saved: tuple[tuple[SavedRoll, str], ...]
    """The viewer's own roll buttons, each with its odds."""
    nights: Nights
    recaps: Recaps
    room: Room
    map: MapSight | None

    def controls(self, figure: Figure) -> bool:
        return self.viewer.is_gm or figure.seat == self.viewer.seat

    @property
    def own(self) -> list[Figure]:
        return [figure for figure in self.cast.values() if figure.seat == self.viewer.seat]


def board_for(game: Game[Any, Any, Any], *, is_gm: bool) -> Board | None:
    return (is_gm and game.boards.get(game.atlas.preparing)) or game.board


def _harm(member: Member[Any, Any]) -> str:
    if member.is_down:
        return "down"
    if member.health == member.max_health:
        return "unhurt"
    return "hurt" if member.health * 2 > member.max_health else "badly hurt"


class Sights:
    """Each viewer's sight of one state. The parts that viewers share are worked out once."""

    def __init__(self, state: State, online: Collection[str]) -> None:
        self._state = state
        self._people = tuple(
            Person(seat.id, seat.name, seat.role, seat.colour, seat.id in online) for seat in state.seats.values()
        )
        self._casts: dict[bool, dict[str, Figure]] = {}

    def of(self, viewer: Viewer) -> Sight:
        state, game, details = self._state, self._state.game, self._state.details
        if viewer.is_gm:
            cast = self.cast(is_gm=True)
            prompts = tuple(game.prompts.values())
        else:
            own = {each.id: self._figure(each, own=True) for each in game.cast.values() if each.seat == viewer.seat}
            cast = self.cast(is_gm=False) | own
            prompts = tuple(
                told for each in game.prompts.values() if each.member in own and (told := each.for_player())
            )
            details = Details(details.name, scene_title=details.scene_title, scene_text=details.scene_text)
        return Sight(
            state.system,
            viewer,
            details,
            self._people,
            game.options,
            game.setting if viewer.is_gm else replace(game.setting, foes=()),
            game.day,
            cast,
            self._fight(cast),
            prompts,
            self._saved(viewer),
            state.nights.seen_by(is_gm=viewer.is_gm),
            state.recaps.seen_by(is_gm=viewer.is_gm),
            state.room.seen_by(is_gm=viewer.is_gm),
            self._map(viewer),
        )

    def _map(self, viewer: Viewer) -> MapSight | None:
        live, board = self._state.game.board, board_for(self._state.game, is_gm=viewer.is_gm)
        if board is None:
            return None
        if not viewer.is_gm:
            return MapSight(board.id, "", is_live=True)
        return MapSight(board.id, board.scene.name, board is live, live is not None and live is not board)

    def _saved(self, viewer: Viewer) -> tuple[tuple[SavedRoll, str], ...]:
        saved = self._state.seats[viewer.seat].saved
        if not saved:
            return ()
        values = self._state.values_for(viewer.seat)
        return tuple((each, in_brief(odds) if (odds := quick_odds(each.formula, values)) else "") for each in saved)

    def cast(self, *, is_gm: bool) -> dict[str, Figure]:
        """As the GM sees them, or as everyone does."""
        if is_gm not in self._casts:
            seen = (member for member in self._state.game.cast.values() if is_gm or not member.hidden)
            self._casts[is_gm] = {member.id: self._figure(member, gm=is_gm) for member in seen}
        return self._casts[is_gm]

    def _figure(self, member: Member[Any, Any], *, gm: bool = False, own: bool = False) -> Figure:
        state = self._state
        numbers = gm or member.numbers_shown == "all"
        return Figure(
            id=member.id,
            name=member.name,
            concept=member.concept,
            colour=member.colour,
            icon=member.icon,
            portrait=member.portrait,
            side=member.side,
            player=state.seats[member.seat].name if member.seat else "",
            seat=member.seat,
            leader=member.leader,
            hidden=member.hidden,
            harm=_harm(member),
            conditions=tuple(
                (each.name, rounds_left(each, state.game.fight)) for each in member.conditions if not each.over
            ),
            health=member.health if numbers else None,
            max_health=member.max_health if numbers else None,
            counters=state.system.counters(member, state.game.options) if numbers else (),
            sheet=member.sheet if numbers else None,
            status=member.status if numbers else None,
            extras=member.extras if numbers else {},
            transformed=numbers and member.transformed,
            bystander=gm and member.bystander,
            lurking=member.lurking,
            notes=member.notes if gm or own else None,
            gm_notes=member.gm_notes if gm else None,
        )

    def _fight(self, cast: dict[str, Figure]) -> FightSight | None:
        game, round_seconds = self._state.game, self._state.system.round_seconds
        fight = game.fight
        if fight is None:
            return None
        turn = fight.turn if fight.turn in cast else None
        return FightSight(
            id=fight.id,
            round=fight.round,
            seconds=max(fight.round - 1, 0) * round_seconds if round_seconds else None,
            order=tuple([place.member for place in fight.order if place.member in cast]),
            turn=turn,
            turn_id=fight.turn_id,
            acted=turn is not None and game.cast[turn].acted_in == fight.turn_id,
        )


def viewer_for(state: State, seat: Seat, preview: str = "") -> Viewer | None:
    """The seat's own eyes, or those of the player or spectator whom a GM asks to see as."""
    if not preview:
        return Viewer.at(seat)
    other = state.seats.get(preview)
    return Viewer(other.id, other.role, seat.id) if other and seat.role == "gm" and other.role != "gm" else None
