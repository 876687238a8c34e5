"""The GM's small changes to the template. Each names what it changes, so a stale page cannot change the wrong part."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from rules.play.command import Command, Id
from rules.play.lines import Tone
from rules.refusal import Refusal
from rules.systems.freeform import refit
from rules.systems.freeform.checking import checked_fields
from rules.systems.freeform.formulas import names_in, names_of, with_renamed
from rules.systems.freeform.parts import (
    Band,
    Effect,
    Field,
    FormulaText,
    Kind,
    Number,
    PartT,
    Roll,
    TurnOrder,
    Words,
    find,
    named,
)
from rules.systems.freeform.sheet import FreeformPlay
from rules.systems.freeform.template import SHIPPED, TURN_ORDERS, Template
from rules.words import listed, one_line


def _put(parts: Sequence[PartT], old: PartT | None, new: PartT | None) -> tuple[PartT, ...]:
    """Give the parts with `new` in place of `old`. Without `old` this adds, and without `new` it removes."""
    changed = [*parts, new] if old is None else [new if part is old else part for part in parts]
    return tuple(part for part in changed if part is not None)


def _reworded(roll: Roll, reword: Callable[[str], str]) -> Roll:
    bands = tuple(replace(band, amount=reword(band.amount)) for band in roll.bands)
    return replace(roll, formula=reword(roll.formula), bands=bands)


def _reads(roll: Roll, field: Field) -> bool:
    formulas = filter(None, [roll.formula, *(band.amount for band in roll.bands)])
    is_read = any(name.casefold() in names_in(formula) for formula in formulas for name in names_of(field))
    return is_read or roll.against == field.name


def own_roll(template: Template, field: Field) -> Roll | None:
    """Find the roll that shares a field's name and reads it. That roll is renamed and removed along with the field."""
    roll = find(template.rolls, field.name)
    return roll if roll and _reads(roll, field) else None


def model_field(template: Template) -> Field | None:
    """Find the number field that a new one is modelled on."""
    return next((field for field in template.of_kind("number") if own_roll(template, field)), None)


class Edit(Command, frozen=True, kw_only=True):
    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        """Give the changed template, and words for what the GM did, which follow their name in the log."""
        raise NotImplementedError

    def apply(self, play: FreeformPlay) -> None:
        before = play.game
        template, deed = self.edit(play, before.options)
        play.change(options=replace(template, chosen=True))
        refit.adopt(play, before)
        if play.game.options != before.options:
            play.tell("options", "{actor} {deed}.", deed=one_line(deed))


class UseTemplate(Edit, frozen=True, tag="use_template"):
    template: Id

    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        if self.template not in SHIPPED:
            raise Refusal(f"The templates are {listed(SHIPPED)}.")
        shipped = SHIPPED[self.template]
        return shipped.template, f"sets the game up as “{shipped.name}”. Sheets keep all that was written on them"


class AddField(Edit, frozen=True, tag="add_field"):
    """Add a field. A new number copies its range and its roll's pattern from the first number that has its own roll."""

    name: Words
    kind: Kind = "number"
    with_roll: bool = False

    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        model = model_field(template) if self.kind == "number" else None
        least, usual, most = (model.least, model.usual, model.most) if model else (1, 5, 10)
        fields = checked_fields([*template.fields, Field(self.name, self.kind, "", least, usual, most)])
        new, rolls = fields[-1], template.rolls
        if self.with_roll and model and not find(rolls, new.name) and (pattern := own_roll(template, model)):
            rolls += (replace(_reworded(pattern, lambda text: with_renamed(text, model, new)), name=new.name),)
        return replace(template, fields=fields, rolls=rolls), f"adds {new.name} to the sheet"


class ChangeField(Edit, frozen=True, tag="change_field"):
    field: Words
    name: Words | None = None
    hint: Words | None = None
    least: Number | None = None
    usual: Number | None = None
    most: Number | None = None
    starts_empty: bool | None = None
    daily: bool | None = None
    buys_advantage: bool | None = None

    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        old = named(template.fields, self.field, "field")
        given = {key: value for key in self.__struct_fields__[1:] if (value := getattr(self, key)) is not None}
        fields = checked_fields(_put(template.fields, old, replace(old, **given)))
        new = fields[template.fields.index(old)]
        if new.name == old.name:
            return replace(template, fields=fields), f"changes the field {new.name}"

        def reword(text: str) -> str:
            return with_renamed(text, old, new)

        refit.rename_values(play, old, new)
        own = None if find(template.rolls, new.name) else own_roll(template, old)
        rolls = tuple(_reworded(replace(it, name=new.name) if it is own else it, reword) for it in template.rolls)
        rolls = tuple(replace(it, against=new.name) if it.against == old.name else it for it in rolls)
        renamed = replace(template, fields=fields, rolls=rolls, initiative=reword(template.initiative))
        return renamed, f"renames {old.name} to {new.name}"


