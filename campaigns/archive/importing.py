"""Making a new campaign from an archive. It arrives a little at a time, and nobody has a seat until all of it has."""

from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import PurePosixPath
from typing import IO, TypeVar

from django.conf import settings
from django.db import IntegrityError, transaction
from msgspec import json
from msgspec.structs import asdict, replace

from campaigns import seating, uploads
from campaigns.archive import format as form
from campaigns.archive import sizes
from campaigns.archive.exporting import OWNED_FILES
from campaigns.archive.ids import NewIds
from campaigns.archive.reading import Batch, picture_format, read_entries, read_pages, read_records, rows_in
from campaigns.archive.soundness import sound_state
from campaigns.archive.zips import BATCH_ROWS, Unpacker
from campaigns.features.lore.install_setting import add_pages
from campaigns.features.lore.models import Attachment, Page, Picture, Revision
from campaigns.features.music import audio
from campaigns.features.music.models import Recording
from campaigns.features.recaps.state import Recaps
from campaigns.models import Campaign, Record, Sitting, StoredEntry
from campaigns.table.engine.commands.campaign import TITLE_LENGTH
from campaigns.table.engine.seat import Seat, Ticket
from campaigns.table.engine.state import Details
from campaigns.table.store import loading
from campaigns.table.store.writer import ENTRY_COLUMNS
from campaigns.trash import purging, unfinished
from characters.models import Portrait
from characters.pictures import FORMATS
from nightlongs.base.accounts.models import User
from nightlongs.base.rendering.icons import icon_names
from nightlongs.base.storage.database import giving_way, insert
from nightlongs.base.storage.retention import restorable_since
from nightlongs.base.web.progress import ReportProgress
from rules.play.game import new_id
from rules.refusal import Refusal
from rules.slow import Run
from rules.systems import SYSTEMS
from rules.words import folded

Row = TypeVar("Row")

LARGEST_PORTRAIT = 2**20
FILES_AT_A_TIME, BYTES_AT_A_TIME = 250, 8 * 2**20


def _own_name(name: str, user: User) -> str:
    """One that none of the person's other campaigns has."""
    theirs = loading.states_without_maps(list(Sitting.objects.filter(user=user).values_list("campaign", flat=True)))
    taken = {folded(state.details.name) for state in theirs.values() if not state.details.deleted}
    marks = chain(("", " (copy)"), (f" (copy {number})" for number in count(2)))
    return next(each for mark in marks if folded(each := name[: TITLE_LENGTH - len(mark)] + mark) not in taken)


