"""Filters lore for one viewer. Every page, name, word and picture that leaves the server is fetched through here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice
from operator import attrgetter, or_

from django.db.models import Q, QuerySet

from campaigns.features.lore.indexing import NOT_GMS_ALONE, TITLE_WORD, WORD, tokens
from campaigns.features.lore.models import EVERYONE, Page, Passage, Picture, Term
from campaigns.features.lore.text import terms
from campaigns.features.lore.text.hidden import Part, parts
from campaigns.features.lore.text.links import Candidate, Link, best
from campaigns.table.engine.seat import Viewer

MOST_FOUND = 30
MOST_CHECKED_AT_ONCE = 300
MOST_TAGGED = 300
MOST_BACKLINKS = 30
MOST_LINKS = 900
BRIEFLY = ("title", "folder", "kind", "author", "private", "readers", "campaign")


def starting(prefix: str) -> Q:
    """Match the terms that begin with a prefix.

    It is written as a range, which an index can serve on every database.
    """
    return Q(term__gte=prefix, term__lt=f"{prefix}\U0010ffff")


def _names_in_batches(links_by_source: Iterable[tuple[Page, list[Link]]]) -> list[set[str]]:
    """Split the names that links use into as many sets as there must be queries."""
    names = sorted({link.name for _, links in links_by_source for link in links})
    return [set(names[start : start + MOST_LINKS]) for start in range(0, len(names), MOST_LINKS)]


class VisiblePages:
    """The lore of one campaign that one viewer may see."""

    def __init__(self, campaign_id: str, viewer: Viewer) -> None:
        self.campaign_id, self.viewer = campaign_id, viewer

    def is_among(self, readers: str) -> bool:
        return self.viewer.is_gm or readers == EVERYONE or self.viewer.seat in readers.split()

    def may_read(self, page: Page) -> bool:
        own = page.author == self.viewer.seat and not self.viewer.previewed_by
        return own if page.private else self.is_among(page.readers)

    def may_edit(self, page: Page) -> bool:
        viewer = self.viewer
        return not viewer.previewed_by and (viewer.is_gm or (viewer.role == "player" and bool(page.author)))

    def may_manage(self, page: Page) -> bool:
        """Say whether the viewer may delete the page or see its history."""
        return self.may_edit(page) and (self.viewer.is_gm or page.author == self.viewer.seat)

    def _among(self, field: str = "readers") -> Q:
        return Q() if self.viewer.is_gm else Q(**{field: EVERYONE}) | Q(**{f"{field}__contains": self.viewer.seat})

    def _readable(self, via: str = "", state: str = Page.State.LIVE) -> Q:
        """Return the same test as `may_read`, as a database filter."""
        readable = Q(**{f"{via}private": False}) & self._among(f"{via}readers")
        if not self.viewer.previewed_by:
            readable |= Q(**{f"{via}private": True, f"{via}author": self.viewer.seat})
        return readable & Q(**{f"{via}state": state})

    def pages(self, state: str = Page.State.LIVE) -> QuerySet[Page]:
        return Page.objects.filter(self._readable(state=state), campaign=self.campaign_id)

    def parts(self, page: Page) -> list[Part]:
        if page.private:
            # Nobody else can read or write it, so nothing in it is hidden from its author.
            return [Part(page.body)]
        return parts(page.body, lambda secret: self.is_among(page.revealed.get(secret, "")))

    def _terms(self) -> QuerySet[Term]:
        return Term.objects.filter(self._readable("page__"), campaign=self.campaign_id)

    def _briefly(self, ids: Iterable[str]) -> list[Page]:
        return list(Page.objects.filter(id__in=list(ids)).only(*BRIEFLY).order_by("sort_key", "id"))

    def search(self, text: str, kind: str = "", *, titles_only: bool = False) -> list[Page]:
        """Find pages that have a word beginning with each search word. Those that match in their titles come first."""
        if text.startswith("#"):
            tagged = self._terms().filter(self._among(), starting(terms.TAG + terms.plain(text[1:].strip())))
            tagged = tagged.filter(Q(page__kind=kind) if kind else Q()).order_by("term", "readers", "page")
            return self._briefly(tagged.values_list("page", flat=True)[:MOST_TAGGED])
        passages = Passage.objects.filter(Q(readers="") if self.viewer.is_gm else self._among())
        sought = terms.words_sought(text)[:8] or [""]
        found: dict[str, Page] = {}
        for sign in (TITLE_WORD,) if titles_only else (TITLE_WORD, WORD):
            query = [f"{token}*" for token in tokens(self.campaign_id, sign, sought)]
            query += tokens(self.campaign_id, NOT_GMS_ALONE, [] if self.viewer.is_gm else [""])
            more = self._pages_of(passages.filter(words__match=query), kind, set(found))
            first = sorted(islice(more, MOST_FOUND - len(found)), key=attrgetter("sort_key", "id"))
            found |= {page.id: page for page in first}
        return list(found.values())

    def _pages_of(self, passages: QuerySet[Passage], kind: str, seen: set[str]) -> Iterator[Page]:
        """Yield the readable pages of these passages, in the order in which they were stored.

        This uses separate queries, because with a join PostgreSQL may choose to read every page.
        """
        readable = Page.objects.filter(self._readable(), Q(kind=kind) if kind else Q()).only(*BRIEFLY, "sort_key")
        after, size = 0, MOST_FOUND
        while some := list(passages.filter(rowid__gt=after).order_by("rowid").values_list("rowid", "page")[:size]):
            ids = [page_id for page_id in dict.fromkeys(page_id for _, page_id in some) if page_id not in seen]
            seen.update(ids)
            pages = {page.id: page for page in readable.filter(id__in=ids) if page.campaign_id == self.campaign_id}
            yield from (pages[page_id] for page_id in ids if page_id in pages)
            if len(some) < size:
                return
            after, size = some[-1][0], MOST_CHECKED_AT_ONCE

    def resolve(self, source: Page, links: Iterable[Link]) -> dict[Link, Page]:
        """Return the page that each link leads to, leaving out pages that the viewer may not read."""
        return self.resolve_all([(source, links)])[0]

    def resolve_all(self, links_by_source: Iterable[tuple[Page, Iterable[Link]]]) -> list[dict[Link, Page]]:
        """Resolve the links of many pages together, in the same order."""
        wanted = [
            (source, [link for link in dict.fromkeys(links) if not terms.is_picture(link)][:MOST_LINKS])
            for source, links in links_by_source
        ]
        named: dict[str, list[Term]] = {}
        for names in _names_in_batches(wanted):
            named |= self._named(names)
        chosen = (
            {link: self._meant_by(link, source, named.get(link.name, [])) for link in links} for source, links in wanted
        )
        return [{link: page for link, page in each.items() if page and self.may_read(page)} for each in chosen]

    def _named(self, names: set[str]) -> dict[str, list[Term]]:
        """Find the titles, aliases and former titles that match each name. This is not filtered for the viewer."""
        sought = {sign + name for name in names for sign in (terms.NAME, terms.OTHER_NAME)}
        rows = Term.objects.filter(campaign=self.campaign_id, term__in=sought, page__state=Page.State.LIVE)
        briefly = rows.select_related("page").only("term", "readers", *(f"page__{field}" for field in BRIEFLY))
        named = defaultdict(list)
        for row in briefly.order_by("page"):
            named[row.term[1:]].append(row)
        return named

    def _meant_by(self, link: Link, source: Page, names: list[Term]) -> Page | None:
        """Return the page that a link means, even if the viewer may not read it.

        The GM's link means the same page to everyone, so a link to a hidden page never leads to another of that name.
        A player's link reaches only names that the viewer knows, so a guess at a title or an alias finds nothing.
        It prefers the names that everyone knows, which leads the GM where it leads the players.
        """
        candidates = []
        for name in names:
            page = name.page
            is_known = self.may_read(page) and self.is_among(name.readers)
            if is_known or not (source.author or page.private):
                is_for_some = page.private or (bool(source.author) and {page.readers, name.readers} != {EVERYONE})
                rank = 4 * is_for_some + 2 * bool(page.author) + (name.term[0] != terms.NAME)
                candidates.append((Candidate(page.folder, rank), page))
        return best(link, source.folder, candidates)

    def pictures(self, source: Page, links: Iterable[Link]) -> dict[Link, Picture]:
        """Return the picture that each link means. Pass only links that the viewer can read.

        A player's note cannot reach the GM's pictures by naming them.
        """
        return self.pictures_of_all([(source, links)])[0]

    def pictures_of_all(self, links_by_source: Iterable[tuple[Page, Iterable[Link]]]) -> list[dict[Link, Picture]]:
        """Find the pictures of many pages together, in the same order."""
        wanted = [
            (source, [link for link in dict.fromkeys(links) if terms.is_picture(link)][:MOST_LINKS])
            for source, links in links_by_source
        ]
        # Pictures are grouped by name, and by whether a player uploaded them.
        named = defaultdict(list)
        for names in _names_in_batches(wanted):
            rows = Picture.objects.filter(campaign=self.campaign_id, arriving=False, name__in=names)
            for picture in rows.order_by("id"):
                named[picture.name, bool(picture.author)].append((Candidate(picture.folder), picture))
        return [
            {
                link: found
                for link in links
                if (found := best(link, source.folder, named[link.name, bool(source.author)]))
            }
            for source, links in wanted
        ]

    def pictures_in(self, pages: QuerySet[Page]) -> set[str]:
        """Return the ids of the pictures that the viewer sees on these pages. Pass only pages that they can read."""
        named = defaultdict(list)
        for picture in Picture.objects.filter(campaign=self.campaign_id, arriving=False).order_by("id"):
            named[bool(picture.author), picture.name].append((Candidate(picture.folder), picture.id))
        rows = Term.objects.filter(self._among(), starting(terms.LINK), campaign=self.campaign_id, page__in=pages)
        found = set()
        for term, folder, author in rows.values_list("term", "page__folder", "page__author") if named else ():
            link = terms.link_of(term)
            if terms.is_picture(link) and (picture_id := best(link, folder, named[bool(author), link.name])):
                found.add(picture_id)
        return found

    def may_see(self, picture: Picture, on_page: str) -> bool:
        if picture.author == self.viewer.seat or (self.viewer.is_gm and not picture.author):
            return True
        source = self.pages().only(*BRIEFLY).filter(id=on_page).first()
        if source is None:
            return False
        rows = source.terms.filter(self._among(), starting(f"{terms.LINK}{picture.name}|"))
        return picture in self.pictures(source, map(terms.link_of, rows.values_list("term", flat=True))).values()

    def backlinks(self, page: Page) -> list[Page]:
        names = {terms.name_term(terms.LINK, name) for name in (page.title, *page.aliases, *page.former_titles)}
        named = self._named({name[1:] for name in names})
        mentions = reduce(or_, (starting(f"{name}|") & Q(campaign=self.campaign_id) for name in names))
        rows = Term.objects.filter(mentions, self._readable("page__"), self._among()).exclude(page=page)
        sources = {}
        for row in rows.select_related("page").only("term", *(f"page__{field}" for field in BRIEFLY))[:MOST_BACKLINKS]:
            link = terms.link_of(row.term)
            if self._meant_by(link, row.page, named[link.name]) == page:
                sources[row.page.id] = row.page
        return sorted(sources.values(), key=lambda each: terms.plain(each.title))
