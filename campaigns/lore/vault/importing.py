"""Bringing a vault into a campaign. It arrives unseen, bit by bit, and nothing changes until all of it is read."""

import copy
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from campaigns import seating
from campaigns.lore import indexing
from campaigns.lore.changing import keep_revision, require_room
from campaigns.lore.commands import AnnounceImport
from campaigns.lore.models import Page, Picture, Term
from campaigns.lore.shelf import starting
from campaigns.lore.stocking import add_pages
from campaigns.lore.text import terms
from campaigns.lore.text.links import Candidate, best
from campaigns.lore.text.note import BODY_LENGTH, Note
from campaigns.lore.vault.files import NOTE_SUFFIXES, File
from campaigns.lore.vault.reading import UNSAFE, WIDE, read_notes
from characters.pictures import FORMATS, LARGEST_FILE, as_illustration
from nightlongs.storage.database import giving_way
from nightlongs.web.progress import Progress
from rules.refusal import Refusal
from rules.slow import Run
from rules.words import folded, megabytes, one_line

BATCH_BYTES = 200_000
SHOWN_AT_A_TIME = 40


class Report(Struct):
    pages: int = 0
    pictures: int = 0
    unchanged: int = 0
    withdrawn: int = 0
    """Pages that players could read, which the import rewrote and so hid again."""
    unresolved: list[str] = []
    problems: list[str] = []


def _folder(file: File) -> str:
    return "/".join(file.path.parts[:-1])


def _batches(notes: list[File]) -> Iterator[list[File]]:
    batch: list[File] = []
    for file in notes:
        batch.append(file)
        if sum(each.size + 1000 for each in batch) > BATCH_BYTES:
            yield batch
            batch = []
    if batch:
        yield batch


class _Rewrite(Struct, frozen=True):
    page_id: str
    note: Note
    found: terms.BodyTerms
    withdraws: bool
    """Players could read the page, so they must hear that it has gone."""

    def store(self) -> None:
        page = Page.objects.select_for_update().get(id=self.page_id)
        if page.readers and not self.withdraws:
            raise Refusal(f"{page.title} was shared just as it was being replaced. Import the notes again.")
        before = copy.copy(page)
        _write(page, self.note)
        keep_revision(before, page, "an import")
        indexing.Indexed(page, self.found).store(new=False)


