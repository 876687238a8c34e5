"""What changes about a character in play, and the campaign's options."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.play.game import Game, Member
from rules.play.play import Play
from rules.systems.monbuilder.sheet import TOP_LEVEL, Sheet, Words

THINGS_TO_THROW = 3
MOST_GENERAL_ACTIONS = 20

Level = Annotated[int, Meta(ge=1, le=TOP_LEVEL)]
Stage = Literal["hold", "armor", "energy"]
"""The stages of a hold: a plain grapple, and then the two stages of a wrestling bout."""
Deed = Literal[
    "crawl", "walk", "run", "move", "hide", "attack", "offhand", "cast", "defend", "grapple", "struggle", "wrestle",
    "kit", "work", "door",
]  # fmt: skip


class Grip(Struct, frozen=True):
    """One side of a hold. The other member has its mirror image."""

    other: str
    holding: bool
    stage: Stage = "hold"
    clashed_in: int = 0
    """The round of the last contest of Energy."""


class GeneralAction(Struct, frozen=True):
    name: Words
    skill: Words = ""


class Task(Struct, frozen=True):
    """An action that takes several turns."""

    action: GeneralAction
    what: str
    rating: int
    armor_of: str = ""
    """The member whose armor a repair restores."""
    done: int = 0

    @property
    def title(self) -> str:
        return f"{self.action.name}: {self.what}" if self.what else self.action.name

    @property
    def progress(self) -> str:
        return f"{self.title} · {self.done}/{self.rating}"


class Status(Struct, frozen=True):
    energy: int = 1
    drained: int = 0
    """The part of their missing Energy that wrestling took, and that comes back by itself."""
    recovered_in: int = 0
    """The last round in which a point of drained Energy came back."""
    actions: int = 0
    deeds: tuple[Deed, ...] = ()
    """What they have done since their turn last began; outside a fight, the last thing that they did."""
    armor_lost: int = 0
    barrier: int = 0
    boost: int = 0
    throws: int = THINGS_TO_THROW
    riding: str = ""
    grounded: tuple[tuple[str, str], ...] = ()
    """The vehicles that cannot be ridden, each with the reason."""
    grip: Grip | None = None
    task: Task | None = None
    granted_level: int = 1
    extra_points: int = 0
    extra_slots: int = 0
    waived: tuple[str, ...] = ()
    """Other limits that the GM broke when writing this sheet. Each is stored as the message of its fault."""


class Options(Struct, frozen=True):
    level: Level = 1
    """The party's level. New characters start at it, and ready-made foes are made for it."""
    # These are limited so that the points can always be spent within the stats' own limits.
    stat_points: Annotated[int, Meta(ge=8, le=26)] = 18
    points_a_level: Annotated[int, Meta(ge=0, le=4)] = 2
    slots: Annotated[int, Meta(ge=2, le=8)] = 4
    slots_a_level: Annotated[int, Meta(ge=0, le=2)] = 1
    companion_points: Annotated[int, Meta(ge=5, le=20)] = 10
    general_actions: Annotated[tuple[GeneralAction, ...], Meta(max_length=MOST_GENERAL_ACTIONS)] = ()


Fighter = Member[Sheet, Status]
MonGame = Game[Sheet, Status, Options]
MonPlay = Play[Sheet, Status, Options]
