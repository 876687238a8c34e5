"""Rolling a skill from the sheet."""

from rules.play.aiming import only_target, opponents_in_sight, turn_in_hand
from rules.play.command import Command, Id
from rules.play.lines import Shown
from rules.refusal import Refusal
from rules.systems.monbuilder.attacks import Attack
from rules.systems.monbuilder.checks import CheckPrompt, Difficulty, make_check
from rules.systems.monbuilder.reach import bearings
from rules.systems.monbuilder.status import Fighter, MonPlay
from rules.systems.monbuilder.terms import check_skill
from rules.systems.monbuilder.turn import body_now


def _attack_with(play: MonPlay, me: Fighter, skill: str) -> Attack | None:
    """Find the attack that a roll of this skill stands for on their turn, if they have one to make."""
    turn = turn_in_hand(play, me)
    strikes = [each for each in body_now(play, me.id).attacks() if each.skill == skill]
    if not (turn and strikes and (targets := opponents_in_sight(play, me))):
        return None
    if skill == "casting" and sum(each.deed == "cast" for each in body_now(play, me.id).stats.strikes) > 1:
        raise Refusal("Choose a spell and whom to cast it on, from the turn’s buttons. Nothing was spent.")
    gaps = bearings(play.game, me.id, is_gm=play.actor.is_gm, in_full=False).gaps
    near = [each for each in targets if each.id not in gaps or not gaps[each.id].why_not(strikes[0].reach)]
    # With nobody in reach, the attack's own refusal says how far off they are.
    target = only_target(near or targets[:1], "attack")
    return Attack(member=me.id, target=target.id, using=strikes[0].key, turn=turn)


class RollCheck(Command, frozen=True, tag="check"):
    """Roll a skill from the sheet.

    It answers the GM's request if there is one. Otherwise it is an attack in the fight if it can be, or else a plain
    check.
    """

    allowed = "players"

    member: Id
    skill: Id = ""
    difficulty: Difficulty = 0
    shown: Shown = "all"

    def apply(self, play: MonPlay) -> None:
        member, skill = play.controlled(self.member), check_skill(self.skill)
        if self.difficulty < 0 and not play.actor.is_gm:
            raise Refusal("Only the GM can make a check easier.")
        own = CheckPrompt(skill, self.difficulty, member=member.id, shown=self.shown)
        asked = own.as_asked(play)
        if asked is own and not self.difficulty and (attack := _attack_with(play, member, skill)):
            attack.apply(play)
        else:
            make_check(play, asked)
