"""Keeping a page's terms in step with it."""

from collections.abc import Iterator, Sequence

from django.db import connection

from campaigns.lore.models import EVERYONE, Page, Term
from campaigns.lore.text import terms

BodyTerms = dict[str, set[str]]


def _page_terms(page: Page, in_body: BodyTerms) -> Iterator[tuple[str, str]]:
    # The GM's aliases may say who someone really is, so only the GM can find a page by them.
    alias_readers = EVERYONE if page.author else ""
    names = [(page.title, EVERYONE), *((alias, alias_readers) for alias in page.aliases)]
    for name, readers in names:
        yield from (
            (sign + word, readers) for word in terms.words_held(name) for sign in (terms.TITLE_WORD, terms.WORD)
        )
    yield terms.name_term(terms.NAME, page.title), EVERYONE
    for name, readers in (*names[1:], *page.former_titles.items()):
        yield terms.name_term(terms.OTHER_NAME, name), readers
    for tag in page.tags:
        yield terms.TAG + terms.plain(tag), EVERYONE
        yield from ((terms.WORD + word, EVERYONE) for word in terms.words_held(tag))
    for secret, found in in_body.items():
        readers = page.revealed.get(secret, "") if secret else EVERYONE
        yield from ((term, readers) for term in found)


def store(pages: Sequence[tuple[Page, BodyTerms]], *, new: bool) -> None:
    """Call it inside a transaction, with the terms worked out beforehand so that the lock is held briefly."""
    for page, in_body in pages:
        page.sort_key = terms.plain(page.title)[:255]
        page.revealed = {secret: readers for secret, readers in page.revealed.items() if readers and secret in in_body}
        if not new:
            page.save()
            page.terms.all().delete()
    if new:
        Page.objects.bulk_create(page for page, _ in pages)
    rows = [(page.campaign_id, page.id, *each) for page, in_body in pages for each in set(_page_terms(page, in_body))]
    # Plain SQL, as a page has hundreds of terms and a model for each would cost ten times as much.
    with connection.cursor() as cursor:
        for start in range(0, len(rows), 240):
            batch = rows[start : start + 240]
            values = ",".join(["(%s,%s,%s,%s)"] * len(batch))
            insert = f"INSERT INTO {Term._meta.db_table} (campaign_id, page_id, term, readers) VALUES {values}"
            cursor.execute(insert, [value for row in batch for value in row])
