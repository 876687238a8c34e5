"""Spells and potions."""

from typing import Literal

from rules.play.command import Id
from rules.play.facts import health_changed
from rules.refusal import Refusal
from rules.systems.monbuilder.attacks import are_friends, attack, put_effects, strike_called, use_strike
from rules.systems.monbuilder.checks import roll_check
from rules.systems.monbuilder.distances import ARMS_REACH
from rules.systems.monbuilder.sheet import Potions
from rules.systems.monbuilder.status import Fighter, MonPlay
from rules.systems.monbuilder.turn import Aimed, is_secret, spend
from rules.words import listed

POTION_HEALING = 3
POTION_BOOST = 1


class Cast(Aimed, frozen=True, kw_only=True, tag="cast"):
    spell: Id

    def act(self, play: MonPlay, me: Fighter) -> None:
        spell, target = strike_called(me, self.spell), play.member(self.target)
        if spell.deed != "cast":
            raise Refusal(f"{spell.name} is not a spell.")
        if spell.damage or not (spell.helps or are_friends(me, target)):
            attack(play, me, spell, self)
            return
        if not spell.reach and target.id != me.id:
            raise Refusal(f"{spell.name} has no range, so it works only on its caster.")
        use_strike(play, me, spell, self)
        passed, throw = roll_check(play, me.id, "casting")
        gifts = [f"{spell.healing} health"] * bool(spell.healing) + ["a barrier"] * bool(spell.barrier)
        healing_told = spell.healing if passed and not is_secret(me) else 0
        play.tell(
            "heal",
            "{who} casts {spell} on {target}{gift}." if passed else "{who} tries {spell} on {target}, but it fizzles.",
            who=me,
            spell="a spell" if is_secret(me) else spell.name,
            target="themself" if target.id == me.id else target,
            gift=f": {listed(gifts)}" if gifts and not is_secret(me) else "",
            throws=(throw,),
            tone="good" if passed else "bad",
            openly=True,
            facts=health_changed("healing", healing_told, "success" if passed else "failure"),
        )
        if passed:
            play.update_status(target.id, barrier=max(target.status.barrier, spell.barrier))
            play.set_health(target.id, target.health + spell.healing)
            put_effects(play, target.id, spell)


class GivePotion(Aimed, frozen=True, kw_only=True, tag="potion"):
    effect: Literal["mend", "boost"] = "mend"

    def act(self, play: MonPlay, me: Fighter) -> None:
        target, mends = play.member(self.target), self.effect == "mend"
        if not me.sheet.every(Potions):
            raise Refusal(f"{me.name} has no potion kit.")
        if not are_friends(me, target):
            raise Refusal("Potions are for friends.")
        if mends and target.health == target.max_health:
            raise Refusal(f"{target.name} is not hurt.")
        if not mends and target.status.boost:
            raise Refusal(f"{target.name} already has a boost waiting.")
        self.require_reach(play, "A potion", ARMS_REACH)
        spend(play, me.id, "kit")
        play.tell(
            "heal",
            "{who} gives {target} a potion: {gift}.",
            who=me,
            target="themself" if target.id == me.id else target,
            gift=f"{POTION_HEALING} health" if mends else f"+{POTION_BOOST} on their next check",
            tone="good",
            openly=True,
            facts=health_changed("healing", POTION_HEALING if mends else 0),
        )
        if mends:
            play.set_health(target.id, target.health + POTION_HEALING)
        else:
            play.update_status(target.id, boost=POTION_BOOST)
