"""The lore's rows in a campaign's archive. Every later version must still read what these types once wrote.

This module imports no model, because a worker process runs `read_pages` without setting up Django.
"""

from typing import Annotated, Literal

from msgspec import Meta

from campaigns.archive.format import STORABLE, Id, Moment, Row, SeatId
from campaigns.archive.reading import Batch, rows_in
from campaigns.features.lore.text.note import BODY_LENGTH, FRONT_LENGTH, Kind
from campaigns.features.lore.text.terms import BodyTerms, body_terms

PAGES, REVISIONS = "lore/pages.jsonl", "lore/revisions.jsonl"
PICTURES, ATTACHMENTS = "lore/pictures.jsonl", "lore/attachments.jsonl"

Readers = Annotated[str, Meta(pattern=r"\A(\*|[0-9a-f ]{0,20000})\Z")]
Words = Annotated[str, STORABLE, Meta(max_length=255)]
Folder = Annotated[str, STORABLE, Meta(max_length=65_535)]
Body = Annotated[str, STORABLE, Meta(max_length=2 * BODY_LENGTH)]
Labels = Annotated[list[Words], Meta(max_length=100)]


class PageRow(Row):
    id: Id
    state: Literal["live", "deleted"]
    state_since: Moment
    title: Annotated[Words, Meta(min_length=1)]
    folder: Folder
    kind: Kind
    author: SeatId
    private: bool
    readers: Readers
    began_open: bool
    invented: bool
    tags: Labels
    aliases: Labels
    former_titles: Annotated[dict[Words, Readers], Meta(max_length=100)]
    revealed: Annotated[dict[Words, Readers], Meta(max_length=10_000)]
    front: Annotated[str, STORABLE, Meta(max_length=FRONT_LENGTH)]
    body: Body


class RevisionRow(Row):
    id: Id
    page_id: Id
    replaced: Moment
    replaced_by: Annotated[str, STORABLE, Meta(max_length=40)]
    was_open: bool
    changed_openly: bool
    title: Words
    body: Body


class PictureRow(Row):
    id: Id
    folder: Folder
    file_name: Folder
    author: SeatId


class AttachmentRow(Row):
    id: Id
    folder: Folder
    file_name: Folder


def read_pages(batch: Batch) -> list[tuple[PageRow, BodyTerms]]:
    """Decode pages, and find the words and links by which each will be indexed."""
    return rows_in(PAGES, batch, PageRow, lambda row: (row, body_terms(row.body)))