class _Import:
    def __init__(self, archive: Unpacker, run: Run, progress: ReportProgress) -> None:
        self.archive, self.run, self.progress = archive, run, progress
        self.id, self.ids = new_id(), NewIds()
        self.game = (archive.heading.system, icon_names())
        self.portraits: list[str] = []
        self.done, self.total = 0, archive.size()

    def _counted(self, data: bytes) -> bytes:
        unfinished.require_spare_disk()
        self.done += len(data)
        self.progress(self.done, self.total)
        return data

    def _batches(self, name: str) -> Iterator[Batch]:
        return ((first, self._counted(text)) for first, text in self.archive.batches(name))

    def _rows(self, name: str, kind: type[Row]) -> Iterator[list[Row]]:
        return (rows_in(name, batch, kind, lambda row: row) for batch in self._batches(name))

    def _file(self, name: str, most: int = form.LARGEST_FILE) -> bytes:
        return self._counted(self.archive.read(name, most))

    def records(self) -> dict[str, str]:
        return dict(row for batch in self._batches(form.RECORDS) for row in self.run(read_records, batch, *self.game))

    def add_portraits(self) -> None:
        for name in self.archive.names(form.PORTRAITS):
            data = self._file(name, LARGEST_PORTRAIT)
            if picture_format(name, data) != "WEBP":
                raise Refusal(f"The archive’s {name} is not a WebP picture.")
            self.portraits.append(self.ids.follow(PurePosixPath(name).stem))
            Portrait(id=self.portraits[-1]).store(data)

    def _pictures(self) -> Iterator[tuple[str, bytes]]:
        for rows in self._rows(form.PICTURES, form.PictureRow):
            pictures = [Picture(**asdict(row), campaign_id=self.id, name=folded(row.file_name)) for row in rows]
            for picture in pictures:
                if PurePosixPath(picture.name).suffix not in FORMATS:
                    raise Refusal(f"The archive’s {picture.file_name[:80]!r} is not named as a picture.")
                name, picture.id = form.FILES + picture.upload, self.ids.follow(picture.id)
                picture_format(name, data := self._file(name))
                yield picture.upload, data
            Picture.objects.bulk_create(pictures)

    def _attachments(self) -> Iterator[tuple[str, bytes]]:
        """These can hold anything, as they are never served."""
        for rows in self._rows(form.ATTACHMENTS, form.AttachmentRow):
            attachments = [Attachment(**asdict(row), campaign_id=self.id, name=folded(row.file_name)) for row in rows]
            for attachment in attachments:
                name, attachment.id = form.FILES + attachment.upload, self.ids.of(attachment.id)
                yield attachment.upload, self._file(name)
            Attachment.objects.bulk_create(attachments)

    def _tracks(self) -> Iterator[tuple[str, bytes]]:
        for row in (row for rows in self._rows(form.RECORDINGS, form.RecordingRow) for row in rows):
            recording = Recording(**asdict(row), campaign_id=self.id)
            name, recording.id = form.FILES + recording.upload, self.ids.follow(row.id)
            data = self._file(name)
            try:
                recording.content_type, recording.size = audio.content_type_of(data), len(data)
            except Refusal as refusal:
                raise Refusal(f"The archive’s {name} cannot be a track. {refusal}") from refusal
            recording.save(force_insert=True)
            yield recording.upload, data

    def _other_files(self) -> Iterator[tuple[str, bytes]]:
        for name in self.archive.names(form.FILES):
            if not (upload := name.removeprefix(form.FILES)).startswith(OWNED_FILES):
                picture_format(name, data := self._file(name))
                yield upload, data

    def add_files(self) -> None:
        waiting, size = {}, 0
        for name, data in chain(self._pictures(), self._attachments(), self._tracks(), self._other_files()):
            waiting[name], size = data, size + len(data)
            if len(waiting) == FILES_AT_A_TIME or size > BYTES_AT_A_TIME:
                uploads.store(self.id, waiting)
                waiting, size = {}, 0
        uploads.store(self.id, waiting)

    def add_lore(self) -> None:
        page_ids = set()
        for batch in self._batches(form.PAGES):
            read = self.run(read_pages, batch)
            page_ids |= {row.id for row, _ in read}
            add_pages(
                (Page(**asdict(row) | {"id": self.ids.follow(row.id)}, campaign_id=self.id), found)
                for row, found in read
            )
        for rows in self._rows(form.REVISIONS, form.RevisionRow):
            if any(row.page_id not in page_ids for row in rows):
                raise Refusal(f"The archive’s {form.REVISIONS} has the history of a page that is not in it.")
            revisions = [
                Revision(**asdict(row) | {"id": self.ids.of(row.id), "page_id": self.ids.of(row.page_id)})
                for row in rows
            ]
            with giving_way():
                Revision.objects.bulk_create(revisions)
                # Creating them stamped them with the present time.
                for revision, row in zip(revisions, rows, strict=True):
                    revision.replaced = row.replaced
                Revision.objects.bulk_update(revisions, ["replaced"], 50)

    def add_log(self) -> None:
        new, is_public = self.ids, False
        for batch in self._batches(form.LOG):
            entries = self.run(read_entries, batch, *self.game)
            is_public |= any(entry.public for entry in entries)
            rows = [
                (
                    *(self.id, number, new.of(each.id), each.at, each.seat, ""),
                    *(new.put_into(each.lines), new.put_into(each.changes)),
                    *(each.format, each.undoable, each.public, each.mark, new.of(each.marked)),
                )
                for number, each in enumerate(entries, batch[0])
            ]
            with giving_way():
                insert(StoredEntry, ENTRY_COLUMNS, rows)
        if not is_public:
            raise Refusal("The archive’s log lacks even the entry that opened the table.")

    def add_records(self, records: dict[str, str]) -> None:
        rows = (Record(campaign_id=self.id, key=key, data=self.ids.put_into(data)) for key, data in records.items())
        while some := list(islice(rows, BATCH_ROWS)):
            with giving_way():
                Record.objects.bulk_create(some)

    def begin(self) -> Campaign:
        """Make the campaign with no name, as if deleted long ago. It admits nobody, and `unfinished` knows it so."""
        doomed = Details(deleted=int(restorable_since().timestamp()))
        with transaction.atomic():
            system = self.archive.heading.system
            campaign = Campaign.objects.create(id=self.id, system=system, invite_code=seating.new_invite_code())
            campaign.records.create(key="details", data=json.encode(doomed).decode())
        return campaign

    def finish(self, details: Details, user: User, gm: Seat) -> None:
        data = json.encode(replace(details, name=_own_name(details.name, user), deleted=0)).decode()
        with transaction.atomic():
            Record.objects.filter(campaign=self.id, key="details").update(data=data)
            seating.sit(user, self.id, Ticket(gm.id, gm.link if gm.handed_back else 0))

    def abandon(self) -> None:
        with unfinished.undoing_quietly():
            purging.campaign(self.id)
            purging.portraits(self.portraits)


def import_campaign(
    file: IO[bytes], user: User, run: Run, progress: ReportProgress, *, any_size: bool = False
) -> Campaign:
    """The person gets the GM's seat. Every other seat waits for its new link.

    `any_size` is for the host, who is not held to the limits in `sizes`.
    """
    archive = Unpacker(file, settings.CAMPAIGN_QUOTA)
    heading = archive.heading
    if heading.system not in SYSTEMS:
        raise Refusal(f"That campaign plays {heading.system[:40]!r}, a game that this Nightlongs does not have.")
    if not any_size:
        sizes.require_modest_archive(archive)
    job = _Import(archive, run, progress)
    records = job.records()
    state = sound_state(SYSTEMS[heading.system], records, heading.gm, any_size=any_size)
    job.ids.follow(state[Recaps].night_end)
    records.pop("details", None)
    with unfinished.import_running():
        campaign = job.begin()
        try:
            job.add_portraits()
            job.add_files()
            job.add_lore()
            job.add_log()
            job.add_records(records)
            job.finish(state.details, user, state.seats[heading.gm])
        except BaseException as error:
            job.abandon()
            if isinstance(error, IntegrityError) or isinstance(error.__cause__, IntegrityError):
                raise Refusal("The archive has two things with one id, or one entry marked twice.") from error
            raise
    progress(job.total, job.total)
    return campaign
