from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.systems import SYSTEMS


@require_safe
def rulebook(request: HttpRequest, system_id: str) -> HttpResponse:
    if system_id not in SYSTEMS:
        raise Http404
    return render(request, "rules/rulebook.jinja", {"system": SYSTEMS[system_id], "systems": SYSTEMS.values()})
