"""Adjust the foes to make a fight easy, fair or deadly.

Two things are tuned by simulating the fight. How hard the foes hit, and then how many there are, sets the party's
losses (the toll). The foes' health sets the fight's length. A wounded foe keeps the health that they have.
"""

from collections.abc import Collection
from statistics import fmean
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.play import casting, flavour, numbering, reserves
from rules.play.command import Command
from rules.play.commands.foes import bring_in
from rules.play.commands.rulings import LARGEST_NUMBER
from rules.play.forecast import (
    MOST_RUNS,
    TOLLS,
    AnyGame,
    Danger,
    Forecast,
    Rehearsal,
    forecast,
    leaders,
    rehearse,
    tactics_of,
)
from rules.play.game import Member, Tuning
from rules.play.play import AnyPlay
from rules.play.system import AnySystem
from rules.refusal import Refusal

AnyMember = Member[Any, Any]

ROUNDS, FEWEST_ROUNDS, MOST_ROUNDS = 4.0, 2.9, 5.2
# A deadly fight may run long. If a manageable number of foes cannot do the harm in time, danger comes before length.
MOST_DEADLY_ROUNDS = 8
FOES_A_FIGHTER = 2.5
FINE_TUNINGS = 5


def _untuned(system: AnySystem, game: AnyGame, foe: AnyMember) -> AnyMember:
    """Give a foe as they were before any change of danger. Changes that the GM has made by hand since are kept."""
    tuning = foe.tuning
    if tuning is None:
        return foe
    is_as_tuned = tactics_of(system).mightier(tuning.sheet, tuning.steps, game.options) == foe.sheet
    max_health = max(1, round(foe.max_health * tuning.max_health / max(tuning.tuned_health, 1)))
    if foe.health == foe.max_health:
        foe = replace(foe, health=max_health, max_health=max_health)
    return replace(foe, sheet=tuning.sheet if is_as_tuned else foe.sheet, tuning=None)


def _numbers(foe: AnyMember) -> tuple[object, ...]:
    return foe.sheet, foe.health, foe.max_health, reserves.is_spare(foe)


class Adjustment(Struct, frozen=True):
    was: AnyMember
    """The foe as they were when this adjustment was worked out."""
    steps: int
    health: int | None
    """The foe's new health. It is None for a wounded foe, who keeps what they have."""


class AdjustFoes(Command, frozen=True):
    """Apply a change of danger that `retune` worked out. Only a view gives this command, never a socket."""

    danger: Danger
    foes: tuple[Adjustment, ...]
    extras: int = 0
    extras_health: int = 1
    model: str = ""
    """The id of the foe that the extras are copied from. If it is empty, they are plain rivals."""
    dismissed: tuple[AnyMember, ...] = ()
    """The reserves to remove, which an earlier change of danger added."""
    reached: Danger | None = None
    """How dangerous the result was forecast to be."""

    def apply(self, play: AnyPlay) -> None:
        system, tactics, options = play.system, tactics_of(play.system), play.game.options
        expected = (*(each.was for each in self.foes), *self.dismissed)
        if play.game.fight or any(_numbers(play.member(each.id)) != _numbers(each) for each in expected):
            raise Refusal("The table changed while that was being worked out. Try again.")
        template = "{actor} makes the fight {danger}."
        if self.reached not in (None, self.danger):
            template = "{actor} tries to make the fight {danger}, and it comes out {reached}."
        play.tell("override", template, danger=self.danger, reached=self.reached, shown="gm")
        for reserve in self.dismissed:
            casting.remove_member(play, reserve.id)
        for each in self.foes:
            plain = _untuned(system, play.game, each.was)
            health, max_health = each.health or plain.health, each.health or plain.max_health
            tuning = Tuning(plain.sheet, plain.max_health, each.steps, max_health)
            sheet = tactics.mightier(plain.sheet, each.steps, options)
            play.update(plain.id, sheet=sheet, health=health, max_health=max_health, tuning=tuning)
            system.sheet_written(play, plain.id, each.was.sheet)
        if self.extras:
            extra = system.foe("rival", 1, options).character
            if self.model:
                model = _untuned(system, play.game, play.game.cast[self.model])
                extra = replace(flavour.as_character(model, play.game.setting), name=numbering.stem_of(model.name))
            extra = replace(extra, notes="", sheet=tactics.mightier(extra.sheet, tactics.steps[-1], options))
            bring_in(play, extra, self.extras, "foe", health=self.extras_health, hidden=True, reserve=True, stock=True)


def _is_one_of_many(game: AnyGame, foe: AnyMember) -> bool:
    """Say whether a foe is one of a kind of creature, and so may be copied. A named villain gets henchmen instead."""
    kinds = (each.name for each in game.setting.foes if not each.is_unique)
    return numbering.stem_of(foe.name) != foe.name or foe.name in kinds


