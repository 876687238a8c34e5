"""The views for a person's own collection of characters."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters import character_file
from characters.builder import BuilderSetup, run_builder
from characters.models import KeptCharacter, Portrait, deleted_characters
from characters.pictures import LARGEST_FILE, as_portrait
from characters.printing import printed_sheet
from nightlongs.base.accounts.people import required_user
from nightlongs.base.accounts.uploading import takes_upload
from rules import workers
from rules.systems import SYSTEMS


def _own(request: HttpRequest, character_id: str) -> KeptCharacter:
    return get_object_or_404(required_user(request).characters, id=character_id)


def _build(request: HttpRequest, kept: KeptCharacter, title: str) -> HttpResponse:
    start = kept.character() if kept.data else None
    # Budgets apply only to a new character. One from a campaign may have outgrown them, and is checked on joining one.
    is_new = start is None
    setup = BuilderSetup(
        kept.game, kept.game.options_type(), title, reverse("collection"), budgets=is_new, is_edit=not is_new
    )
    return run_builder(request, setup, start, kept.rewrite)


@require_safe
def collection(request: HttpRequest) -> HttpResponse:
    user = required_user(request)
    context = {"kept": user.characters.all(), "deleted": deleted_characters(user.pk), "systems": SYSTEMS.values()}
    return render(request, "characters/collection.jinja", context)


@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, system_id: str) -> HttpResponse:
    if system_id not in SYSTEMS:
        raise Http404
    return _build(request, KeptCharacter(owner=required_user(request), system=system_id), "Make a character")


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, character_id: str) -> HttpResponse:
    kept = _own(request, character_id)
    return _build(request, kept, f"Change {kept}")


@require_safe
def print_sheet(request: HttpRequest, character_id: str) -> HttpResponse:
    kept = _own(request, character_id)
    return printed_sheet(request, kept.game, kept.character(), kept.game.options_type(), reverse("collection"))


@require_safe
def download(request: HttpRequest, character_id: str) -> HttpResponse:
    kept = _own(request, character_id)
    return character_file.as_file(kept.game, kept.character())


@takes_upload(character_file.LARGEST_FILE)
@require_POST
def from_file(request: HttpRequest) -> HttpResponse:
    character_file.keep_from_file(request)
    return HttpResponse(reverse("collection"), content_type="text/plain", status=201)


@require_POST
def delete(request: HttpRequest, character_id: str) -> HttpResponse:
    _own(request, character_id).put_aside()
    return redirect("collection")


@require_POST
def restore(request: HttpRequest, character_id: str) -> HttpResponse:
    get_object_or_404(deleted_characters(required_user(request).pk), id=character_id).bring_back()
    return redirect("collection")


@takes_upload(LARGEST_FILE)
@require_POST
def upload_portrait(request: HttpRequest) -> HttpResponse:
    """Store the picture in the request's body as a portrait, and answer with its id."""
    portrait = Portrait(owner=required_user(request))
    portrait.store(workers.run(as_portrait, request.read()))
    return HttpResponse(portrait.id, content_type="text/plain", status=201)
