"""Every change to a page, and telling the table of it."""

import copy
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from campaigns.lore import indexing
from campaigns.lore.commands import Announce
from campaigns.lore.models import EVERYONE, Page, Revision
from campaigns.lore.shelf import Shelf
from campaigns.lore.text import hidden
from campaigns.lore.text.merging import merged
from campaigns.lore.text.note import Labels, checked_body
from campaigns.lore.text.terms import body_terms
from campaigns.table.sight import Viewer
from campaigns.views.access import Visit
from rules.play import lines
from rules.play.lines import Audience, Line
from rules.refusal import Refusal
from rules.words import checked_name, folded

MOST_PAGES = 10_000
MOST_SECRETS = 300
MOST_FORMER_TITLES = 50
TITLE_LENGTH = 120

# Worked out before the transaction, and found here again inside it unless someone else's edit came between.
_terms_of = lru_cache(maxsize=4)(body_terms)


class Edit(Struct, frozen=True):
    title: str
    body: str
    labels: Labels


def checked_title(text: str) -> str:
    title = checked_name(text, "A title", TITLE_LENGTH)
    if found := re.search(r"[\[\]|#^/\\]|^\.", title):
        raise Refusal(f"A title cannot have {found[0]} there, as links and file names use it.")
    return title


def require_room(campaign_id: str, more: int) -> None:
    if Page.objects.filter(campaign=campaign_id).count() + more > MOST_PAGES:
        raise Refusal(f"A campaign can have {MOST_PAGES:,} pages at most.")


def editable(shelf: Shelf, page: Page) -> Edit:
    """What this viewer's editor holds. A player's has no secrets, and no sign of where they are."""
    if shelf.viewer.is_gm:
        return Edit(page.title, page.body, page.labels)
    return Edit(page.title, hidden.open_text(page.body), Labels(page.labels.kind, page.labels.tags))


def _as_seen(shelf: Shelf, page: Page | None) -> object:
    if page is None or page.state != Page.State.LIVE or not shelf.may_read(page):
        return None
    for_gm = (page.readers, page.revealed, page.aliases) if shelf.viewer.is_gm else None
    return page.title, page.kind, page.tags, shelf.parts(page), for_gm


def announce(here: Visit, before: Page | None, after: Page, *told: Line) -> None:
    """Only those for whom the page now looks different hear that anything happened."""
    shelves = [Shelf(here.campaign_id, Viewer.at(seat)) for seat in here.state.seats.values()]
    seats = tuple(shelf.viewer.seat for shelf in shelves if _as_seen(shelf, before) != _as_seen(shelf, after))
    if seats or told:
        here.perform(Announce((*told, Line("lore", "", Audience(seats=seats, gms=not after.private)))))


@contextmanager
def _changing(here: Visit, page: Page, told: Callable[[Page, Page], tuple[Line, ...]] | None = None) -> Iterator[Page]:
    with transaction.atomic():
        fresh = Page.objects.get(id=page.id)
        before = copy.deepcopy(fresh)
        yield fresh
        keep_revision(before, fresh, here.seat.name)
        indexing.Batch([(fresh, _terms_of(fresh.body))]).store(new=False)
    announce(here, before, fresh, *(told(before, fresh) if told else ()))


def keep_revision(before: Page, after: Page, by: str) -> None:
    if (before.title, before.body) != (after.title, after.body):
        Revision.objects.create(
            page=after,
            replaced_by=by,
            was_open=before.private or before.readers == EVERYONE,
            changed_openly=(before.title, hidden.open_text(before.body)) != (after.title, hidden.open_text(after.body)),
            title=before.title,
            body=before.body,
        )


def _checked_text(here: Visit, text: str) -> str:
    body = checked_body(text)
    if not here.viewer.is_gm and hidden.has_hidden(body):
        raise Refusal(
            "Only the GM can write secret blocks and %% comments. For a secret of your own, keep the note private."
        )
    if body.count("%%") > 2 * MOST_SECRETS or len(hidden.parts(body)) > 2 * MOST_SECRETS:
        raise Refusal(f"A page can have {MOST_SECRETS} secrets and as many comments at most.")
    return body


