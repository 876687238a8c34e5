"""The builder's form. A trait's row is named trait.ROW and its fields trait.ROW.KIND.FIELD, so that changing the
kind starts it afresh. The companion's fields have the same names, after `companion.`."""

from collections.abc import Mapping
from typing import Any

import msgspec

from rules.play.forms import number, word_list
from rules.refusal import Refusal
from rules.systems.monbuilder.archetypes import plain_companion
from rules.systems.monbuilder.schools import EMBER, SCHOOLS
from rules.systems.monbuilder.sheet import MOST_TRAITS, TOP_LEVEL, AnyTrait, Companion, Magic, Sheet, Spell
from rules.systems.monbuilder.status import Options
from rules.systems.monbuilder.terms import SKILLS, STATS, TRAITS

Form = Mapping[str, str]


def read_sheet(form: Form, options: Options) -> Sheet:
    skills = tuple(skill for skill in SKILLS if f"skill.{skill}" in form)
    level = number(form, "level", options.level)
    return Sheet(level=level, skills=skills, companion=_read_companion(form, options), **_read_build(form, ""))


def _read_companion(form: Form, options: Options) -> Companion | None:
    if "companion" not in form:
        return None
    if "companion.name" not in form:
        return plain_companion(options)
    return Companion(name=form["companion.name"], **_read_build(form, "companion."))


def _read_build(form: Form, prefix: str) -> dict[str, Any]:
    rows = (f"{prefix}trait.{row}" for row in range(MOST_TRAITS))
    traits = tuple(_read_trait(form, form[row], f"{row}.{form[row]}.") for row in rows if form.get(row))
    return {"traits": traits, **{stat: number(form, prefix + stat) for stat in STATS}}


def _read_trait(form: Form, kind: str, prefix: str) -> AnyTrait:
    if kind not in TRAITS:
        raise Refusal(f"There is no trait called {kind[:40]!r}.")
    if kind == "magic":
        return _read_magic(form, prefix)
    return TRAITS[kind](**_read_fields(form, TRAITS[kind], prefix))


def _read_magic(form: Form, prefix: str) -> Magic:
    if f"{prefix}name" not in form:
        return EMBER
    sample = form.get(f"{prefix}sample", "")
    if sample != form.get(f"{prefix}was", ""):
        return SCHOOLS.get(sample, Magic())
    spells = (Spell(**_read_fields(form, Spell, f"{prefix}{row}.")) for row in range(TOP_LEVEL))
    return Magic(name=form[f"{prefix}name"], spells=tuple(spells))


def _read_fields(form: Form, struct: type[msgspec.Struct], prefix: str) -> dict[str, Any]:
    """Read a struct's fields from the form. Each is read as the same type as its default."""
    values: dict[str, Any] = {}
    for field in msgspec.structs.fields(struct):
        name = prefix + field.name
        match field.default:
            case bool():
                values[field.name] = name in form
            case int():
                values[field.name] = number(form, name)
            case tuple():
                values[field.name] = word_list(form, name)
            case _:
                values[field.name] = form.get(name, "")
    return values


def spells_to_show(magic: Magic) -> tuple[Spell, ...]:
    return (*magic.spells, *[Spell()] * TOP_LEVEL)[:TOP_LEVEL]
