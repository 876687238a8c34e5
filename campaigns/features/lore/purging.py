"""Remove pages, pictures and attachments for good."""

from datetime import datetime
from functools import partial

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from campaigns.features.lore import indexing
from campaigns.features.lore.models import FILE_MODELS, Attachment, LoreFile, Page, Picture, Revision, Term
from campaigns.features.lore.text import terms
from campaigns.features.lore.visible_pages import starting
from campaigns.models import Upload
from campaigns.table.engine.state import State
from campaigns.trash.hooks import Cutoffs, Purging, Restorable
from campaigns.uploads import FileKind
from nightlongs.base.storage import retention
from nightlongs.base.storage.database import giving_way

# Every table waits while a transaction is open, so each is kept short.
PAGES_AT_A_TIME = 20


def delete_pages(campaign_id: str, doomed: QuerySet[Page]) -> None:
    """Delete pages with their history and their words in the search index. Their files stay."""
    ids = list(doomed.values_list("id", flat=True))
    for start in range(0, len(ids), PAGES_AT_A_TIME):
        with giving_way():
            # The query is run again, in case a page has just been brought back.
            asked = doomed.select_for_update().filter(id__in=ids[start : start + PAGES_AT_A_TIME])
            if some := list(asked.values_list("id", flat=True)):
                indexing.forget_words(campaign_id, *some)
                Page.objects.filter(id__in=some).only("id").delete()


def _names_linked(pages: Q) -> set[str]:
    links = Term.objects.filter(pages, starting(terms.LINK)).values_list("term", flat=True)
    return {terms.link_of(term).name for term in links}


def _unused_files(campaign_id: str, stored_before: datetime) -> list[LoreFile]:
    """Return the pictures and attachments that no page refers to, counting deleted pages."""
    recent = set(Upload.objects.filter(campaign=campaign_id, stored__gte=stored_before).values_list("name", flat=True))
    shown = _names_linked(Q(campaign=campaign_id))
    files = (each for model in FILE_MODELS for each in model.objects.filter(campaign=campaign_id, arriving=False))
    return [each for each in files if each.name not in shown and each.upload not in recent]


def _delete_pages_and_files(campaign_id: str, which: Q) -> None:
    """Delete pages, and those of their files that no other page shows or ever showed."""
    doomed = Page.objects.filter(which, campaign=campaign_id)
    if not doomed.exists():
        return
    names = _names_linked(Q(campaign=campaign_id, page__in=doomed))
    delete_pages(campaign_id, doomed)
    revisions = Revision.objects.filter(page__campaign=campaign_id)
    for file in _unused_files(campaign_id, timezone.now()):
        if file.name in names and not revisions.filter(body__icontains=file.file_name).exists():
            file.discard()


def delete_all_pages(campaign_id: str) -> None:
    delete_pages(campaign_id, Page.objects.filter(campaign=campaign_id))


def delete_private_pages(campaign_id: str, seat_id: str) -> None:
    _delete_pages_and_files(campaign_id, Q(author=seat_id, private=True))


def delete_expired_pages(campaign_id: str, cutoffs: Cutoffs) -> None:
    _delete_pages_and_files(campaign_id, Q(state=Page.State.DELETED, state_since__lt=cutoffs.expired))


def delete_unused_files(campaign_id: str, state: State, stored_before: datetime) -> None:
    for file in _unused_files(campaign_id, stored_before):
        file.discard()


def delete_unfinished_vaults() -> None:
    for model in FILE_MODELS:
        for file in list(model.objects.filter(arriving=True)):
            file.discard()
    arriving = Page.objects.filter(state=Page.State.ARRIVING)
    for campaign_id in set(arriving.values_list("campaign", flat=True)):
        delete_pages(campaign_id, arriving.filter(campaign=campaign_id))


def restorable(campaign_id: str, state: State) -> Restorable:
    text = 'wait for {} days in <a href="{}#lore/?kind=deleted">the lore’s Deleted list</a>.'
    return Restorable("Lore pages", format_html(text, retention.DAYS, reverse("table", args=[campaign_id])))


def _uploads_of(model: type[Picture | Attachment], campaign_id: str) -> list[str]:
    return [file.upload for file in model.objects.filter(campaign=campaign_id)]


FILES = (
    FileKind(Picture.UPLOAD_FOLDER, "Lore pictures", partial(_uploads_of, Picture)),
    FileKind(Attachment.UPLOAD_FOLDER, "Attachments", partial(_uploads_of, Attachment)),
)
PURGING = Purging(
    campaign=delete_all_pages,
    seat=delete_private_pages,
    sweep=delete_expired_pages,
    make_room=delete_unused_files,
    unfinished_imports=delete_unfinished_vaults,
    restorable=restorable,
)