def create(here: Visit, edit: Edit, *, shared: bool) -> Page:
    require_room(here.campaign_id, 1)
    is_gm = here.viewer.is_gm
    page = Page(campaign_id=here.campaign_id, title=checked_title(edit.title), body=_checked_text(here, edit.body))
    page.author, page.private = "" if is_gm else here.seat.id, not (is_gm or shared)
    page.readers, page.began_open = EVERYONE * shared, shared
    page.label(edit.labels if is_gm else Labels(edit.labels.kind, edit.labels.tags))
    batch = indexing.Batch([(page, body_terms(page.body))])
    with transaction.atomic():
        batch.store(new=True)
    announce(here, None, page)
    return page


def save(here: Visit, page: Page, was: Edit, edit: Edit) -> bool:
    """Applies what differs from `was`. Says whether someone else had changed the same lines, so that both are kept."""
    shelf, mine, title = Shelf(here.campaign_id, here.viewer), _checked_text(here, edit.body), checked_title(edit.title)
    _terms_of(mine)
    with _changing(here, page) as fresh:
        now = editable(shelf, fresh)
        body, clashed = merged(checked_body(was.body), now.body, mine)
        if body != now.body:
            body = _checked_text(here, body)
            fresh.body = body if here.viewer.is_gm else hidden.with_hidden_from(fresh.body, body)
            if clashed and here.viewer.is_gm and hidden.has_hidden(now.body + mine):
                # Interleaved lines could part a secret from its marker, so the two versions stand one after the other.
                fresh.body = checked_body(f"{now.body}\n\n---\n\n{mine}")
        if title not in (was.title, fresh.title):
            if folded(title) != folded(fresh.title):
                former = fresh.former_titles | {fresh.title: EVERYONE if fresh.private else fresh.readers}
                fresh.former_titles = dict(list(former.items())[-MOST_FORMER_TITLES:])
            fresh.title = title
        for field in ("kind", "tags", *(["aliases"] if here.viewer.is_gm else [])):
            if (value := getattr(edit.labels, field)) != getattr(was.labels, field):
                setattr(fresh, field, value if field == "kind" else list(value))
    return clashed


def set_state(here: Visit, page: Page, state: str) -> None:
    with _changing(here, page) as fresh:
        fresh.state, fresh.state_since = state, timezone.now()


def _readers_in(here: Visit, page: Page, secret: str) -> set[str]:
    shelves = [Shelf(here.campaign_id, Viewer.at(seat)) for seat in here.state.seats.values() if seat.role != "gm"]
    reading = (each for each in shelves if each.may_read(page))
    return {each.viewer.seat for each in reading if not secret or each.is_among(page.revealed.get(secret, ""))}


def share(here: Visit, page: Page, readers: str, secret: str = "", *, show: bool = False) -> None:
    """Sets who reads a page, or one secret in it. Those who gain it are told in the log."""

    def told(before: Page, after: Page) -> tuple[Line, ...]:
        name, gained = here.seat.name, _readers_in(here, after, secret) - _readers_in(here, before, secret)
        if show:
            return (Line("show", f"{name} shows {after.title}.", page=after.id),)
        if not gained:
            return ()
        audience = lines.EVERYONE
        if (readers, after.readers) != (EVERYONE, EVERYONE):
            who = ", ".join(seat.name for seat in here.state.seats.values() if seat.id in gained)
            audience = Audience(gms=True, seats=tuple(gained), note=f"Only {who} and the GM see this")
        text = f"{name} reveals a secret in {after.title}." if secret else f"{name} shares {after.title}."
        return (Line("lore", text, audience, page=after.id),)

    terms = _terms_of(page.body)
    with _changing(here, page, told) as fresh:
        if not secret:
            fresh.readers, fresh.private = readers, False
        elif fresh.body == page.body and secret in terms:
            fresh.revealed[secret] = readers
        else:
            raise Refusal("That secret has just been rewritten. Read it again before you reveal it.")
