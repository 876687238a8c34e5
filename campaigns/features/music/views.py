"""The views that add, delete, bring back and serve tracks."""

from pathlib import PurePosixPath

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns import uploads
from campaigns.features.music import audio
from campaigns.features.music.commands import AddTrack, RemoveTrack
from campaigns.features.music.models import Recording
from campaigns.features.music.purging import deleted_tracks
from campaigns.features.music.state import Music, Track
from campaigns.views.access import visit
from nightlongs.base.accounts.uploading import takes_upload
from rules.play.game import new_id
from rules.refusal import Refusal
from rules.words import checked_text, one_line

NAME_LENGTH = 60


@takes_upload(Music.TRACK_MEGABYTES * 2**20)
@require_POST
def upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    here = visit(request, campaign_id, gm=True)
    stem = one_line(PurePosixPath(request.GET.get("name", "")).stem.replace("_", " "))[:NAME_LENGTH]
    name = checked_text(stem, "A track’s name", NAME_LENGTH) or "Untitled"
    data = request.read(Music.TRACK_MEGABYTES * 2**20 + 1)
    recording = Recording(new_id(), campaign_id, content_type=audio.content_type_of(data), size=len(data))
    with uploads.storing(campaign_id, recording.upload, data):
        recording.save(force_insert=True)
        try:
            here.perform(AddTrack(Track(recording.id, name)))
        except Refusal:
            Recording.objects.filter(id=recording.id).delete()
            raise
    return HttpResponse(recording.id, content_type="text/plain", status=201)


@require_POST
def delete(request: HttpRequest, campaign_id: str, track_id: str) -> HttpResponse:
    here = visit(request, campaign_id, gm=True)
    if track := next((each for each in here.state[Music].tracks if each.id == track_id), None):
        Recording.objects.filter(campaign=campaign_id, id=track_id).update(deleted=timezone.now(), name=track.name)
        here.perform(RemoveTrack(track_id))
    return HttpResponse(status=204)


@require_POST
def restore(request: HttpRequest, campaign_id: str, track_id: str) -> HttpResponse:
    here = visit(request, campaign_id, gm=True)
    recording = get_object_or_404(deleted_tracks(campaign_id, here.state), id=track_id)
    here.perform(AddTrack(Track(recording.id, recording.name or "Untitled")))
    Recording.objects.filter(id=track_id).update(deleted=None, name="")
    return redirect("storage", campaign_id)


def if_playing(request: HttpRequest, campaign_id: str, track_id: str, music: Music) -> HttpResponse:
    """Serve a track only while it is playing, so that nobody can listen ahead."""
    if not music.playing or music.playing.track != track_id:
        raise Http404
    return audio.served(request, campaign_id, track_id)


@require_safe
def track(request: HttpRequest, campaign_id: str, track_id: str) -> HttpResponse:
    return if_playing(request, campaign_id, track_id, visit(request, campaign_id).state[Music])
