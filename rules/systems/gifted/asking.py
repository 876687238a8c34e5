"""The ways in which a challenge comes about: the GM sets it, or a player tries something."""

from typing import Annotated

from msgspec import Meta

from rules.play.asking import those_asked
from rules.play.command import Command, Id
from rules.play.game import Prompt
from rules.play.lines import Shown
from rules.refusal import Refusal
from rules.systems.gifted.challenges import HARDEST, ChallengePrompt, Task, difficulty_called, resolve
from rules.systems.gifted.rolls import ROLLED_DIFFICULTIES
from rules.systems.gifted.sheet import Fighter, GiftedPlay
from rules.systems.gifted.stats import Stat, stat_called

Modifier = Annotated[int, Meta(ge=0, le=99)]
GivenDifficulty = Id | Annotated[int, Meta(ge=0, le=HARDEST)]
_LEVELS = tuple(ROLLED_DIFFICULTIES.values())


class AttemptPrompt(Prompt, frozen=True, tag="attempt"):
    """A player's try, where the GM rolls every challenge."""

    stat: Stat

    def for_player(self) -> None:
        return None


def answer(play: GiftedPlay, prompt_id: str, shown: Shown | None = None) -> None:
    asked = play.answer(prompt_id, ChallengePrompt)
    assert asked.task, "only a player's copy lacks it"
    resolve(play, asked.member, asked.stat, asked.task, shown or asked.shown)


def roll_all_waiting(play: GiftedPlay) -> None:
    for prompt in play.game.prompts.values():
        if isinstance(prompt, ChallengePrompt):
            answer(play, prompt.id, "blind")


def _waiting(play: GiftedPlay, kind: type[ChallengePrompt | AttemptPrompt], member_id: str, stat: Stat) -> str | None:
    prompts = play.game.prompts.values()
    return next(
        (each.id for each in prompts if isinstance(each, kind) and (each.member, each.stat) == (member_id, stat)), None
    )


class Challenge(Command, frozen=True, tag="challenge"):
    allowed = "players"

    member: Id
    stat: Id
    level: Annotated[int, Meta(ge=0, lt=len(_LEVELS))] = 0
    """Which of the named difficulties that take a roll, from the easiest."""
    shown: Shown = "all"

    def apply(self, play: GiftedPlay) -> None:
        member, is_gm = play.controlled(self.member), play.actor.is_gm
        stat = stat_called(self.stat, member.sheet.specialty_name)
        # Tapping the stat on the sheet answers the GM too, on the terms that the GM set.
        if asked := _waiting(play, ChallengePrompt, member.id, stat):
            answer(play, asked)
        elif is_gm or not play.game.options.gm_rolls_challenges:
            resolve(play, member.id, stat, Task(_LEVELS[self.level]), self.shown, verdict=is_gm)
        elif _waiting(play, AttemptPrompt, member.id, stat):
            raise Refusal(f"The GM has yet to roll {member.name}’s last try at {member.sheet.label(stat)}.")
        else:
            play.ask(AttemptPrompt(stat, member=member.id))
            template = "{who} tries {label}, for the GM to roll."
            play.tell("ask", template, who=member, label=member.sheet.label(stat), shown="gm")


class AskChallenge(Command, frozen=True, tag="ask_challenge"):
    stat: Id
    member: Id = ""
    """Empty asks every character that someone plays."""
    difficulty: GivenDifficulty = "moderate"
    bonus: Modifier = 0
    penalty: Modifier = 0
    shown: Shown = "all"
    now: bool = False
    """Rolls for them, without waiting."""

    def apply(self, play: GiftedPlay) -> None:
        asked = those_asked(play, self.member)
        stat = stat_called(self.stat, asked[0].sheet.specialty_name if self.member else "")
        task = Task(difficulty_called(self.difficulty), self.bonus, self.penalty)
        # A secret one waits even when it needs no dice, or its speed would give it away.
        foregone = isinstance(task.difficulty, str) and self.shown != "blind"
        for member in asked:
            if self.now or foregone or play.game.options.gm_rolls_challenges or not member.seat:
                resolve(play, member.id, stat, task, self.shown)
            else:
                self._ask(play, member, stat, task)

    def _ask(self, play: GiftedPlay, member: Fighter, stat: Stat, task: Task) -> None:
        play.ask(ChallengePrompt(stat, task, self.shown, member=member.id))
        play.tell(
            "ask",
            "{actor} asks {who} for {label} ({task}).",
            who=member,
            label=member.sheet.label(stat),
            task="in secret" if self.shown == "blind" else task.words,
            shown="all" if self.shown == "all" else "gm",
        )


class AnswerChallenge(Command, frozen=True, tag="answer_challenge"):
    allowed = "players"

    prompt: Id

    def apply(self, play: GiftedPlay) -> None:
        answer(play, self.prompt)


class RollAttempt(Command, frozen=True, tag="roll_attempt"):
    prompt: Id
    difficulty: GivenDifficulty = "moderate"
    bonus: Modifier = 0
    penalty: Modifier = 0

    def apply(self, play: GiftedPlay) -> None:
        attempt = play.answer(self.prompt, AttemptPrompt)
        task = Task(difficulty_called(self.difficulty), self.bonus, self.penalty)
        resolve(play, attempt.member, attempt.stat, task, "blind")
