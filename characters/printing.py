from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.play.character import Character
from rules.play.system import AnySystem


def printed_sheet(
    request: HttpRequest,
    system: AnySystem,
    character: Character[Any],
    options: Any,
    back: str,
    health: int | None = None,
) -> HttpResponse:
    health = health or system.max_health(character.sheet, options)
    context = {"system": system, "character": character, "options": options, "health": health, "back": back}
    return render(request, "characters/print.jinja", context)
