"""Writing a campaign's archive, a little at a time, while it is being played."""

import zipfile
from collections.abc import Iterator
from typing import IO, Any, TypeVar

from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Raw, Struct, json

from campaigns import uploads
from campaigns.archive import format as form
from campaigns.archive.ids import ids_in
from campaigns.archive.zips import BATCH_ROWS, Packer
from campaigns.features.lore.models import Attachment, Page, Picture, Revision
from campaigns.features.lore.visible_pages import VisiblePages
from campaigns.features.music.models import Recording
from campaigns.models import StoredEntry, Upload
from campaigns.table.engine.seat import Viewer
from campaigns.table.store import loading
from characters.models import Portrait
from rules.play.lines import EVERYONE, Audience
from rules.refusal import Refusal

Row = TypeVar("Row", bound=Struct)

# Those that have rows of their own, and are left out if their row is.
OWNED_FILES = ("lore/", "attachments/", "music/")


class _Addressed(Struct):
    audience: Audience = EVERYONE


_audiences = json.Decoder(list[_Addressed])


def _rows(kind: type[Row], found: QuerySet[Any]) -> Iterator[Row]:
    return (kind(*values) for values in found.values_list(*kind.__struct_fields__).iterator(50))


class _Export:
    def __init__(self, campaign_id: str, gm: Viewer | None) -> None:
        self.id, self.gm = campaign_id, gm
        self.state, self.number = loading.load_state(campaign_id)
        self.portraits: set[str] = set()
        self.page_ids: set[str] = set()

    def heading(self) -> form.Heading:
        state = self.state
        seat = self.gm.seat if self.gm else next(seat.id for seat in state.seats.values() if seat.role == "gm")
        now = timezone.now().replace(microsecond=0)
        return form.Heading(form.NAME, form.VERSION, state.details.name, state.system.id, now, seat, self.gm is None)

    def _note_portraits(self, json_text: str) -> None:
        if '"portrait"' in json_text:
            self.portraits.update(ids_in(json_text))

    def records(self) -> Iterator[form.RecordRow]:
        for key, record in self.state.records().items():
            data = json.encode(record)
            self._note_portraits(data.decode())
            yield form.RecordRow(key, Raw(data))

    def _is_kept_from_gm(self, lines: str) -> bool:
        """An entry that a GM has any part in goes whole: its other lines are how the players were told of it."""
        if self.gm is None or lines == "[]":
            return False
        return not any(line.audience.others or self.gm.hears(line.audience) for line in _audiences.decode(lines))

    def entries(self) -> Iterator[form.EntryRow]:
        columns = ("token", "at", "seat", "format", "undoable", "mark", "marked", "lines", "changes")
        for after in range(0, self.number, BATCH_ROWS):
            some = StoredEntry.objects.filter(
                campaign=self.id, number__gt=after, number__lte=min(after + BATCH_ROWS, self.number)
            )
            found: list[Any] = list(some.order_by("number").values_list(*columns))
            for token, at, seat, version, undoable, mark, marked, lines, changes in found:
                if not self._is_kept_from_gm(lines):
                    # An undo can bring back a portrait that nobody wears now.
                    self._note_portraits(changes)
                    marking = (mark, marked) if mark else None
                    yield form.EntryRow(token, at, seat, version, undoable, marking, Raw(lines), Raw(changes))

    def _readable_pages(self) -> QuerySet[Page]:
        if self.gm is None:
            return Page.objects.filter(campaign=self.id).exclude(state=Page.State.ARRIVING)
        visible_pages = VisiblePages(self.id, self.gm)
        return visible_pages.pages() | visible_pages.pages(Page.State.DELETED)

    def pages(self) -> Iterator[form.PageRow]:
        for row in _rows(form.PageRow, self._readable_pages()):
            self.page_ids.add(row.id)
            yield row

    def revisions(self) -> Iterator[form.RevisionRow]:
        rows = _rows(form.RevisionRow, Revision.objects.filter(page__campaign=self.id))
        return (row for row in rows if row.page_id in self.page_ids)

    def pictures(self) -> list[form.PictureRow]:
        """A GM gets those of the players' pictures that are in a note which the GM can read."""
        rows = list(_rows(form.PictureRow, Picture.objects.filter(campaign=self.id, arriving=False)))
        if self.gm is None or not any(row.author for row in rows):
            return rows
        shown = VisiblePages(self.id, self.gm).pictures_in(self._readable_pages().exclude(author=""))
        return [row for row in rows if row.author in ("", self.gm.seat) or row.id in shown]

    def write(self, packer: Packer) -> None:
        packer.add_json(form.HEADING, self.heading())
        packer.add_rows(form.RECORDS, self.records())
        packer.add_rows(form.LOG, self.entries())
        packer.add_rows(form.PAGES, self.pages())
        packer.add_rows(form.REVISIONS, self.revisions())
        pictures = self.pictures()
        recordings = list(_rows(form.RecordingRow, Recording.objects.filter(campaign=self.id)))
        attachments = list(_rows(form.AttachmentRow, Attachment.objects.filter(campaign=self.id, arriving=False)))
        packer.add_rows(form.PICTURES, pictures)
        packer.add_rows(form.ATTACHMENTS, attachments)
        packer.add_rows(form.RECORDINGS, recordings)

        names = [Picture(id=row.id).upload for row in pictures] + [Recording(id=row.id).upload for row in recordings]
        names += [Attachment(id=row.id).upload for row in attachments]
        stored = Upload.objects.filter(campaign=self.id).order_by("name").values_list("name", flat=True)
        for name in names + [name for name in stored if not name.startswith(OWNED_FILES)]:
            packer.add(form.FILES + name, [uploads.read(self.id, name)])
        for portrait in Portrait.objects.in_bulk(self.portraits).values():
            packer.add(f"{form.PORTRAITS}{portrait.id}.webp", [portrait.read()])
        packer.seal()


def export_campaign(campaign_id: str, file: IO[bytes], gm: Viewer | None) -> None:
    """For a GM, without what the players keep from them. For nobody, everything."""
    try:
        with zipfile.ZipFile(file, "w") as archive:
            _Export(campaign_id, gm).write(Packer(archive))
    except FileNotFoundError as error:
        raise Refusal("One of the campaign’s files is gone. If it was being deleted just now, try again.") from error
    except OSError as error:
        raise Refusal(f"The archive could not be written: {error.strerror}.") from error
