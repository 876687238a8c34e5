"""Put the GM's tracks into a campaign's archive, and restore them from one."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from campaigns.archive.format import FILES, STORABLE, Id, Moment, Row, RowFile
from campaigns.archive.hooks import Archiving, Export, Import, rows_from
from campaigns.features.music import audio
from campaigns.features.music.models import Recording
from rules.refusal import Refusal

RECORDINGS = "music.jsonl"


class RecordingRow(Row):
    id: Id
    name: Annotated[str, STORABLE, Meta(max_length=60)]
    deleted: Moment | None


def export(job: Export) -> None:
    rows = list(rows_from(RecordingRow, Recording.objects.filter(campaign=job.campaign_id)))
    job.add_rows(RECORDINGS, rows)
    job.add_uploads(Recording(id=row.id).upload for row in rows)


def _restore_recordings(job: Import) -> Iterator[tuple[str, bytes]]:
    for row in (row for rows in job.rows(RECORDINGS, RecordingRow) for row in rows):
        recording = Recording(**asdict(row), campaign_id=job.campaign_id)
        name, recording.id = FILES + recording.upload, job.ids.follow(row.id)
        data = job.read(name)
        try:
            recording.content_type, recording.size = audio.content_type_of(data), len(data)
        except Refusal as refusal:
            raise Refusal(f"The archive’s {name} cannot be a track. {refusal}") from refusal
        recording.save(force_insert=True)
        yield recording.upload, data


def restore(job: Import) -> None:
    job.store_uploads(_restore_recordings(job))


ARCHIVING = Archiving(row_files=(RowFile(RECORDINGS, since=1, counts_as="files"),), export=export, restore=restore)
