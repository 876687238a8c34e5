"""What an archive holds. Every later version must still read what these types once wrote."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from campaigns.features.lore.text.note import BODY_LENGTH, FRONT_LENGTH, Kind
from campaigns.table.engine.entry import EntryMark

NAME = "nightlongs-campaign"
VERSION = 2
"""Raised by any change that an older version would misread, or lose something by."""

HEADING, CHECKSUMS = "nightlongs.json", "checksums.json"
RECORDS, LOG, RECORDINGS = "records.jsonl", "log.jsonl", "music.jsonl"
PAGES, REVISIONS, PICTURES = "lore/pages.jsonl", "lore/revisions.jsonl", "lore/pictures.jsonl"
ATTACHMENTS = "lore/attachments.jsonl"
PORTRAITS, FILES = "portraits/", "files/"

ROW_FILES = {RECORDS: 1, LOG: 1, RECORDINGS: 1, PAGES: 1, REVISIONS: 1, PICTURES: 1, ATTACHMENTS: 2}
"""Each file of rows, with the first version that has it."""
LARGEST_FILE = 100 * 2**20
LONGEST_ROW = 64 * 2**20

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
SeatId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,16}\Z")]
Readers = Annotated[str, Meta(pattern=r"\A(\*|[0-9a-f ]{0,20000})\Z")]
Moment = Annotated[datetime, Meta(tz=True)]
# PostgreSQL stores no NUL in text.
_STORABLE = Meta(pattern=r"\A[^\x00]*\Z")
Words = Annotated[str, _STORABLE, Meta(max_length=255)]
Folder = Annotated[str, _STORABLE, Meta(max_length=65_535)]
Body = Annotated[str, _STORABLE, Meta(max_length=2 * BODY_LENGTH)]
Labels = Annotated[list[Words], Meta(max_length=100)]


class Version(Struct):
    """The part of the heading that no version will change."""

    format: str
    version: Annotated[int, Meta(ge=1)]


class _Row(Struct, forbid_unknown_fields=True):
    pass


class Heading(_Row):
    format: str
    version: int
    name: str
    system: str
    exported: Moment
    gm: Id
    """The seat that whoever imports it will have."""
    private: bool
    """Whether it holds what players keep from the GM."""


class RecordRow(_Row):
    key: Annotated[str, Meta(pattern=r"\A[\w/-]{1,64}\Z")]
    data: Raw


class EntryRow(_Row):
    id: Id
    at: Annotated[int, Meta(ge=0, lt=2**35)]
    seat: SeatId
    format: Annotated[int, Meta(ge=1)]
    undoable: bool
    marking: tuple[EntryMark, Id] | None
    lines: Raw
    changes: Raw


class PageRow(_Row):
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
    front: Annotated[str, _STORABLE, Meta(max_length=FRONT_LENGTH)]
    body: Body


class RevisionRow(_Row):
    id: Id
    page_id: Id
    replaced: Moment
    replaced_by: Annotated[str, _STORABLE, Meta(max_length=40)]
    was_open: bool
    changed_openly: bool
    title: Words
    body: Body


class PictureRow(_Row):
    id: Id
    folder: Folder
    file_name: Folder
    author: SeatId


class AttachmentRow(_Row):
    id: Id
    folder: Folder
    file_name: Folder


class RecordingRow(_Row):
    id: Id
    name: Annotated[str, _STORABLE, Meta(max_length=60)]
    deleted: Moment | None
