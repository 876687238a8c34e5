"""Where faces come from. Rules take a `Dice` argument, so they never reach for randomness themselves."""

import secrets
from collections.abc import Callable
from random import Random

Dice = Callable[[int], int]
"""Given a number of sides, gives a face from 1 to that number."""


def fair_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def seeded_dice(random: Random) -> Dice:
    """Repeatable dice, for simulations only."""
    uniform = random.random
    return lambda sides: int(uniform() * sides) + 1
