"""The interface behind which each game system sits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.board.board import Board
from rules.board.grid import Cell, Point
from rules.play.character import Character, SheetT, checked_character
from rules.play.command import Command
from rules.play.game import Game, Member, OptionsT, Prompt, Score, StatusT
from rules.play.setting import Approach, Difficulty, Role, Tier
from rules.refusal import Refusal

PlayT = TypeVar("PlayT")
"""The game's own kind of `Play`. It is a type parameter because `Play` imports this module."""


class Counter(Struct, frozen=True):
    """A number in a member's status that the screens show and the GM can override."""

    key: str
    label: str
    value: int
    icon: str = ""
    """Counters with an icon are always in view; the rest only when the member is opened."""


class Foe(Struct, Generic[SheetT], frozen=True):
    character: Character[SheetT]
    health: int
    count: int
    """How many of them make a fight of three to five rounds."""


class Tactics(ABC, Generic[SheetT, StatusT, OptionsT, PlayT]):
    """How everyone fights in a forecast. It plays by giving the game's real commands, as the GM.

    It must do what the turn's panel offers first, by calling the same functions, or the forecast would describe a
    fight that nobody plays.
    """

    assumed: ClassVar[str]
    """The tactics in a sentence or two, for the GM to read."""
    seconds_a_turn: ClassVar[int]
    """At a real table."""
    steps: ClassVar[range]
    """What `mightier` can be asked for."""

    def fit(self, options: OptionsT) -> bool:
        """Whether the game, as this campaign has it, has a way to fight."""
        return True

    @abstractmethod
    def take_turn(self, play: PlayT, member_id: str) -> None:
        """Everything up to ending the turn. See `rules.play.sides` for whom to fight."""

    @abstractmethod
    def answer(self, play: PlayT, prompt: Prompt) -> None:
        """Takes a prompt that came up during the fight off the table."""

    @abstractmethod
    def mightier(self, sheet: SheetT, steps: int, options: OptionsT) -> SheetT:
        """A foe's sheet, made to deal more harm (or less), but no harder to bring down."""


class Way(Struct, frozen=True):
    """One way in which someone can move on the map now, such as on foot or by flying."""

    key: str
    label: str
    bands: tuple[tuple[str, tuple[Cell, ...]], ...]
    """The cells that they can get to, under the name of what it takes, from the least."""
    hurts: bool = False
    """Its last band does them harm."""
    brief: int = 1
    """How many of its bands take no more of the turn than the first does."""


class Footwork(ABC, Generic[SheetT, StatusT, OptionsT, PlayT]):
    """The rules of a game that is played on the grid. Without them, tokens move freely."""

    @abstractmethod
    def ways(self, game: Game[SheetT, StatusT, OptionsT], board: Board) -> dict[str, tuple[Way, ...]]:
        """For each token whose move the rules would govern now. A player's never depend on what is hidden."""

    @abstractmethod
    def move(self, play: PlayT, board: Board, member_id: str, to: Point, way: str) -> bool:
        """Moves a token on the table's map by the rules, or refuses. False leaves the move to be made freely."""

    @abstractmethod
    def use_door(self, play: PlayT, member_id: str) -> None:
        """Makes a player's character pay for opening or closing a door, or refuses."""

    @abstractmethod
    def bearings(self, game: Game[SheetT, StatusT, OptionsT], member_id: str, *, is_gm: bool, in_full: bool) -> object:
        """Whom a member can reach, as a value for the game's `turn` macro or, `in_full`, for its `actions`."""


