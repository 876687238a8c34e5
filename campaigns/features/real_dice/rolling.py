"""Dice rolled by hand and typed in, for any command of any game.

The command is rehearsed with made-up faces to learn which dice are the roller's, and they are all asked for at once.
The table rolls nothing until it has the answer, so giving up on the question shows nobody how anything would have gone.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from campaigns.features.real_dice.state import RealDiceRule
from campaigns.table.engine.commands.chat import Say
from campaigns.table.engine.decide import NewDraft, Question
from campaigns.table.engine.draft import Draft
from campaigns.table.engine.seat import Viewer
from rules.dice.source import Dice, seeded_dice
from rules.dice.throw import Throw
from rules.play.command import Command
from rules.play.lines import Line
from rules.refusal import Refusal

MOST_DICE = 40
MOST_SIDES = 100

Fall = tuple[int, int]
"""One rolled die, as its number of sides and its face."""


class Handful(Struct, frozen=True, omit_defaults=True):
    """The dice of one throw that the roller is asked for."""

    label: str
    sides: tuple[int, ...]
    note: str = ""


class DiceWanted(Question):
    def __init__(self, handfuls: Sequence[Handful]) -> None:
        super().__init__("Roll your dice, and type in what they show.", {"dice": handfuls})
        self.handfuls = handfuls


class _Run(Struct, frozen=True):
    draft: Draft
    fallen: list[Fall]


def _falls(throw: Throw) -> list[Fall]:
    """List the real dice in a throw. A d66 is two d6, read as digits."""
    return [
        fall
        for die in throw.dice
        for fall in (
            [(6, int(digit)) for digit in str(die.face)] if die.sides in (66, 666) else [(die.sides, die.face)]
        )
    ]


def _face_meant(sides: int, typed: int) -> int:
    """Read a typed face. A real d10 shows its top face as 0, and percentile dice show theirs as 00."""
    return sides if typed == 0 and sides in (10, 100) else typed


def _rehearsal_dice() -> Iterator[Dice]:
    """Yield made-up dice to rehearse a command with.

    The highest and lowest faces bring out any follow-up throw. The others are for dice that explode or reroll on those
    faces.
    """
    yield lambda sides: sides
    yield lambda sides: 1
    yield lambda sides: (sides + 1) // 2
    yield from (seeded_dice(Random(seed)) for seed in range(3))


class RealDice:
    """One command, given by someone who rolls their own dice."""

    def __init__(self, command: Command, viewer: Viewer, new_draft: Callable[[Dice], Draft]) -> None:
        self._command, self._viewer, self._new_draft = command, viewer, new_draft

    def applied(self, faces: Sequence[int], dice: Dice) -> Draft:
        """Apply the command with the typed faces.

        Raise `DiceWanted` if it needs faces and has none. `dice` rolls whatever was not asked for.
        """
        rehearsals = list(self._rehearsals())
        # A throw that is the same in every rehearsal was made earlier, such as the attack that a defence answers.
        seen = [self._seen(run) for run in rehearsals]
        earlier = [throw for throw in seen[0] if all(throw in other for other in seen)] if seen else []
        handfuls = self._handfuls([self._own(run, earlier) for run in rehearsals])
        wanted = [sides for handful in handfuls for sides in handful.sides]
        if wanted and not faces:
            raise DiceWanted(handfuls)
        if len(faces) != len(wanted):
            raise Refusal("That roll no longer takes those dice. Make it again.")
        typed = [(sides, _face_meant(sides, face)) for sides, face in zip(wanted, faces, strict=True)]
        for sides, face in typed:
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} shows 1 to {sides}, not {face}.")

        by_hand: list[bool] = []

        def typed_first(sides: int) -> int:
            index = next((index for index, fall in enumerate(typed) if fall[0] == sides), None)
            by_hand.append(index is not None)
            return dice(sides) if index is None else typed.pop(index)[1]

        run = self._run(typed_first)
        # A follow-up can turn out to need other dice than those that were asked for.
        origins = iter(by_hand)
        real = [throw for throw in self._own(run, earlier) if sum(islice(origins, len(_falls(throw))))]
        run.draft.lines = [_marked(line, real) for line in run.draft.lines]
        return run.draft

    def _run(self, dice: Dice) -> _Run:
        fallen: list[Fall] = []

        def noted(sides: int) -> int:
            fallen.append((sides, dice(sides)))
            return fallen[-1][1]

        draft = self._new_draft(noted)
        self._command.apply(draft)
        return _Run(draft, fallen)

    def _rehearsals(self) -> Iterator[_Run]:
        for dice in _rehearsal_dice():
            # A refusal is ignored here. If the made-up faces did not cause it, the real run raises it again.
            with suppress(Refusal):
                run = self._run(dice)
                if not run.fallen or run.fallen[0][0] > MOST_SIDES:
                    return
                yield run

    def _seen(self, run: _Run) -> list[Throw]:
        """List the throws that the roller may see. Other dice are never asked for."""
        heard = (line for line in run.draft.lines if self._viewer.hears(line.audience))
        return [throw for line in heard for throw in line.throws if throw.dice]

    def _own(self, run: _Run, earlier: Sequence[Throw]) -> list[Throw]:
        """List the roller's own throws: the first, and its follow-ups.

        Any other throw is an opponent's, and its number of dice may be a secret.
        """
        own: list[Throw] = []
        rest = run.fallen
        for throw in self._seen(run):
            if throw in earlier:
                continue
            falls = _falls(throw)
            is_theirs = not own or isinstance(self._command, Say) or throw.role == "follow_up"
            if not is_theirs or sorted(falls) != sorted(rest[: len(falls)]):
                break
            own.append(throw)
            rest = rest[len(falls) :]
        # A GM's command that rolls for several characters, such as starting a fight, is left to the table.
        return [] if rest and self._command.allowed == "gm" else own

    def _handfuls(self, rehearsed: Sequence[Sequence[Throw]]) -> list[Handful]:
        handfuls = []
        for index in range(max(map(len, rehearsed), default=0)):
            # The smallest is the one in which nothing exploded or was rerolled.
            throw = min((own[index] for own in rehearsed if own[index:]), key=lambda each: len(each.dice))
            note = "If it comes to that." if index and throw.role == "follow_up" else ""
            if any(die.shown for die in throw.dice):
                note = "On a Fate die, minus is 1, blank is 2 and plus is 3."
            handfuls.append(Handful(throw.label, tuple(sides for sides, _ in _falls(throw)), note))
        sides = [each for handful in handfuls for each in handful.sides]
        return handfuls if len(sides) <= MOST_DICE and max(sides, default=0) <= MOST_SIDES else []


def _marked(line: Line, real: Sequence[Throw]) -> Line:
    """Mark which of a line's throws were real dice.

    Another audience's line may hold the same dice with other working.
    """
    places: set[int] = set()
    for order, own in enumerate(real):
        itself = [place for place, throw in enumerate(line.throws) if throw is own]
        places.update(itself or ([order] if line.throws[order:] and line.throws[order].dice == own.dice else []))
    return replace(line, real=tuple(sorted(places)))


def apply_with_faces(command: Command, new_draft: NewDraft, dice: Dice, faces: Sequence[int]) -> Draft | None:
    table = new_draft(dice)
    if table[RealDiceRule].allowed and table.actor.seat:
        return RealDice(command, Viewer.at(table.seat(table.actor.seat)), new_draft).applied(faces, dice)
    if faces:
        raise Refusal("The GM has not allowed real dice.")
    return None
