"""The GM's page of storage and deleted things, and deleting the campaign itself."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns import seating, uploads
from campaigns.features.music.commands import AddTrack
from campaigns.features.music.models import Recording
from campaigns.features.music.state import Track
from campaigns.models import Upload
from campaigns.trash import purging, unused
from campaigns.trash.commands import DeleteCampaign, RestoreCampaign
from campaigns.trash.deleted import deleted_tracks, restorable_by, unlisted_tracks
from campaigns.views.access import visit
from nightlongs.base.accounts.people import required_user
from rules.words import megabytes

KINDS = {"maps": "Maps", "lore": "Lore pictures", "attachments": "Attachments", "music": "Music"}
# A picture is uploaded before the page or scene that will show it is saved.
STILL_BEING_PLACED = timedelta(hours=1)


@require_safe
def storage(request: HttpRequest, campaign_id: str) -> HttpResponse:
    here = visit(request, campaign_id, gm=True)
    sums = {kind: Sum("size", filter=Q(name__startswith=f"{kind}/"), default=0) for kind in KINDS}
    sizes = Upload.objects.filter(campaign=campaign_id).aggregate(**sums)
    context = {
        "campaign_id": campaign_id,
        "name": here.state.details.name,
        "used": uploads.used(campaign_id),
        "quota": settings.CAMPAIGN_QUOTA,
        "kinds": [(label, sizes[kind]) for kind, label in KINDS.items()],
        "tracks": deleted_tracks(campaign_id, here.state),
        "megabytes": megabytes,
    }
    return render(request, "trash/storage.jinja", context)


@require_POST
def make_room(request: HttpRequest, campaign_id: str) -> HttpResponse:
    here, now = visit(request, campaign_id, gm=True), timezone.now()
    purging.tracks(unlisted_tracks(campaign_id, here.state).exclude(deleted=None))
    purging.map_pictures(campaign_id, unused.map_pictures(campaign_id, now - STILL_BEING_PLACED, now))
    for file in unused.lore_files(campaign_id, now - STILL_BEING_PLACED):
        file.discard()
    return redirect("storage", campaign_id)


@require_POST
def restore_track(request: HttpRequest, campaign_id: str, track_id: str) -> HttpResponse:
    here = visit(request, campaign_id, gm=True)
    recording = get_object_or_404(deleted_tracks(campaign_id, here.state), id=track_id)
    here.perform(AddTrack(Track(recording.id, recording.name or "Untitled")))
    Recording.objects.filter(id=track_id).update(deleted=None, name="")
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
