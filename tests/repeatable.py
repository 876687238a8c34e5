"""Gives the project's code the same dice, characters and forecasts in every run of a test, on any machine.

Libraries keep their own randomness. Django draws a number for each response that it compresses, so if they shared
the project's sequence, the dice would depend on how many requests a browser had made by then.
"""

import itertools
import random
import secrets
import sys
from types import SimpleNamespace

PROJECT = ("campaigns.", "characters.", "nightlongs.", "rules.")
SECONDS_A_FIGHT = 1 / 256


def _called_by_the_project(depth):
    return sys._getframe(depth + 1).f_globals.get("__name__", "").startswith(PROJECT)


def seed_chance(source, patch=setattr):
    """Make the project draw its numbers, and the seed of each `Random()`, from `source`."""

    def choose(seeded, real):
        return lambda limit: (seeded if _called_by_the_project(1) else real)(limit)

    def seed(self, a=None, version=2):
        # `Random.__init__` stands between this and whoever made the generator.
        real_seed(self, source.random() if a is None and _called_by_the_project(2) else a, version)

    real_seed = random.Random.seed
    patch(secrets, "randbelow", choose(source.randrange, secrets.randbelow))
    patch(secrets, "randbits", choose(source.getrandbits, secrets.randbits))
    patch(random.Random, "seed", seed)


def seed_ids(source, patch=setattr):
    """Draw the ids of members, maps and the like from `source`. Two processes must not share its seed."""
    from rules.play import game

    patch(game, "secrets", SimpleNamespace(token_hex=lambda size: source.randbytes(size).hex()))


def count_forecasts(patch=setattr):
    """Give forecasts a clock that ticks once a fight, so that a busy machine rehearses as many as an idle one."""
    from rules.play import forecast

    ticks = itertools.count()
    # A power of two keeps the sums exact, wherever the count has got to.
    patch(forecast, "time", SimpleNamespace(monotonic=lambda: next(ticks) * SECONDS_A_FIGHT))