class _Import:
    def __init__(self, campaign_id: str, run: Run) -> None:
        self.campaign_id, self.run, self.report = campaign_id, run, Report()
        present = Page.objects.filter(campaign=campaign_id, state=Page.State.LIVE, author="")
        self.present = {(folder, title): key for key, folder, title in present.values_list("id", "folder", "title")}
        self.pages: list[str] = []
        self.pictures: list[Picture] = []
        self.outdated_pictures: list[Picture] = []
        self.rewrites: list[tuple[str, Note, terms.BodyTerms]] = []
        self.links: set[tuple[str, str]] = set()

    def _bytes(self, file: File, most: int) -> bytes | None:
        try:
            if file.size > most:
                raise Refusal(f"It is larger than {megabytes(most)}.")
            return file.read()
        except (Refusal, OSError) as error:
            self.report.problems.append(f"{file.path}: {getattr(error, 'strerror', error)}")
            return None

    def add_notes(self, files: list[File]) -> None:
        readable = [(file, data) for file in files if (data := self._bytes(file, 4 * BODY_LENGTH)) is not None]
        new = []
        for (file, _), read in zip(readable, self.run(read_notes, [data for _, data in readable]), strict=True):
            if isinstance(read, str):
                self.report.problems.append(f"{file.path}: {read}")
                continue
            note, found = read
            title = one_line(file.path.stem.translate(str.maketrans(WIDE, UNSAFE)))[:255] or "Untitled"
            self.report.pages += 1
            self.report.problems += [f"{file.path}: Imported, but {note.problem}."] if note.problem else []
            self.links |= {(_folder(file), term) for each in found.values() for term in each.links}
            if present := self.present.pop((_folder(file), title), None):
                self.rewrites.append((present, note, found))
            else:
                page = Page(campaign_id=self.campaign_id, state=Page.State.ARRIVING, title=title, folder=_folder(file))
                _write(page, note)
                new.append((page, found))
                self.pages.append(page.id)
        add_pages(new)

    def add_picture(self, file: File) -> None:
        if (data := self._bytes(file, LARGEST_FILE)) is None:
            return
        place = {"campaign_id": self.campaign_id, "folder": _folder(file), "name": folded(file.path.name), "author": ""}
        present = list(Picture.objects.filter(**place, arriving=False))
        if all(data != each.read() for each in present):
            try:
                drawn = self.run(as_illustration, data, file.path.suffix)
            except Refusal as refusal:
                self.report.problems.append(f"{file.path}: {refusal}")
                return
            picture = Picture(**place, file_name=file.path.name, arriving=True)
            picture.store(drawn)
            self.pictures.append(picture)
            self.outdated_pictures += present
        self.report.pictures += 1

    def _is_unchanged(self, page: Page, note: Note) -> bool:
        same_labels = (page.kind, tuple(page.tags)) == (note.labels.kind, note.labels.tags)
        same_aliases = set(page.aliases) <= set(note.labels.aliases) <= {*page.aliases, *page.former_titles}
        return page.body == note.body and same_labels and same_aliases

    def _changes(self) -> Iterator[_Rewrite]:
        for page_id, note, found in self.rewrites:
            page = Page.objects.get(id=page_id)
            if self._is_unchanged(page, note):
                self.report.unchanged += 1
            else:
                self.report.withdrawn += bool(page.readers)
                yield _Rewrite(page_id, note, found, bool(page.readers))

    def _show_pages(self, start: int) -> None:
        Page.objects.filter(id__in=self.pages[start : start + SHOWN_AT_A_TIME]).update(state=Page.State.LIVE)

    def finish(self) -> None:
        """In short transactions, as one for thousands of pages would hold up every table. The last ends the import."""
        changes = list(self._changes())
        last = changes.pop() if changes else None
        for each in changes:
            if each.withdraws:
                seating.perform(self.campaign_id, None, AnnounceImport(True), each.store)
            else:
                with giving_way():
                    each.store()
        for start in range(SHOWN_AT_A_TIME, len(self.pages), SHOWN_AT_A_TIME):
            with giving_way():
                self._show_pages(start)

        def store() -> None:
            if last:
                last.store()
            self._show_pages(0)
            for picture in self.outdated_pictures:
                picture.discard()
            Picture.objects.filter(id__in=[each.id for each in self.pictures]).update(arriving=False)

        seating.perform(self.campaign_id, None, AnnounceImport(bool(last and last.withdraws)), store)

    def abandon(self) -> None:
        for page in Page.objects.filter(id__in=self.pages, state=Page.State.ARRIVING).only("id"):
            indexing.forget_words(self.campaign_id, page.id)
            page.delete()
        for picture in Picture.objects.filter(id__in=[each.id for each in self.pictures], arriving=True):
            picture.discard()

    def unresolved(self) -> list[str]:
        named = defaultdict(list)
        rows = Term.objects.filter(campaign=self.campaign_id, page__state=Page.State.LIVE, page__private=False)
        for sign in (terms.NAME, terms.OTHER_NAME):
            for term, folder in rows.filter(starting(sign)).values_list("term", "page__folder"):
                named[term[1:]].append((Candidate(folder), True))
        for name, folder in Picture.objects.filter(campaign=self.campaign_id, author="").values_list("name", "folder"):
            named[name].append((Candidate(folder), True))
        links = ((folder, terms.link_of(term)) for folder, term in self.links)
        return sorted({link.target for folder, link in links if not best(link, folder, named[link.name])})


def _write(page: Page, note: Note) -> None:
    """Whatever an import brings is for the GM alone, until the GM says otherwise."""
    page.body, page.front, page.readers, page.began_open = note.body, note.front, "", False
    page.label(note.labels)


def import_vault(campaign_id: str, files: list[File], run: Run, progress: Progress) -> Report:
    notes = [file for file in files if file.path.suffix.lower() in NOTE_SUFFIXES]
    pictures = [file for file in files if file.path.suffix.lower() in FORMATS]
    if not notes:
        raise Refusal("There are no Markdown (.md) notes in that.")
    job = _Import(campaign_id, run)
    require_room(campaign_id, sum((_folder(file), file.path.stem) not in job.present for file in notes))
    done, total = 0, len(notes) + len(pictures)
    try:
        for batch in _batches(notes):
            job.add_notes(batch)
            progress(done := done + len(batch), total)
        for file in pictures:
            job.add_picture(file)
            progress(done := done + 1, total)
        job.finish()
    except BaseException:
        job.abandon()
        raise
    if others := len(files) - total:
        job.report.problems.append(f"Left out {others} of the files, as neither Markdown nor JPEG, PNG, WebP or GIF.")
    job.report.unresolved = job.unresolved()
    return job.report
