"""The views that the dashboard calls while a night is being run. Only the GM may use them."""

import secrets
import time
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from campaigns.features.lore.public import Page, visit_pages
from campaigns.features.lore.public_text import Link
from campaigns.features.nights import endings, fights, generator, pacing, text
from campaigns.features.nights.commands.aids import MeetStranger
from campaigns.features.nights.commands.fighting import StartPreparedFight, encounter_in
from campaigns.features.nights.spotlight import QUIET_MINUTES, Share, shares
from campaigns.features.nights.state import Nights
from campaigns.views.access import Visit, visit
from rules import workers
from rules.play import flavour


def _shares(here: Visit) -> list[Share]:
    return shares(here.campaign_id, here.state, here.snapshot.number, int(time.time()))


@require_safe
def pace(request: HttpRequest, campaign_id: str) -> HttpResponse:
    here = visit(request, campaign_id, gm=True)
    found = pacing.pace(here.state[Nights], int(time.time()))
    quiet = [each for each in _shares(here) if each.is_overdue] if found and found.elapsed >= QUIET_MINUTES else []
    return render(request, "features/nights/pace.jinja", {"pace": found, "quiet": quiet})


@require_safe
def spotlight(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return render(request, "features/nights/spotlight.jinja", {"shares": _shares(visit(request, campaign_id, gm=True))})


@require_safe
def ending(request: HttpRequest, campaign_id: str) -> HttpResponse:
    visible = visit(request, campaign_id, gm=True).visible()
    party = [each for each in visible.cast.values() if each.seat and not each.leader]
    outcome, reason = endings.suggestion(visible[Nights], party)
    context: dict[str, Any] = {"nights": visible[Nights], "outcome": outcome, "reason": reason, "drawn": text.drawn}
    return render(request, "features/nights/ending.jinja", context)


@require_POST
def fight(request: HttpRequest, campaign_id: str, scene_id: str) -> HttpResponse:
    here = visit(request, campaign_id, gm=True)
    game, nights = here.state.game, here.state[Nights]
    encounter, waiting = encounter_in(nights, scene_id), fights.waiting_for(game, nights.progress, scene_id)
    here.perform(StartPreparedFight(scene_id, workers.run(fights.sized, here.state.system, game, encounter, waiting)))
    return HttpResponse(status=204)


@require_POST
def stranger(request: HttpRequest, campaign_id: str) -> HttpResponse:
    here = visit(request, campaign_id, gm=True)
    game = here.state.game
    taken = [*flavour.names_in_use(game.setting, game.cast.values()), *here.state[Nights].people]
    here.perform(MeetStranger(generator.stranger(game.setting.id, secrets.randbits(32), taken)))
    cast = visit(request, campaign_id, gm=True).state.game.cast
    met = next(key for key in reversed(cast) if not cast[key].leader)
    return trigger_client_event(HttpResponse(status=204), "stranger-met", {"member": met})


@require_safe
def lore_by_name(request: HttpRequest, campaign_id: str) -> HttpResponse:
    _, visible_pages = visit_pages(request, campaign_id, gm=True)
    link = Link(request.GET.get("name", "")[:200])
    page = visible_pages.resolve(Page(), [link]).get(link)
    if page is None:
        raise Http404
    return redirect("page", campaign_id, page.id)