class RemoveField(Edit, frozen=True, tag="remove_field"):
    field: Words

    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        field = named(template.fields, self.field, "field")
        rolls = _put(template.rolls, own_roll(template, field), None)
        readers = [roll.name for roll in (*rolls, Roll("initiative", template.initiative)) if _reads(roll, field)]
        if readers:
            raise Refusal(f"{field.name} is used by {listed(readers)}. Take it out of there first.")
        deed = f"takes {field.name} off the sheet. Characters keep what they wrote in it"
        return replace(template, fields=_put(template.fields, field, None), rolls=rolls), deed


class WriteRoll(Edit, frozen=True, tag="write_roll"):
    name: Words
    formula: FormulaText
    effect: Effect | Literal[""] = ""
    roll: Words = ""
    """The name of the roll to change. If it is empty, a roll is added."""
    bands_of: Words = ""
    """The name of another roll, to copy the bands from."""
    against: Words = ""
    critical: bool = False

    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        old = named(template.rolls, self.roll, "roll") if self.roll else None
        model = named(template.rolls, self.bands_of, "roll") if self.bands_of else old
        new = Roll(self.name, self.formula, model.bands if model else (), self.effect, self.against, self.critical)
        deed = f"{'changes' if old else 'adds'} the roll {new.name}"
        return replace(template, rolls=_put(template.rolls, old, new)), deed


class RemoveRoll(Edit, frozen=True, tag="remove_roll"):
    roll: Words

    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        roll = named(template.rolls, self.roll, "roll")
        return replace(template, rolls=_put(template.rolls, roll, None)), f"removes the roll {roll.name}"


def _with_band(template: Template, roll_name: str, band_name: str, new: Band | None) -> tuple[Template, str]:
    roll = named(template.rolls, roll_name, "roll")
    old = named(roll.bands, band_name, "band") if band_name or new is None else None
    rolls = _put(template.rolls, roll, replace(roll, bands=_put(roll.bands, old, new)))
    return replace(template, rolls=rolls), f"changes the outcomes of {roll.name}"


class WriteBand(Edit, frozen=True, tag="write_band"):
    roll: Words
    name: Words
    least: Number | None = None
    tone: Tone = ""
    amount: FormulaText = ""
    band: Words = ""
    """The name of the band to change. If it is empty, a band is added."""

    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        return _with_band(template, self.roll, self.band, Band(self.name, self.least, self.tone, self.amount))


class RemoveBand(Edit, frozen=True, tag="remove_band"):
    roll: Words
    band: Words

    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        return _with_band(template, self.roll, self.band, None)


def _moved_up(parts: Sequence[PartT], peers: Sequence[PartT], part: PartT) -> tuple[PartT, ...]:
    if part is peers[0]:
        raise Refusal(f"{part.name} is already first.")
    above = peers[peers.index(part) - 1]
    return tuple(above if each is part else part if each is above else each for each in parts)


class MoveUp(Edit, frozen=True, tag="move_up"):
    part: Literal["field", "roll"]
    name: Words

    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        if self.part == "roll":
            roll = named(template.rolls, self.name, "roll")
            return replace(template, rolls=_moved_up(template.rolls, template.rolls, roll)), f"moves {roll.name} up"
        field = named(template.fields, self.name, "field")
        fields = _moved_up(template.fields, template.of_kind(field.kind), field)
        return replace(template, fields=fields), f"moves {field.name} up"


class SetTurnOrder(Edit, frozen=True, tag="set_turn_order"):
    turn_order: TurnOrder
    initiative: FormulaText | None = None

    def edit(self, play: FreeformPlay, template: Template) -> tuple[Template, str]:
        initiative = template.initiative if self.initiative is None else self.initiative
        deed = f"sets the turn order. {TURN_ORDERS[self.turn_order]}"
        return replace(template, turn_order=self.turn_order, initiative=initiative), deed


COMMANDS = (
    UseTemplate, AddField, ChangeField, RemoveField, WriteRoll, RemoveRoll, WriteBand, RemoveBand, MoveUp, SetTurnOrder,
)  # fmt: skip
