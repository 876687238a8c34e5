"""The GM asking one character, or all of them, for a roll."""

import re
from collections.abc import Iterable
from typing import Any, Self

from msgspec.structs import replace

from rules.play.character import SheetT
from rules.play.command import Command, Id
from rules.play.facts import tried
from rules.play.game import Member, Prompt, StatusT
from rules.play.lines import Shown
from rules.play.play import AnyPlay, Play
from rules.refusal import Refusal
from rules.words import checked_text, one_line

REASON_LENGTH = 120


def purpose(reason: str) -> str:
    """To follow the name of a roll: " to slip past the porter", or nothing."""
    return reason and f" to {reason}"


def those_asked(play: Play[SheetT, StatusT, Any], member_id: str) -> list[Member[SheetT, StatusT]]:
    """With no id, every character that someone plays."""
    asked = [play.member(member_id)] if member_id else [each for each in play.game.cast.values() if each.is_played]
    if not asked:
        raise Refusal("Nobody has a character yet.")
    return asked


class AskedRoll(Prompt, frozen=True, kw_only=True):
    shown: Shown = "all"
    reason: str = ""
    group: str = ""
    """Shared by rolls of which one pass is enough, until one has passed."""

    @property
    def rolled(self) -> str:
        """The skill, or whatever else on the sheet it is a roll of."""
        raise NotImplementedError

    def as_asked(self, play: AnyPlay) -> Self:
        """A roll made from the sheet answers the GM too, on the terms that the GM set."""
        for prompt in play.game.prompts.values():
            if isinstance(prompt, type(self)) and (prompt.member, prompt.rolled) == (self.member, self.rolled):
                return play.answer(prompt.id, type(self))
        return self

    def tell_of_group(self, play: AnyPlay, *, passed: bool) -> None:
        """Once this one has been made. After a pass, the others may still roll for the fun of it."""
        if not self.group:
            return
        waiting = [each for each in asked_rolls(play) if each.group == self.group]
        if passed:
            regroup(play, waiting, "")
            play.tell("ask", "That is enough: the party succeeds.", tone="good", facts=tried(passed=True))
        elif not waiting:
            play.tell("ask", "Everyone has rolled, and nobody passed.", tone="bad", facts=tried(passed=False))


def asked_rolls(play: AnyPlay) -> list[AskedRoll]:
    return [each for each in play.game.prompts.values() if isinstance(each, AskedRoll)]


def regroup(play: AnyPlay, rolls: Iterable[AskedRoll], group: str) -> None:
    play.change(prompts=play.game.prompts | {each.id: replace(each, group=group) for each in rolls})


class AskForRoll(Command, frozen=True, kw_only=True):
    member: Id = ""
    """Empty asks every character that someone plays."""
    shown: Shown = "all"
    reason: str = ""
    """What it is for: "slip past the porter"."""

    def checked_reason(self) -> str:
        bare = re.sub(r"(?i)^to\b ?", "", one_line(self.reason)).rstrip(". ")
        return checked_text(bare, "What a roll is for", REASON_LENGTH)

    def ask(self, play: AnyPlay, prompt: AskedRoll, roll: str, terms: str = "") -> None:
        """`prompt` holds what is particular to the game. `roll` and `terms` say the same to the log."""
        reason = self.checked_reason()
        for member in those_asked(play, self.member):
            play.ask(replace(prompt, member=member.id, shown=self.shown, reason=reason))
        what = roll + purpose(reason) + terms
        if self.member:
            shown: Shown = "all" if self.shown == "all" else "gm"
            play.tell("ask", "{actor} asks {who} for {what}.", who=play.member(self.member), what=what, shown=shown)
        else:
            play.tell("ask", "{actor} asks everyone for {what}.", what=what)
