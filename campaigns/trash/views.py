"""The GM's page of storage and deleted things, and deleting the campaign itself."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns import seating, uploads
from campaigns.models import Upload
from campaigns.table.installed import declared
from campaigns.trash.commands import DeleteCampaign, RestoreCampaign
from campaigns.trash.deleted import restorable_by
from campaigns.views.access import visit
from nightlongs.base.accounts.people import required_user
from rules.words import megabytes

# A picture is uploaded before the page or scene that will show it is saved.
STILL_BEING_PLACED = timedelta(hours=1)


@require_safe
def storage(request: HttpRequest, campaign_id: str) -> HttpResponse:
    here = visit(request, campaign_id, gm=True)
    kinds = uploads.kinds()
    sums = {kind.folder: Sum("size", filter=Q(name__startswith=f"{kind.folder}/"), default=0) for kind in kinds}
    sizes = Upload.objects.filter(campaign=campaign_id).aggregate(**sums)
    context = {
        "campaign_id": campaign_id,
        "name": here.state.details.name,
        "used": uploads.used(campaign_id),
        "quota": settings.CAMPAIGN_QUOTA,
        "kinds": [(kind.label, sizes[kind.folder]) for kind in kinds],
        "restorables": [each.restorable(campaign_id, here.state) for each in declared("purging") if each.restorable],
        "megabytes": megabytes,
    }
    return render(request, "trash/storage.jinja", context)


@require_POST
def make_room(request: HttpRequest, campaign_id: str) -> HttpResponse:
    here = visit(request, campaign_id, gm=True)
    for feature in declared("purging"):
        if feature.make_room:
            feature.make_room(campaign_id, here.state, timezone.now() - STILL_BEING_PLACED)
    return redirect("storage", campaign_id)


@require_POST
def delete_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    visit(request, campaign_id, gm=True).perform(DeleteCampaign())
    return redirect("home")


@require_POST
def restore_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    user = required_user(request)
    ticket = next((ticket for campaign, ticket in restorable_by(user) if campaign.id == campaign_id), None)
    if ticket is None:
        raise Http404
    seating.sit(user, campaign_id, ticket)
    seating.perform(campaign_id, None, RestoreCampaign())
    return redirect("table", campaign_id)
