"""One night's story, whether generated, shipped or written by hand. It names no game's mechanics."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.play.setting import Approach, Difficulty

SceneKind = Literal["opening", "investigation", "social", "journey", "challenge", "fight", "finale"]
LONGEST_NAME = 200
Name = Annotated[str, Meta(max_length=LONGEST_NAME, pattern=r"\S")]


class _Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Text is Markdown, and may [[link]] to the setting's lore."""


class Person(_Part, frozen=True, kw_only=True):
    name: str
    who: str = ""
    want: str = ""
    manner: str = ""


class Villain(_Part, frozen=True, kw_only=True):
    name: str = ""
    who: str = ""
    manner: str = ""
    motive: str = ""
    plan: str = ""


class Conclusion(_Part, frozen=True, kw_only=True):
    """Something that the players need to work out. At least two clues, in different scenes, lead to each."""

    id: str
    text: str


class Clue(_Part, frozen=True, kw_only=True):
    text: str
    """As the players are told it."""
    found_by: str = ""
    leads_to: str = ""
    """A conclusion's id."""


class Check(_Part, frozen=True, kw_only=True):
    to: str
    """What it is for: "slip past the porter"."""
    approach: Approach
    difficulty: Difficulty = "ordinary"
    failure: str = ""
    """What happens instead. It never stops the story."""


class Encounter(_Part, frozen=True, kw_only=True):
    foes: tuple[str, ...]
    """Names of the setting's foes, or the tiers minion, rival and boss. The forecast sizes them for the party."""
    danger: Literal["easy", "fair", "deadly"] = "fair"
    leader: str = ""
    """A name for the first of them, such as the villain's."""
    way_out: str = ""
    """How it can end without a fight to the finish."""


class Scene(_Part, frozen=True, kw_only=True):
    id: str
    title: str
    """Players see it, so it gives nothing away."""
    kind: SceneKind = "social"
    minutes: int = 30
    optional: bool = False
    """It can be cut when time is short: no conclusion depends on it alone."""
    read_aloud: str = ""
    notes: str = ""
    people: tuple[Person, ...] = ()
    clues: tuple[Clue, ...] = ()
    checks: tuple[Check, ...] = ()
    fight: Encounter | None = None
    failure: str = ""
    """How the story goes on if the whole scene goes badly."""


class Ending(_Part, frozen=True, kw_only=True):
    outcome: Literal["triumph", "cost", "defeat"]
    when: str
    """What must have happened, for the GM."""
    read_aloud: str


class Adventure(_Part, frozen=True, kw_only=True):
    title: str
    """Players see it."""
    setting: str = ""
    players: int = 4
    minutes: int = 180
    seed: int | None = None
    hook: str = ""
    villain: Villain = Villain()
    twist: str = ""
    conclusions: tuple[Conclusion, ...] = ()
    scenes: tuple[Scene, ...] = ()
    spare_scenes: tuple[Scene, ...] = ()
    """To add when there is time in hand."""
    endings: tuple[Ending, ...] = ()
    recipe: dict[str, str] = {}
    """The generator's own choices, so that one part can be rerolled to fit the rest."""
    renamed: tuple[tuple[Name, Name], ...] = ()
    """Each name that the GM has changed, old and new, in order. Rerolled parts take up the new names."""

    def called(self, name: str) -> str:
        """What the plan calls the person who first had this name."""
        for old, new in self.renamed:
            name = new if name == old else name
        return name