class _Opposition:
    """The foes whom a change of danger works on."""

    def __init__(self, system: AnySystem, game: AnyGame, danger: Danger, kept: Collection[str]) -> None:
        standing = [foe for foe in leaders(game, foes=True) if foe.health and foe.id not in kept]
        self.danger, self.steps = danger, tactics_of(system).steps
        self.foes = [foe for foe in standing if not reserves.is_spare(foe)] or standing
        self.dismissed = tuple(foe for foe in standing if foe not in self.foes)
        self.weights = {foe.id: _untuned(system, game, foe).max_health for foe in self.foes}
        self.unhurt = {foe.id for foe in self.foes if foe.health == foe.max_health}
        copyable = (foe.id for foe in self.foes if _is_one_of_many(game, foe))
        self.model = min(copyable, key=self.weights.__getitem__, default="")
        self.top = (len(self.steps) - 1) * len(self.foes)
        """The level at which every foe hits as hard as they can."""

    def adjustment(self, level: int, health: float) -> AdjustFoes:
        """Build the command for one level of difficulty.

        Each level makes one foe a step mightier, and each level past `top` adds a foe. `health` is shared among the
        unhurt foes.
        """
        (every, few), extras = divmod(min(level, self.top), len(self.foes)), max(0, level - self.top)
        weights = self.weights
        extras_weight = weights[self.model] if self.model else min(weights.values()) / 2
        # The extras together get no more health than the strongest foe, or a villain would be as frail as they are. A
        # deadly fight is the exception, because it needs them to last.
        if extras and self.danger != "deadly":
            extras_weight = min(extras_weight, max(weights.values()) / extras)
        total = sum(weights[key] for key in self.unhurt) + extras * extras_weight

        def share(weight: float) -> int:
            return max(1, min(round(health * weight / (total or 1)), LARGEST_NUMBER))

        adjusted = (
            Adjustment(
                foe, self.steps[every + (index < few)], share(weights[foe.id]) if foe.id in self.unhurt else None
            )
            for index, foe in enumerate(self.foes)
        )
        return AdjustFoes(self.danger, tuple(adjusted), extras, share(extras_weight), self.model, self.dismissed)


def balance(
    system: AnySystem, game: AnyGame, danger: Danger, seconds: float, most: int = MOST_RUNS, kept: Collection[str] = ()
) -> AdjustFoes:
    """Find the change to the foes that gives this danger, in a game from `line_up`.

    `most` limits the runs of each trial. The `kept` foes fight, but are not changed.
    """
    opposition, target = _Opposition(system, game, danger, kept), TOLLS[danger]
    wounded = (foe.id for foe in opposition.foes if foe.id not in opposition.unhurt)
    kept_health = sum(game.cast[key].health for key in (*kept, *wounded))
    room = max(0, int(FOES_A_FIGHTER * len(leaders(game, foes=False))) - len(opposition.foes) - len(kept))
    low, high = 0, opposition.top + room
    trials = high.bit_length() + FINE_TUNINGS + 1

    def trial(level: int, health: float) -> tuple[float, float, float]:
        """Simulate one choice. Give its toll, its rounds, and the health that would have given the right length."""
        play = Rehearsal(system, game)
        opposition.adjustment(level, health).apply(play)
        runs = rehearse(system, play.game, level, seconds / trials, most)
        rounds = fmean(run.rounds for run in runs)
        dealt = max(fmean(run.dealt for run in runs), 1)
        # The last round is, on average, half played.
        return fmean(run.toll for run in runs), rounds, max(dealt * (ROUNDS - 0.5) / (rounds - 0.5) - kept_health, 1)

    health = trial(high // 3, sum(opposition.weights.values()))[2]
    while low < high:
        level = (low + high) // 2
        toll, _, better = trial(level, health)
        if toll < target:
            low = level + 1
        else:
            high = level
        # A fight that the party loses says little about how quickly the party deals damage.
        health = (health + better) / 2 if toll < 1 else health

    longest = MOST_DEADLY_ROUNDS if danger == "deadly" else MOST_ROUNDS
    for tuning in range(FINE_TUNINGS):
        toll, rounds, _ = trial(low, health)
        if rounds < FEWEST_ROUNDS and low and tuning < FINE_TUNINGS - 2:
            low -= 1
        else:
            # Each correction is smaller than the last, because the toll grows faster than the health and trials are
            # noisy.
            health *= min(target / max(toll, 0.01), longest / rounds, 2) ** (1 / (1.3 + tuning / 3))
    return opposition.adjustment(low, health)


def retune(
    system: AnySystem, game: AnyGame, danger: Danger, seconds: float, most: int = MOST_RUNS
) -> tuple[AdjustFoes, Forecast]:
    """Work out a change of danger and forecast its result, so that the log and the GM's screen agree."""
    adjustment, play = balance(system, game, danger, seconds, most), Rehearsal(system, game)
    adjustment.apply(play)
    outlook = forecast(system, play.game, seconds / 2, most=most)
    return replace(adjustment, reached=outlook.danger), outlook
