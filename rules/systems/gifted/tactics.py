from functools import lru_cache

from msgspec.structs import replace

from rules.play.game import Prompt
from rules.play.sides import enemies, usual_target
from rules.play.system import Tactics
from rules.systems.gifted.actions import actions_left
from rules.systems.gifted.combat import Attack
from rules.systems.gifted.creation import MeansT
from rules.systems.gifted.damage import LONGEST_FORMULA, usual_damage
from rules.systems.gifted.rolls import attack_modifier, hit_chance, number_to_beat
from rules.systems.gifted.sheet import BARE_HANDS, GiftedPlay, Options, Sheet, Status, why_unusable

USUAL_DEXTERITY = 2


@lru_cache(maxsize=256)
def _best_first(sheet: Sheet) -> tuple[int, ...]:
    """The places of the sheet's attacks, by the damage that each can be expected to deal."""
    to_beat = number_to_beat(USUAL_DEXTERITY, unaware=False)
    worth = [usual_damage(each.damage) * hit_chance(attack_modifier(sheet, each), to_beat) for each in sheet.attacks]
    return tuple(sorted(range(len(worth)), key=lambda place: -worth[place]))


def _mightier(means: MeansT, steps: int) -> MeansT:
    if means.damage.isdecimal():
        return replace(means, damage=str(max(int(means.damage) + steps, 1)))
    steps = max(steps, min(1 - int(usual_damage(means.damage)), 0))
    damage = f"{means.damage}{steps:+}"
    return replace(means, damage=damage) if steps and len(damage) <= LONGEST_FORMULA else means


class GiftedTactics(Tactics[Sheet, Status, Options]):
    assumed = (
        "The party attacks the weakest foe, and foes attack at random. Every action is an attack, with the best "
        "weapon or approved power that can be paid for. Only counters that are already armed are used."
    )
    seconds_a_turn = 35
    steps = range(-3, 9)

    def take_turn(self, play: GiftedPlay, member_id: str) -> None:
        for _ in range(actions_left(play.game.cast[member_id])):
            me = play.game.cast[member_id]
            targets, attacks = enemies(play.game, me), me.sheet.attacks
            if not targets:
                return
            using = next(place for place in _best_first(me.sheet) if not why_unusable(me, attacks[place]))
            Attack(usual_target(play.dice, me, targets).id, using, member=me.id).apply(play)

    def answer(self, play: GiftedPlay, prompt: Prompt) -> None:
        """Nothing in a fight waits for an answer, so any prompt is beside the point."""
        play.dismiss([prompt])

    def mightier(self, sheet: Sheet, steps: int, options: Options) -> Sheet:
        """Each step is one more damage from every attack."""
        if not steps:
            return sheet
        return replace(
            sheet,
            weapons=tuple(_mightier(each, steps) for each in sheet.weapons or (BARE_HANDS,)),
            powers=tuple(_mightier(each, steps) if each.attack else each for each in sheet.powers),
        )
