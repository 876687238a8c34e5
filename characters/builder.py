"""The character builder. The server does all of its counting, so the rules are written once."""

from collections.abc import Callable
from random import Random
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from msgspec.structs import replace

from rules.play import flavour
from rules.play.character import COLOURS, ICONS, Character
from rules.play.setting import Setting
from rules.play.system import AnySystem
from rules.refusal import Refusal


class Brief(msgspec.Struct, frozen=True):
    """What is being built, and under which rules."""

    system: AnySystem
    options: Any
    title: str
    back: str
    budgets: bool = True
    status: Any = None
    with_notes: bool = True
    is_gms: bool = False
    may_hide: bool = False
    setting: Setting = Setting()


def _read(brief: Brief, fields: QueryDict) -> Character[Any]:
    text = {name: str(fields[name]) for name in fields}
    look = {name: text[name] for name in ("concept", "colour", "icon", "portrait", "notes") if name in text}
    extras = {name.removeprefix("extra."): value for name, value in text.items() if name.startswith("extra.")}
    typed = Character(
        name=text.get("name", ""), sheet=brief.system.read_sheet(text, brief.options), extras=extras, **look
    )
    # Back through its type, which bounds every number before the rules count with it.
    return brief.system.read_character(msgspec.to_builtins(typed))


def _surprised(brief: Brief, character: Character[Any], part: str) -> Character[Any]:
    random = Random()
    if part == "all":
        fresh = flavour.random_character(brief.system, brief.options, brief.setting, random)
        return replace(
            fresh,
            portrait=character.portrait,
            notes=character.notes,
            extras=character.extras if brief.is_gms else fresh.extras or character.extras,
        )
    if part == "extras":
        return replace(character, extras=flavour.random_extras(brief.setting, random))
    if part == "name":
        return replace(
            character,
            name=flavour.name_in(brief.setting, random),
            colour=random.choice(COLOURS),
            icon=random.choice(ICONS),
        )
    return replace(character, sheet=brief.system.random_part(random, character.sheet, part, brief.options))


def run_builder(
    request: HttpRequest, brief: Brief, start: Character[Any] | None, save: Callable[[Character[Any]], None]
) -> HttpResponse:
    """Shows the form, redraws it as it changes, and calls `save`, which may refuse."""
    system, options, problem = brief.system, brief.options, ""
    character = start or Character(name="", sheet=system.blank_sheet(options), colour=Random().choice(COLOURS))
    redrawing = bool(getattr(request, "htmx", False))
    if request.method == "POST":
        character = _read(brief, request.POST)
        if part := request.POST.get("surprise"):
            character = _surprised(brief, character, part)
        elif not redrawing:
            try:
                save(
                    system.checked(msgspec.to_builtins(character), options, budgets=brief.budgets, status=brief.status)
                )
                return redirect(brief.back)
            except Refusal as refusal:
                problem = str(refusal)

    status = brief.status or system.new_status(character.sheet, options)
    faults = system.faults(system.tidy_sheet(character.sheet), status, options, budgets=brief.budgets)
    context = {"brief": brief, "character": character, "status": status, "faults": faults, "problem": problem}
    context |= {"colours": COLOURS, "icons": ICONS}
    template = "characters/builder_form.jinja" if redrawing else "characters/builder.jinja"
    return render(request, template, context, status=400 if problem else 200)
