"""Forecast how a fight will go, by playing it many times with the real rules."""

import time
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import Dice, fair_dice, seeded_dice
from rules.play import casting, initiative, turns
from rules.play.commands.foes import USUAL_PARTY
from rules.play.game import Game, Member
from rules.play.lines import Speaker
from rules.play.play import Actor, Play
from rules.play.system import AnySystem, Tactics
from rules.refusal import Refusal

AnyGame = Game[Any, Any, Any]

Danger = Literal["easy", "fair", "deadly"]

TOLLS: dict[Danger, float] = {"easy": 0.2, "fair": 0.5, "deadly": 0.92}
"""The mean `Run.toll` of each kind of fight. Near 1, the party wins about half of the time."""
MOST_RUNS = 1000
FEWEST_RUNS = 5
MOST_ROUNDS = 40


class Rehearsal(Play[Any, Any, Any]):
    """A working copy for a simulated fight. The GM gives every command, and nothing is written to the log."""

    def __init__(self, system: AnySystem, game: AnyGame, dice: Dice = fair_dice) -> None:
        super().__init__(system, game, Actor("", Speaker("GM"), is_gm=True), dice)

    def tell(self, kind: str, template: str, /, **details: Any) -> None:
        return


class Run(Struct, frozen=True):
    won: bool
    rounds: int
    turns: int
    dropped: frozenset[str]
    toll: float
    """The share of its health that the party lost, plus any share that the foes have left. Past 1 is a defeat."""
    dealt: int
    """The health that the foes lost."""


class Forecast(Struct, frozen=True):
    runs: int
    win: float
    margin: float
    """The margin of error of the chance to win, at 95% confidence."""
    rounds: tuple[int, int, int]
    """The number of rounds as (low, median, high). Eight fights in ten fall between low and high."""
    minutes: int
    unfinished: float
    drops: list[tuple[str, float]]
    """Each party member's name and chance of going down, with the likeliest first."""
    danger: Danger
    """The kind of fight that this one is nearest to."""


def tactics_of(system: AnySystem) -> Tactics[Any, Any, Any, Any]:
    if system.tactics is None:
        raise Refusal(f"{system.name} has no rules for a fight, so there is nothing to forecast.")
    return system.tactics


def leaders(game: AnyGame, *, foes: bool) -> list[Member[Any, Any]]:
    return [each for each in game.cast.values() if (each.side == "foe") == foes and not each.leader]


def line_up(system: AnySystem, game: AnyGame, chosen: Collection[str]) -> AnyGame:
    """Set up a game to simulate, with the players' characters and the chosen allies and foes.

    Ready-made characters stand in for absent players. There are no maps, so everyone is in reach.
    """
    play = Rehearsal(system, game)
    play.change(fight=None, prompts={}, boards={})
    for member in game.cast.values():
        if not (member.leader or member.seat or member.id in chosen):
            casting.remove_member(play, member.id)
    for member in play.game.cast.values():
        if member.is_down:
            play.update(member.id, health=0)
    if not any(member.seat for member in game.cast.values()):
        for character in system.ready_made(game.options)[:USUAL_PARTY]:
            casting.add_member(play, character, "player")
    if not any(member.health for member in leaders(play.game, foes=True)):
        raise Refusal("Add or choose some foes, and the forecast will say how the fight should go.")
    return replace(play.game, prompts={})


def _health(game: AnyGame, *, foes: bool) -> int:
    return sum(member.health for member in leaders(game, foes=foes))


def _fight_once(system: AnySystem, start: AnyGame, dice: Dice) -> Run:
    play, tactics = Rehearsal(system, start, dice), tactics_of(system)
    party, foes = ([member.id for member in leaders(start, foes=side)] for side in (False, True))
    dropped: set[str] = set()

    def goes_on() -> bool:
        while play.game.prompts:
            tactics.answer(play, next(iter(play.game.prompts.values())))
        cast = play.game.cast
        dropped.update(each for each in party if not cast[each].health)
        return any(cast[each].health for each in party) and any(cast[each].health for each in foes)

    initiative.start_fight(play, party + foes)
    taken = 0
    while goes_on() and (turn := play.fight().turn) and play.fight().round <= MOST_ROUNDS:
        taken += 1
        if play.game.cast[turn].health:
            tactics.take_turn(play, turn)
        if goes_on():
            turns.advance(play)
    end = play.game
    party_left, foes_left = (_health(end, foes=side) / max(_health(start, foes=side), 1) for side in (False, True))
    toll = 1 - party_left + foes_left
    dealt = _health(start, foes=True) - _health(end, foes=True)
    return Run(not _health(end, foes=True), max(play.fight().round, 1), taken, frozenset(dropped), toll, dealt)


def rehearse(system: AnySystem, game: AnyGame, seed: int, seconds: float, most: int = MOST_RUNS) -> list[Run]:
    """Simulate the fight as many times as fit in `seconds`. The same seed always begins with the same runs."""

    if not system.forecasts(game.options):
        raise Refusal("No roll in this game deals damage, so there is nothing to forecast.")

    def runs() -> Iterator[Run]:
        dice, deadline = seeded_dice(Random(seed)), time.monotonic() + seconds
        for _ in range(FEWEST_RUNS):
            yield _fight_once(system, game, dice)
        while time.monotonic() < deadline:
            yield _fight_once(system, game, dice)

    return list(islice(runs(), most))


def _margin(chance: float, runs: int) -> float:
    """Give the distance to the far end of Wilson's interval, which is valid even when every run went the same way."""
    z = 1.96
    centre = (chance + z * z / (2 * runs)) / (1 + z * z / runs)
    spread = z * sqrt(chance * (1 - chance) / runs + z * z / (4 * runs * runs)) / (1 + z * z / runs)
    return abs(centre - chance) + spread


def forecast(system: AnySystem, game: AnyGame, seconds: float, seed: int = 0, most: int = MOST_RUNS) -> Forecast:
    """Forecast the fight in a game from `line_up`."""
    runs = rehearse(system, game, seed, seconds, most)
    count = len(runs)
    rounds, turns_taken = sorted(run.rounds for run in runs), sorted(run.turns for run in runs)
    win, drops = sum(run.won for run in runs) / count, Counter(each for run in runs for each in run.dropped)
    party = [(member.name, drops[member.id] / count) for member in leaders(game, foes=False)]
    toll = fmean(run.toll for run in runs)
    return Forecast(
        runs=count,
        win=win,
        margin=_margin(win, count),
        rounds=(rounds[count // 10], rounds[count // 2], rounds[count * 9 // 10]),
        minutes=max(1, round(turns_taken[count // 2] * tactics_of(system).seconds_a_turn / 60)),
        unfinished=sum(each > MOST_ROUNDS for each in rounds) / count,
        drops=sorted(party, key=lambda each: -each[1]),
        danger=min(TOLLS, key=lambda danger: abs(TOLLS[danger] - toll)),
    )
