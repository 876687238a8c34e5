from msgspec.structs import replace

from rules.play.game import Prompt
from rules.play.sides import enemies, friends, usual_target
from rules.play.system import Tactics
from rules.systems.nightlongs.combat import Attack, DefencePrompt, Defend, RollInitiative
from rules.systems.nightlongs.creation import HIGHEST
from rules.systems.nightlongs.healing import SUCCESSES_PER_POINT, FirstAid
from rules.systems.nightlongs.hero import most_hero_dice
from rules.systems.nightlongs.sheet import NightlongsPlay, Options, Sheet, Status


class NightlongsTactics(Tactics[Sheet, Status, Options]):
    assumed = (
        "The party attacks the weakest foe, and foes attack at random. Hero points go on attacks as they are earned, "
        "or on a defence that would otherwise drop someone. Anyone trained in First Aid tries to revive the fallen."
    )
    seconds_a_turn = 30
    steps = range(-8, 9)

    def take_turn(self, play: NightlongsPlay, member_id: str) -> None:
        me = play.game.cast[member_id]
        if me.sheet.training("first_aid").rank >= SUCCESSES_PER_POINT["first_aid"]:
            for friend in friends(play.game, me):
                if friend.is_down and friend.status.wounds:
                    FirstAid(me.id, friend.id, most_hero_dice(me, "first_aid")).apply(play)
                    return
        target = usual_target(play.dice, me, enemies(play.game, me))
        Attack(me.id, target.id, most_hero_dice(me, "attack")).apply(play)

    def answer(self, play: NightlongsPlay, prompt: Prompt) -> None:
        me = play.game.cast[prompt.member]
        if isinstance(prompt, DefencePrompt):
            Defend(prompt.id, most_hero_dice(me, "defense") if prompt.successes >= me.health else 0).apply(play)
        else:
            RollInitiative(prompt.id).apply(play)

    def mightier(self, sheet: Sheet, steps: int, options: Options) -> Sheet:
        """Attack and Brawn take turns to move, the one with further to go first."""
        attack, brawn = sheet.training("attack").rank, sheet.brawn
        for _ in range(abs(steps)):
            if steps > 0:
                attack, brawn = (min(attack + 1, HIGHEST), brawn) if attack <= brawn else (attack, brawn + 1)
            else:
                attack, brawn = (attack - 1, brawn) if attack > brawn else (attack, max(brawn - 1, 1))
        others = tuple(each for each in sheet.skills if each.skill != "attack")
        return replace(sheet, brawn=brawn, skills=(replace(sheet.training("attack"), rank=attack), *others))
