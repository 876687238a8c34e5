"""Provides the sources of random faces. Rules take a `Dice` argument, and never make random numbers themselves."""

import secrets
from collections.abc import Callable
from random import Random

Dice = Callable[[int], int]
"""Rolls one die: takes a number of sides, and gives a face from 1 to that number."""


def fair_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def seeded_dice(random: Random) -> Dice:
    """Return dice whose rolls can be repeated. Use them only for simulations."""
    uniform = random.random
    return lambda sides: int(uniform() * sides) + 1
