"""The ways in which a challenge comes about: the GM sets it, or a player tries something."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.play.asking import AskForRoll, those_asked
from rules.play.command import Command, Id
from rules.play.game import Prompt
from rules.play.lines import Shown
from rules.refusal import Refusal
from rules.systems.gifted.challenges import HARDEST, ChallengePrompt, Task, difficulty_called, resolve
from rules.systems.gifted.rolls import ROLLED_DIFFICULTIES
from rules.systems.gifted.sheet import GiftedPlay
from rules.systems.gifted.stats import Stat, stat_called

Modifier = Annotated[int, Meta(ge=0, le=99)]
GivenDifficulty = Id | Annotated[int, Meta(ge=0, le=HARDEST)]
_LEVELS = tuple(ROLLED_DIFFICULTIES.values())


class AttemptPrompt(Prompt, frozen=True, tag="attempt"):
    """A player's attempt, waiting for the GM, at a table where the GM rolls every challenge."""

    stat: Stat

    def for_player(self) -> None:
        return None


def roll_all_waiting(play: GiftedPlay) -> None:
    for prompt in play.game.prompts.values():
        if isinstance(prompt, ChallengePrompt):
            resolve(play, replace(play.answer(prompt.id, ChallengePrompt), shown="blind"))


def _has_tried(play: GiftedPlay, member_id: str, stat: Stat) -> bool:
    attempts = (each for each in play.game.prompts.values() if isinstance(each, AttemptPrompt))
    return any((each.member, each.stat) == (member_id, stat) for each in attempts)


class Challenge(Command, frozen=True, tag="challenge"):
    allowed = "players"

    member: Id
    stat: Id
    level: Annotated[int, Meta(ge=0, lt=len(_LEVELS))] = 0
    """The position among the named difficulties that need a roll, counting from the easiest."""
    shown: Shown = "all"

    def apply(self, play: GiftedPlay) -> None:
        member, is_gm = play.controlled(self.member), play.actor.is_gm
        stat = stat_called(self.stat, member.sheet.specialty_name)
        own = ChallengePrompt(stat, Task(_LEVELS[self.level]), member=member.id, shown=self.shown)
        if (asked := own.as_asked(play)) is not own:
            resolve(play, asked)
        elif is_gm or not play.game.options.gm_rolls_challenges:
            resolve(play, own, verdict=is_gm)
        elif _has_tried(play, member.id, stat):
            raise Refusal(f"The GM has yet to roll {member.name}’s last try at {member.sheet.label(stat)}.")
        else:
            play.ask(AttemptPrompt(stat, member=member.id))
            template = "{who} tries {label}, for the GM to roll."
            play.tell("ask", template, who=member, label=member.sheet.label(stat), shown="gm")


class AskChallenge(AskForRoll, frozen=True, tag="ask_challenge"):
    stat: Id
    difficulty: GivenDifficulty = "moderate"
    bonus: Modifier = 0
    penalty: Modifier = 0
    now: bool = False
    """Whether to roll for them at once, without waiting."""

    def apply(self, play: GiftedPlay) -> None:
        asked = those_asked(play, self.member)
        stat = stat_called(self.stat, asked[0].sheet.specialty_name if self.member else "")
        task = Task(difficulty_called(self.difficulty), self.bonus, self.penalty)
        # A secret challenge waits even when it needs no dice. Otherwise its speed would give it away.
        foregone = isinstance(task.difficulty, str) and self.shown != "blind"
        prompt = ChallengePrompt(stat, task, member=self.member, shown=self.shown, reason=self.checked_reason())
        if self.now or foregone or play.game.options.gm_rolls_challenges or not asked[0].seat:
            for member in asked:
                resolve(play, replace(prompt, member=member.id))
        else:
            label = asked[0].sheet.label(stat) if self.member else stat.title()
            self.ask(play, prompt, label, f" ({'in secret' if self.shown == 'blind' else task.words})")


class AnswerChallenge(Command, frozen=True, tag="answer_challenge"):
    allowed = "players"

    prompt: Id

    def apply(self, play: GiftedPlay) -> None:
        resolve(play, play.answer(self.prompt, ChallengePrompt))


class RollAttempt(Command, frozen=True, tag="roll_attempt"):
    prompt: Id
    difficulty: GivenDifficulty = "moderate"
    bonus: Modifier = 0
    penalty: Modifier = 0

    def apply(self, play: GiftedPlay) -> None:
        attempt = play.answer(self.prompt, AttemptPrompt)
        task = Task(difficulty_called(self.difficulty), self.bonus, self.penalty)
        resolve(play, ChallengePrompt(attempt.stat, task, member=attempt.member, shown="blind"))
