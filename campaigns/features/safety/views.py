"""Shows the game's rules as a page of the campaign, so that their reader still has the safety card."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.views.access import visit
from rules import views


@require_safe
def rulebook(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return views.rulebook(request, visit(request, campaign_id).state.system.id)
