"""Skill checks, made freely or because the GM asks."""

from typing import Annotated

from msgspec import Meta

from rules.play.asking import tell_asking, those_asked
from rules.play.command import Command, Id
from rules.play.game import Prompt
from rules.play.lines import Shown
from rules.refusal import Refusal
from rules.systems.nightlongs.hero import HeroDice, roll_skill
from rules.systems.nightlongs.sheet import NightlongsPlay, Words
from rules.systems.nightlongs.skills import SKILLS
from rules.words import folded, one_line


class CheckPrompt(Prompt, frozen=True, tag="check"):
    skill: str
    needed: int
    shown: Shown


def _known_skill(text: str) -> str:
    skill = folded(text).replace(" ", "_")
    if skill not in SKILLS:
        raise Refusal(f"There is no skill called {text!r}.")
    return skill


def _check(play: NightlongsPlay, asked: CheckPrompt, subject: str, hero: int) -> None:
    subject = one_line(subject) if SKILLS[asked.skill].example_subject else ""
    check = roll_skill(play, asked.member, asked.skill, hero, subject)
    passed = check.successes >= asked.needed
    play.tell(
        "check",
        "{who} {verb} {skill}: {result}{needed}.",
        who=play.game.cast[asked.member],
        verb="passes" if passed else "fails",
        skill=check.throw.label,
        result=check.throw.result,
        needed=f", {asked.needed} needed" if asked.needed > 1 else "",
        throws=(check.throw,),
        tone="good" if passed else "bad",
        shown=asked.shown,
    )


class RollCheck(Command, frozen=True, tag="check"):
    allowed = "players"

    member: Id
    skill: Id
    subject: Words = ""
    hero: HeroDice = 0
    shown: Shown = "all"

    def apply(self, play: NightlongsPlay) -> None:
        member, skill = play.controlled(self.member), _known_skill(self.skill)
        # Tapping the skill on the sheet answers the GM too, on the terms that the GM set.
        for prompt in play.game.prompts.values():
            if isinstance(prompt, CheckPrompt) and (prompt.member, prompt.skill) == (member.id, skill):
                _check(play, play.answer(prompt.id, CheckPrompt), self.subject, self.hero)
                return
        _check(play, CheckPrompt(skill, 1, self.shown, member=member.id), self.subject, self.hero)


class AskCheck(Command, frozen=True, tag="ask_check"):
    skill: Id
    member: Id = ""
    """Empty asks every character that someone plays."""
    needed: Annotated[int, Meta(ge=1, le=10)] = 1
    shown: Shown = "all"

    def apply(self, play: NightlongsPlay) -> None:
        skill = _known_skill(self.skill)
        asked = those_asked(play, self.member)
        for member in asked:
            play.ask(CheckPrompt(skill, self.needed, self.shown, member=member.id))
        what = SKILLS[skill].name + (f", needing {self.needed} successes" if self.needed > 1 else "")
        tell_asking(play, self.member, what, self.shown)


class AnswerCheck(Command, frozen=True, tag="answer_check"):
    allowed = "players"

    prompt: Id
    subject: Words = ""
    hero: HeroDice = 0

    def apply(self, play: NightlongsPlay) -> None:
        _check(play, play.answer(self.prompt, CheckPrompt), self.subject, self.hero)
