"""These limits keep every formula quick to read and to roll."""

from rules.refusal import Refusal

MAX_CHARACTERS = 500
MAX_NESTING = 20
MAX_DICE = 1_000
MAX_FACES = 1_000_000
MAX_DIGITS = 15
MAX_NUMBER = 2**53 - 1
"""The largest whole number that a browser holds exactly."""


class TooManyDice(Refusal):
    def __init__(self, message: str = f"That is too many dice: the limit is {MAX_DICE:,} a roll.") -> None:
        super().__init__(message)
