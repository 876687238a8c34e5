from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.lore.models import Page
from campaigns.lore.shelf import Shelf
from campaigns.views.access import Visit, visit


def at_shelf(request: HttpRequest, campaign_id: str, *, gm: bool = False, writing: bool = False) -> tuple[Visit, Shelf]:
    here = visit(request, campaign_id, gm=gm)
    if writing and (here.viewer.role == "spectator" or here.viewer.previewed_by):
        raise Http404
    return here, Shelf(campaign_id, here.viewer)


def at_page(
    request: HttpRequest, campaign_id: str, page_id: str, *, gm: bool = False, edit: bool = False, manage: bool = False
) -> tuple[Visit, Shelf, Page]:
    here, shelf = at_shelf(request, campaign_id, gm=gm)
    page = get_object_or_404(shelf.pages(), id=page_id)
    if (edit and not shelf.may_edit(page)) or (manage and not shelf.may_manage(page)):
        raise Http404
    return here, shelf, page
