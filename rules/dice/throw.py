"""Dice as they fell, in the form that the log stores and draws."""

from typing import Literal

from msgspec import Struct

DieMark = Literal["", "success", "miss", "failure", "dropped"]
"""In a roll that counts successes, a die is a success, a miss, or a failure that subtracts one.

A dropped die counts for nothing.
"""

ThrowRole = Literal["", "follow_up", "lookup"]
"""A follow-up is the roller's own second throw, such as damage, made only if the first goes well.
A lookup picks a row of a random table, so no result is better than another."""


class Die(Struct, frozen=True, omit_defaults=True):
    sides: int
    face: int
    mark: DieMark = ""
    extra: bool = False
    """Whether the die was bought with a point, or added by an explosion."""
    shown: str = ""
    """What the face reads when that is not its number, such as a Fate die's plus."""


class Throw(Struct, frozen=True, omit_defaults=True):
    label: str
    dice: tuple[Die, ...]
    result: str
    """The result, short enough for large type, such as "17" or "2 successes"."""
    working: str
    """The arithmetic in plain words, shown when the entry is opened."""
    seat: str = ""
    """The seat of the player whose character rolled.

    It is empty for the GM's characters, for typed formulas, and for a throw that is shown a second time.
    """
    luck: float | None = None
    """How lucky the throw was for that player, from 0 to 1, as `chances.mid_ranks` gives it."""
    total: int | None = None
    """For a formula, the number that `result` states."""
    passed: bool | None = None
    """For a formula that tests its total, whether it passed."""
    role: ThrowRole = ""
