"""Checks, made freely or because the GM asks. They take no action."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from rules.dice.throw import Throw
from rules.play.asking import tell_asking, those_asked
from rules.play.command import Command, Id
from rules.play.game import Prompt
from rules.play.lines import Shown
from rules.play.luck import credited_by_sum
from rules.refusal import Refusal
from rules.systems.monbuilder.body import Body
from rules.systems.monbuilder.rolls import SIDES, Check, d10_throw
from rules.systems.monbuilder.status import MonPlay
from rules.systems.monbuilder.terms import check_skill
from rules.systems.monbuilder.turn import is_secret

Difficulty = Annotated[int, Meta(ge=-10, le=20)]


def check_name(skill: str) -> str:
    return f"{'an' if skill == 'unarmed' else 'a'} {skill.title() or 'plain'} check"


def take_check(play: MonPlay, member_id: str, skill: str, difficulty: int = 0, *, sure: bool = False) -> Check:
    """The terms of a roll that is about to be made, which uses up a potion's boost."""
    check = Body.of(play.game.cast[member_id]).check(skill, difficulty, sure=sure)
    if check.boost:
        play.update_status(member_id, boost=0)
    return check


def roll_check(
    play: MonPlay, member_id: str, skill: str, difficulty: int = 0, *, secret: bool = False
) -> tuple[bool, Throw]:
    check, face = take_check(play, member_id, skill, difficulty), play.dice(SIDES)
    passed = check.passes(face)
    working = check.working(face, secret_bonus=is_secret(play.game.cast[member_id]), secret_target=secret)
    throw = d10_throw(skill.title() or "Check", face, passed, "success" if passed else "failure", working)
    return passed, credited_by_sum(throw, play.game.cast[member_id])


class CheckPrompt(Prompt, frozen=True, tag="check"):
    skill: str
    difficulty: int
    shown: Shown
    secret: bool = False

    def for_player(self) -> Self:
        return replace(self, difficulty=0) if self.secret else self


def _check(play: MonPlay, asked: CheckPrompt) -> None:
    passed, throw = roll_check(play, asked.member, asked.skill, asked.difficulty, secret=asked.secret)
    play.tell(
        "check",
        "{who} {verb} {check}.",
        who=play.game.cast[asked.member],
        verb="passes" if passed else "fails",
        check=check_name(asked.skill),
        throws=(throw,),
        tone="good" if passed else "bad",
        shown=asked.shown,
    )


class RollCheck(Command, frozen=True, tag="check"):
    allowed = "players"

    member: Id
    skill: Id = ""
    difficulty: Difficulty = 0
    shown: Shown = "all"

    def apply(self, play: MonPlay) -> None:
        member, skill = play.controlled(self.member), check_skill(self.skill)
        # Tapping the skill on the sheet answers the GM too, on the terms that the GM set.
        for prompt in play.game.prompts.values():
            if isinstance(prompt, CheckPrompt) and (prompt.member, prompt.skill) == (member.id, skill):
                _check(play, play.answer(prompt.id, CheckPrompt))
                return
        if self.difficulty < 0 and not play.actor.is_gm:
            raise Refusal("Only the GM can make a check easier.")
        _check(play, CheckPrompt(skill, self.difficulty, self.shown, member=member.id))


class AskCheck(Command, frozen=True, tag="ask_check"):
    skill: Id = ""
    member: Id = ""
    """Empty asks every character that someone plays."""
    difficulty: Difficulty = 0
    secret: bool = False
    shown: Shown = "all"

    def apply(self, play: MonPlay) -> None:
        skill = check_skill(self.skill)
        asked = those_asked(play, self.member)
        for member in asked:
            play.ask(CheckPrompt(skill, self.difficulty, self.shown, self.secret, member=member.id))
        what = check_name(skill) + (f" at difficulty {self.difficulty}" if self.difficulty and not self.secret else "")
        tell_asking(play, self.member, what, self.shown)


class AnswerCheck(Command, frozen=True, tag="answer_check"):
    allowed = "players"

    prompt: Id

    def apply(self, play: MonPlay) -> None:
        _check(play, play.answer(self.prompt, CheckPrompt))
