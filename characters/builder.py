"""The character builder. The server does all of its counting, so the rules are written once."""

from collections.abc import Callable
from random import Random
from typing import Any

import msgspec
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from msgspec.structs import replace

from characters.form import Mistake, read_form
from rules.play import flavour
from rules.play.character import COLOURS, ICONS, Character
from rules.play.merging import merged
from rules.play.setting import Setting
from rules.play.system import AnySystem
from rules.refusal import Refusal
from rules.words import listed

WAS_SALT = "builder was"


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
    taken: tuple[str, ...] = ()
    """Names that Surprise me avoids."""
    is_edit: bool = False
    """Whether the character is stored already, so that someone else may change them while the form is open."""


def _surprised(brief: Brief, character: Character[Any], part: str) -> Character[Any]:
    random = Random()
    if part == "all":
        fresh = flavour.random_character(brief.system, brief.options, brief.setting, random, brief.taken)
        return replace(
            fresh,
            portrait=character.portrait,
            notes=character.notes,
            extras=character.extras if brief.is_gms else fresh.extras or character.extras,
        )
    if part == "extras":
        return replace(character, extras=flavour.random_extras(brief.setting, random, brief.taken))
    if part == "name":
        return replace(
            character,
            name=flavour.name_in(brief.setting, random, brief.taken),
            colour=random.choice(COLOURS),
            icon=random.choice(ICONS),
        )
    return replace(character, sheet=brief.system.random_part(random, character.sheet, part, brief.options))


def _checked(brief: Brief, character: Character[Any], *, budgets: bool) -> Character[Any]:
    return brief.system.checked(msgspec.to_builtins(character), brief.options, budgets=budgets, status=brief.status)


def _packed(character: Character[Any]) -> str:
    """Pack a character for the form's `was` field. Compression keeps the longest sheet within a form's size limit."""
    return Signer(salt=WAS_SALT).sign_object(msgspec.to_builtins(character), compress=True)


def _unpacked(brief: Brief, text: str) -> Character[Any]:
    try:
        return brief.system.read_character(Signer(salt=WAS_SALT).unsign_object(text))
    except BadSignature as error:
        raise Refusal("This form is out of date. Press Cancel, and open it again.") from error


def _clash_message(clashes: list[str]) -> str:
    return (
        f"While this form was open, someone else also changed {listed(clashes)}. "
        "The form has your version of that, and all of their other changes. Check it, and press Save again."
    )


def run_builder(
    request: HttpRequest, brief: Brief, start: Character[Any] | None, save: Callable[[Character[Any]], None]
) -> HttpResponse:
    """Show the form, redraw it as it changes, and call `save`, which may refuse.

    For an edit, `start` is the character as they are stored now. The form's `was` field has them as they were when
    it opened, so that Save can keep what someone else has changed since.
    """
    system, options, problem = brief.system, brief.options, ""
    character = start or Character(name="", sheet=system.blank_sheet(options), colour=Random().choice(COLOURS))
    was = _packed(character) if brief.is_edit else ""
    mistakes: list[Mistake] = []
    redrawing = bool(getattr(request, "htmx", False))
    if request.method == "POST":
        fields = {name: str(request.POST[name]) for name in request.POST}
        was = fields.pop("was", was)
        character, mistakes = read_form(system, options, fields)
        if part := fields.get("surprise"):
            before, character = character, _surprised(brief, character, part)
            mistakes = mistakes if character.sheet == before.sheet else []
        elif not redrawing:
            try:
                if mistakes:
                    raise Refusal(" ".join(each.reason for each in mistakes))
                if start and brief.is_edit:
                    mine = _checked(brief, character, budgets=False)
                    character, clashes = merged(_unpacked(brief, was), mine, start)
                    was = _packed(start)
                    if clashes:
                        raise Refusal(_clash_message(clashes))
                keeps_sheet = start and brief.is_edit and character.sheet == start.sheet
                save(_checked(brief, character, budgets=brief.budgets and not keeps_sheet))
                return redirect(brief.back)
            except Refusal as refusal:
                problem = str(refusal)

    status = brief.status or system.new_status(character.sheet, options)
    faults = system.faults(system.tidy_sheet(character.sheet), status, options, budgets=brief.budgets)
    context = {"brief": brief, "character": character, "status": status, "faults": faults, "problem": problem}
    context |= {"mistakes": mistakes, "was": was, "colours": COLOURS, "icons": ICONS}
    template = "characters/builder_form.jinja" if redrawing else "characters/builder.jinja"
    return render(request, template, context, status=400 if problem else 200)
