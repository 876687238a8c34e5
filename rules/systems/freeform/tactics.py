"""How fighters in a freeform game behave in a forecast."""

from msgspec.structs import replace

from rules.play.game import Prompt
from rules.play.sides import opponents
from rules.play.system import Tactics
from rules.systems.freeform.formulas import member_values, names_in
from rules.systems.freeform.order import BeginFight
from rules.systems.freeform.outcomes import aimed_at, resolve
from rules.systems.freeform.sheet import Edge, FreeformPlay, Sheet, Status
from rules.systems.freeform.template import Template


class FreeformTactics(Tactics[Sheet, Status, Template, FreeformPlay]):
    assumed = "Everyone makes the first roll that deals damage, with no bonus or advantage, and nobody heals."
    seconds_a_turn = 30
    steps = range(-3, 6)

    def fit(self, options: Template) -> bool:
        return bool(options.attacks)

    def take_turn(self, play: FreeformPlay, member_id: str) -> None:
        me, template = play.game.cast[member_id], play.game.options
        if roll := template.usual_attack:
            target = opponents(play.game, me)[0]
            aimed = aimed_at(roll, target.sheet, template) or roll
            outcome = resolve(aimed, play.dice, member_values(me, template), Edge())
            play.set_health(target.id, target.health - outcome.amount)

    def answer(self, play: FreeformPlay, prompt: Prompt) -> None:
        BeginFight(prompt.id).apply(play)

    def mightier(self, sheet: Sheet, steps: int, options: Template) -> Sheet:
        """Raise or lower together all the numbers that an attack reads."""
        read = {name for roll in options.attacks for name in names_in(roll.formula)}
        moved = {
            field.key: field.stepped(steps, sheet.number(field))
            for field in options.of_kind("number")
            if field.name.casefold() in read
        }
        values = (
            each if each.is_text else replace(each, value=moved.get(each.key, each.value)) for each in sheet.values
        )
        return Sheet(tuple(values))
