"""The access checks that the lore's views start with."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.features.lore.models import Page
from campaigns.features.lore.visible_pages import VisiblePages
from campaigns.views.access import Visit, visit


def visit_pages(
    request: HttpRequest, campaign_id: str, *, gm: bool = False, writing: bool = False
) -> tuple[Visit, VisiblePages]:
    """Return the visit and the pages that it may see. With `writing`, spectators and previews get a 404."""
    here = visit(request, campaign_id, gm=gm)
    if writing and (here.viewer.role == "spectator" or here.viewer.previewed_by):
        raise Http404
    return here, VisiblePages(campaign_id, here.viewer)


def at_page(
    request: HttpRequest, campaign_id: str, page_id: str, *, gm: bool = False, edit: bool = False, manage: bool = False
) -> tuple[Visit, VisiblePages, Page]:
    """Return the same as `visit_pages`, and one page. Raise 404 unless the visitor has the rights asked for."""
    here, visible_pages = visit_pages(request, campaign_id, gm=gm)
    page = get_object_or_404(visible_pages.pages(), id=page_id)
    if (edit and not visible_pages.may_edit(page)) or (manage and not visible_pages.may_manage(page)):
        raise Http404
    return here, visible_pages, page
