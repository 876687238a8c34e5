"""The view that explains a roll, and gives its odds, while it is being typed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.table.engine.commands.chat import MESSAGE_LENGTH, formula_in
from campaigns.views.access import visit
from rules import workers
from rules.dice.brief import brief_odds, in_brief, quick_odds
from rules.dice.notation import parse
from rules.dice.reading import read_aloud
from rules.refusal import Refusal


@require_safe
def reading(request: HttpRequest, campaign_id: str) -> HttpResponse:
    here = visit(request, campaign_id)
    values = here.state.values_for(here.viewer.seat)
    context = {"reading": "", "problem": ""}
    try:
        if text := formula_in(request.GET.get("text", "")[:MESSAGE_LENGTH].strip()):
            formula, odds = parse(text), quick_odds(text, values)
            context["odds"] = in_brief(odds) if odds else workers.run(brief_odds, text, values)
            context |= {"reading": read_aloud(formula), "formula": formula.source}
    except Refusal as refusal:
        context["problem"] = str(refusal)
    return render(request, "table/reading.jinja", context)
