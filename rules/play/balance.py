"""Making a fight easy, fair or deadly.

Two things are tuned by rehearsal. How hard the foes hit, and past that how many there are, sets the toll on the
party. Their health sets the length.
"""

from collections.abc import Collection
from statistics import fmean
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.play import flavour
from rules.play.command import Command
from rules.play.commands.foes import bring_in
from rules.play.commands.rulings import LARGEST_NUMBER
from rules.play.forecast import MOST_RUNS, AnyGame, Rehearsal, leaders, rehearse, tactics_of
from rules.play.game import Member
from rules.play.play import AnyPlay
from rules.play.system import AnySystem
from rules.refusal import Refusal

Danger = Literal["easy", "fair", "deadly"]

TOLLS: dict[Danger, float] = {"easy": 0.2, "fair": 0.5, "deadly": 0.92}
"""The mean `Run.toll` to aim for. Near 1, the party wins about half of the time."""
ROUNDS, FEWEST_ROUNDS, MOST_ROUNDS = 4.0, 2.9, 5.2
# Where no bearable number of foes can do the harm in time, the danger matters more than the length.
MOST_DEADLY_ROUNDS = 8
FOES_A_FIGHTER = 2.5
FINE_TUNINGS = 5


class Adjustment(Struct, frozen=True):
    member: str
    was: Any
    """Their sheet when this was worked out."""
    steps: int
    health: int


class AdjustFoes(Command, frozen=True):
    """Not for sockets: the view that gives it has it from `balance`."""

    danger: Danger
    foes: tuple[Adjustment, ...]
    extras: int = 0
    extras_health: int = 1

    def apply(self, play: AnyPlay) -> None:
        system, tactics = play.system, tactics_of(play.system)
        foes = [play.member(each.member) for each in self.foes]
        if play.game.fight or any(foe.sheet != each.was for foe, each in zip(foes, self.foes, strict=True)):
            raise Refusal("The table changed while that was being worked out. Try again.")
        play.tell("override", "{actor} makes the fight {danger}.", danger=self.danger, shown="gm")
        for foe, each in zip(foes, self.foes, strict=True):
            sheet = tactics.mightier(foe.sheet, each.steps, play.game.options)
            play.update(foe.id, sheet=sheet, health=each.health, max_health=each.health)
            system.sheet_written(play, foe.id, foe.sheet)
        if self.extras:
            weakest = min(foes, key=lambda foe: foe.max_health)
            # A lone foe gets henchmen, not twins.
            model = (
                system.foe("rival", 1, play.game.options).character
                if len(foes) == 1
                else flavour.as_character(weakest, play.game.setting)
            )
            extra = replace(model, notes="", sheet=tactics.mightier(model.sheet, tactics.steps[-1], play.game.options))
            bring_in(play, extra, self.extras, "foe", health=self.extras_health, hidden=weakest.hidden)


def _adjustment(danger: Danger, foes: list[Member[Any, Any]], steps: range, level: int, health: float) -> AdjustFoes:
    """Each level makes one foe a step mightier. Once all are at their mightiest, it adds a foe."""
    top = (len(steps) - 1) * len(foes)
    (every, few), extras = divmod(min(level, top), len(foes)), max(0, level - top)
    extras_weight = min(foe.max_health for foe in foes) / (2 if len(foes) == 1 else 1)
    # Together they weigh no more than the strongest foe, or a villain would be as frail as the rest. A deadly fight
    # needs them to last.
    if extras and danger != "deadly":
        extras_weight = min(extras_weight, max(foe.max_health for foe in foes) / extras)
    scale = health / (sum(foe.max_health for foe in foes) + extras * extras_weight)

    def share(weight: float) -> int:
        return max(1, min(round(weight * scale), LARGEST_NUMBER))

    adjusted = (
        Adjustment(foe.id, foe.sheet, steps[every + (index < few)], share(foe.max_health))
        for index, foe in enumerate(foes)
    )
    return AdjustFoes(danger, tuple(adjusted), extras, share(extras_weight))


def balance(
    system: AnySystem, game: AnyGame, danger: Danger, seconds: float, most: int = MOST_RUNS, kept: Collection[str] = ()
) -> AdjustFoes:
    """For a game from `line_up`. `most` bounds the runs of each trial. The `kept` foes fight, but stay as they are."""
    steps, target = tactics_of(system).steps, TOLLS[danger]
    foes = [foe for foe in leaders(game, foes=True) if foe.health and foe.id not in kept]
    kept_health = sum(game.cast[key].health for key in kept)
    room = max(0, int(FOES_A_FIGHTER * len(leaders(game, foes=False))) - len(foes) - len(kept))
    low, high = 0, (len(steps) - 1) * len(foes) + room
    trials = high.bit_length() + FINE_TUNINGS + 1

    def trial(level: int, health: float) -> tuple[float, float, float]:
        """The toll, the rounds, and the health that would have made it last as long as it should."""
        play = Rehearsal(system, game)
        _adjustment(danger, foes, steps, level, health).apply(play)
        runs = rehearse(system, play.game, level, seconds / trials, most)
        rounds = fmean(run.rounds for run in runs)
        dealt = max(fmean(run.dealt for run in runs), 1)
        # The last round is, on average, half played.
        return fmean(run.toll for run in runs), rounds, max(dealt * (ROUNDS - 0.5) / (rounds - 0.5) - kept_health, 1)

    health = trial(high // 3, sum(foe.max_health for foe in foes))[2]
    while low < high:
        level = (low + high) // 2
        toll, _, better = trial(level, health)
        if toll < target:
            low = level + 1
        else:
            high = level
        # A rout says little about how quickly the party deals harm.
        health = (health + better) / 2 if toll < 1 else health

    longest = MOST_DEADLY_ROUNDS if danger == "deadly" else MOST_ROUNDS
    for tuning in range(FINE_TUNINGS):
        toll, rounds, _ = trial(low, health)
        if rounds < FEWEST_ROUNDS and low and tuning < FINE_TUNINGS - 2:
            low -= 1
        else:
            # Damped, and more so each time, since the toll grows faster than the health and each trial is noisy.
            health *= min(target / max(toll, 0.01), longest / rounds, 2) ** (1 / (1.3 + tuning / 3))
    return _adjustment(danger, foes, steps, low, health)
