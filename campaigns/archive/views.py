"""The views that download archives and logs, and upload archives."""

import shutil
from functools import partial
from io import TextIOWrapper
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_safe

from campaigns.archive import transcripts
from campaigns.archive.exporting import export_campaign
from campaigns.archive.importing import import_campaign
from campaigns.views.access import visit
from nightlongs.base.accounts.people import required_user
from nightlongs.base.accounts.uploading import takes_upload
from nightlongs.base.storage.files import told_of_failure
from nightlongs.base.web.downloads import large_download
from nightlongs.base.web.progress import progress_of, reporting
from rules import workers

LARGEST_ARCHIVE = settings.CAMPAIGN_QUOTA + 500 * 2**20
_TRANSCRIPTS = {"md": ("text/markdown", transcripts.write_markdown), "csv": ("text/csv", transcripts.write_csv)}


@require_GET
def export(request: HttpRequest, campaign_id: str) -> StreamingHttpResponse:
    here = visit(request, campaign_id, gm=True)
    name = f"{here.state.details.name}.nightlongs.zip"
    return large_download(request, name, "application/zip", partial(export_campaign, campaign_id, gm=here.viewer))


@require_safe
def downloads(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return render(request, "archive/downloads.jinja", {"viewer": visit(request, campaign_id).viewer})


@require_GET
def transcript(request: HttpRequest, campaign_id: str, suffix: str) -> StreamingHttpResponse:
    here = visit(request, campaign_id)
    if suffix not in _TRANSCRIPTS:
        raise Http404
    (content_type, write_text), title = _TRANSCRIPTS[suffix], here.state.details.name

    def write(file: IO[bytes]) -> None:
        text = TextIOWrapper(file, "utf-8", newline="")
        write_text(text, title, transcripts.told(campaign_id, here.viewer, here.snapshot.number))
        text.detach()

    return large_download(request, f"{title} log.{suffix}", f"{content_type}; charset=utf-8", write)


@takes_upload(LARGEST_ARCHIVE, only=lambda user: user.runs_games)
@require_http_methods(["GET", "POST"])
def import_archive(request: HttpRequest) -> HttpResponse:
    """Import the archive that is the request's body. A GET gives the size limit and this person's progress."""
    user = required_user(request)
    if not user.runs_games:
        raise Http404
    key = f"archive/{user.pk}"
    if request.method == "GET":
        return JsonResponse(progress_of(key) | {"megabytes": LARGEST_ARCHIVE // 2**20})
    with (
        reporting(key, "Your last import is still going.") as progress,
        told_of_failure(),
        TemporaryFile(dir=settings.DATA_DIR) as file,
    ):
        shutil.copyfileobj(request, file)
        campaign = import_campaign(file, user, workers.run, progress)
    return HttpResponse(campaign.get_absolute_url(), content_type="text/plain", status=201)
