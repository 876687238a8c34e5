"""How fighters in MonBuilder behave in a forecast."""

from msgspec.structs import replace

from rules.play.game import Prompt
from rules.play.sides import friends, opponents
from rules.play.system import Tactics
from rules.systems.monbuilder import holds
from rules.systems.monbuilder.attacks import Attack
from rules.systems.monbuilder.first_choices import revival
from rules.systems.monbuilder.sheet import LARGEST, MOST_TRAITS, AnyTrait, Magic, Melee, Ranged, Sheet, Weapon
from rules.systems.monbuilder.status import Fighter, MonPlay, Options, Status
from rules.systems.monbuilder.support import Cast, GivePotion
from rules.systems.monbuilder.turn import Action, body_now, has_turn, team
from rules.systems.monbuilder.wrestling import LetGo, Struggle, Wrestle

# A turn holds at most two actions, an off-hand attack and a try at breaking free.
MOST_DEEDS = 4


class MonBuilderTactics(Tactics[Sheet, Status, Options, MonPlay]):
    assumed = (
        "Everyone is in reach, and spends both actions on their best attack or spell. Healers revive the fallen. "
        "Nobody moves, hides, defends or starts a grapple."
    )
    seconds_a_turn = 45
    steps = range(-8, 13)

    def take_turn(self, play: MonPlay, member_id: str) -> None:
        for member in team(play.game, member_id):
            holds.settle(play, member.id)
            grip = play.game.cast[member.id].status.grip
            if grip and grip.holding:
                LetGo(member.id).apply(play)
            for _ in range(MOST_DEEDS):
                action = _choose(play, play.game.cast[member.id])
                if action is None:
                    break
                action.apply(play)

    def answer(self, play: MonPlay, prompt: Prompt) -> None:
        """Dismiss the prompt. These tactics raise none, so it can only be left over from the real table."""
        play.dismiss([prompt])

    def mightier(self, sheet: Sheet, steps: int, options: Options) -> Sheet:
        """Add a point of damage for each step.

        It goes on bonuses where it can, because higher stats also win grapples.
        """
        if steps > 0 and not sheet.every(Weapon) and len(sheet.traits) < MOST_TRAITS:
            # A weapon's own point of damage is the first step.
            skills = (*sheet.skills, "melee") if "unarmed" in sheet.skills else sheet.skills
            traits = (*(_sharpened(each, steps) for each in sheet.traits), Melee(damage=steps - 1))
            return replace(sheet, skills=tuple(dict.fromkeys(skills)), traits=traits)
        beyond_bonuses = min(0, steps + max((each.damage for each in sheet.every(Weapon)), default=0))
        return replace(
            sheet,
            strength=max(1, sheet.strength + beyond_bonuses),
            # Only a shot's damage comes from Speed. Lowering anyone else's would only make them crawl about a map.
            speed=max(1, sheet.speed + beyond_bonuses) if sheet.every(Ranged) else sheet.speed,
            traits=tuple(_sharpened(each, steps) for each in sheet.traits),
        )


def _sharpened(trait: AnyTrait, steps: int) -> AnyTrait:
    def moved(damage: int, least: int) -> int:
        return max(least, min(damage + steps, LARGEST))

    if isinstance(trait, Weapon):
        return replace(trait, damage=moved(trait.damage, 0))
    if isinstance(trait, Magic):
        return replace(trait, spells=tuple(replace(s, damage=s.damage and moved(s.damage, 1)) for s in trait.spells))
    return trait


def _choose(play: MonPlay, me: Fighter) -> Action | None:
    if me.is_down or not has_turn(play, me):
        return None
    body = body_now(play, me.id)
    if not body.can_still_act:
        return None
    if grip := me.status.grip:
        if grip.stage != "energy":
            return None if body.hindrance("struggle") else Struggle(member=me.id)
        return None if body.hindrance("wrestle") or grip.clashed_in == play.fight().round else Wrestle(member=me.id)
    if aid := revival(body, friends(play.game, me)):
        if aid.spell:
            return Cast(member=me.id, spell=aid.spell, target=aid.patient)
        return GivePotion(member=me.id, target=aid.patient)
    targets = opponents(play.game, me)
    return Attack(member=me.id, target=targets[0].id) if targets and body.attacks() else None
