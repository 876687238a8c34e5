"""What is common to games whose rolls are skill checks, passed or failed."""

from rules.dice.throw import Throw
from rules.play.asking import AskedRoll, purpose
from rules.play.facts import tried
from rules.play.play import AnyPlay


class SkillCheck(AskedRoll, frozen=True):
    skill: str

    @property
    def rolled(self) -> str:
        return self.skill

    def tell(self, play: AnyPlay, name: str, throw: Throw, *, passed: bool, detail: str = "") -> None:
        play.tell(
            "check",
            "{who} {verb} {check}.",
            who=play.game.cast[self.member],
            verb="passes" if passed else "fails",
            check=name + purpose(self.reason) + detail,
            throws=(throw,),
            tone="good" if passed else "bad",
            shown=self.shown,
            facts=tried(passed=passed),
        )
        self.tell_of_group(play, passed=passed)