class System(ABC, Generic[SheetT, StatusT, OptionsT, PlayT]):
    """Its templates are in templates/systems/<id>/."""

    id: ClassVar[str]
    name: ClassVar[str]
    pitch: ClassVar[str]
    round_seconds: ClassVar[int] = 0
    commands: ClassVar[tuple[type[Command], ...]]
    prompt_types: ClassVar[tuple[type[Prompt], ...]] = ()
    disabling_conditions: ClassVar[tuple[str, ...]] = ()
    """The folded names of conditions that put someone down when the GM adds them."""
    odds: ClassVar[Mapping[str, Callable[..., Mapping[Any, Fraction]]]] = {}
    """The exact odds of each of the game's rolls, from whole-number keyword arguments."""
    helpers: ClassVar[Mapping[str, object]] = {}
    """What its templates can use, as `rules.NAME`."""

    health_on_sheet: ClassVar[bool] = False
    """Whether its `status` macro is given the member's health, and so is drawn again after every wound."""

    tactics: Tactics[SheetT, StatusT, OptionsT, PlayT] | None = None
    footwork: Footwork[SheetT, StatusT, OptionsT, PlayT] | None = None
    sheet_type: type[SheetT]
    status_type: type[StatusT]
    options_type: type[OptionsT]
    """Every field of the status and the options has a default."""

    def forecasts(self, options: OptionsT) -> bool:
        return self.tactics is not None and self.tactics.fit(options)

    @abstractmethod
    def blank_sheet(self, options: OptionsT) -> SheetT: ...

    @abstractmethod
    def read_sheet(self, fields: Mapping[str, str], options: OptionsT) -> SheetT:
        """The builder's form as a sheet, which may be unfinished or break the rules."""

    def tidy_sheet(self, sheet: SheetT) -> SheetT:
        """The sheet as it is stored: without the builder's empty rows and stray spaces."""
        return sheet

    @abstractmethod
    def faults(self, sheet: SheetT, status: StatusT, options: OptionsT, *, budgets: bool) -> list[str]:
        """Each rule that a tidy sheet breaks. The GM may go without `budgets`."""

    def cover(self, sheet: SheetT, status: StatusT, options: OptionsT) -> StatusT:
        """A status with whatever awards make legal a sheet that the GM wrote for a player."""
        return status

    @abstractmethod
    def random_character(self, random: Random, options: OptionsT) -> Character[SheetT]: ...

    def random_part(self, random: Random, sheet: SheetT, part: str, options: OptionsT) -> SheetT:
        """The sheet with one of its builder's sections made up afresh."""
        return self.random_character(random, options).sheet

    @abstractmethod
    def ready_made(self, options: OptionsT) -> Sequence[Character[SheetT]]: ...

    @abstractmethod
    def role_sheet(self, role: Role, options: OptionsT) -> SheetT:
        """A legal sheet for a setting's ready-made character, with nothing on it that belongs to one world."""

    @abstractmethod
    def foe(self, tier: Tier, party_size: int, options: OptionsT) -> Foe[SheetT]: ...

    @abstractmethod
    def suggested_check(self, approach: Approach, difficulty: Difficulty, options: OptionsT) -> tuple[str, Command]:
        """An adventure's check in this game's words, and the command that asks every player for it."""

    def check_for(
        self, approach: Approach, difficulty: Difficulty, options: OptionsT, party: Sequence[SheetT]
    ) -> tuple[str, Command]:
        """The same, for a game in which some parties could not pass the usual one."""
        return self.suggested_check(approach, difficulty, options)

    def can_pass(self, asking: Any, sheet: SheetT) -> bool:
        """`asking` is the command of a suggested check."""
        return True

    def chance_to_pass(self, asking: Any, figure: Any, options: OptionsT) -> str:
        """At a suggested check, for a cast member as templates get them. Empty if the game cannot say."""
        return ""

    @abstractmethod
    def max_health(self, sheet: SheetT, options: OptionsT) -> int: ...

    def new_status(self, sheet: SheetT, options: OptionsT) -> StatusT:
        return self.status_type()

    def counters(self, member: Member[SheetT, StatusT], options: OptionsT) -> tuple[Counter, ...]:
        return ()

    def status_on_sheet(self, status: StatusT) -> StatusT:
        """For the `status` macro: without what changes in a fight and it does not show, so that it is seldom drawn."""
        return status

    def with_counter(self, status: StatusT, key: str, value: int) -> StatusT:
        return replace(status, **{key: value})

    def values(self, member: Member[SheetT, StatusT], options: OptionsT) -> dict[str, int]:
        """What `@name` means in a formula, by casefolded name."""
        return {}

    def sheet_written(self, play: PlayT, member_id: str, before: SheetT | None) -> None:
        """Called when a member has joined the cast (with no `before`), or their sheet has changed."""
        return

    def member_leaving(self, play: PlayT, member_id: str) -> None:
        """Called before a member is removed, to let go of whatever in other statuses names them."""
        return

    def settle(self, play: PlayT, member_id: str) -> None:
        """Called when a member has gone down, or a condition has been put on them or taken off."""
        return

    def left_fight(self, play: PlayT, member_id: str) -> None:
        """Called when the GM takes a member out of a fight that goes on."""
        return

    def day_dawned(self, play: PlayT) -> None:
        return

    def options_written(self, play: PlayT, before: OptionsT) -> None:
        """Called when the options have changed. It may refuse them."""
        return

    @abstractmethod
    def call_initiative(self, play: PlayT, member_id: str) -> Score | None:
        """Rolls for a fighter, or prompts their player and gives None."""

    @abstractmethod
    def roll_off(self, play: PlayT, member_id: str) -> Score: ...

    def begin_turn(self, play: PlayT, member_id: str) -> None:
        """Also called when the GM steps back to a turn."""
        return

    def end_turn(self, play: PlayT, member_id: str) -> None:
        """Not called for a turn that is skipped."""
        return

    def end_fight(self, play: PlayT) -> None:
        return

    def checked(
        self, data: object, options: OptionsT, *, budgets: bool, status: StatusT | None = None
    ) -> Character[SheetT]:
        """A character from plain data. Every way of making or changing one passes through here."""
        character = checked_character(self.read_character(data))
        sheet = self.tidy_sheet(character.sheet)
        faults = self.faults(sheet, status or self.new_status(sheet, options), options, budgets=budgets)
        if faults:
            raise Refusal(" ".join(faults))
        return replace(character, sheet=sheet)

    def read_character(self, data: object) -> Character[SheetT]:
        generic: Any = Character
        try:
            character: Character[SheetT] = msgspec.convert(data, generic[self.sheet_type], strict=False)
        except msgspec.ValidationError as error:
            raise Refusal(f"That is not a {self.name} character: {error}.") from error
        character.require_known_look()
        return character


AnySystem = System[Any, Any, Any, Any]
