"""The files of an archive and the core's rows. Every later version must still read what these types once wrote."""

from datetime import datetime
from typing import Annotated, NamedTuple

from msgspec import Meta, Raw, Struct

from campaigns.table.engine.entry import EntryMark
from campaigns.table.installed import declared

NAME = "nightlongs-campaign"
VERSION = 2
"""Raise this for any change that would make an older version misread an archive or lose part of it."""

HEADING, CHECKSUMS = "nightlongs.json", "checksums.json"
RECORDS, LOG = "records.jsonl", "log.jsonl"
PORTRAITS, FILES = "portraits/", "files/"

LARGEST_FILE = 100 * 2**20
LONGEST_ROW = 64 * 2**20

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
SeatId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,16}\Z")]
Moment = Annotated[datetime, Meta(tz=True)]
# PostgreSQL stores no NUL in text.
STORABLE = Meta(pattern=r"\A[^\x00]*\Z")


class RowFile(NamedTuple):
    """A file in the archive that has one JSON row on each line."""

    name: str
    since: int
    """The first version of the format that has it."""
    counts_as: str
    """The limit that its rows count towards: a key of `sizes.MOST`, or of its feature's `Archiving.limits`."""


def row_files() -> list[RowFile]:
    """List the core's files of rows, and then every feature's."""
    own = [RowFile(RECORDS, since=1, counts_as="records"), RowFile(LOG, since=1, counts_as="log entries")]
    return own + [file for feature in declared("archiving") for file in feature.row_files]


class Version(Struct):
    """The part of the heading that no version will change."""

    format: str
    version: Annotated[int, Meta(ge=1)]


class Row(Struct, forbid_unknown_fields=True):
    """The base of every row. An unknown field is refused, since importing it would silently lose something."""


class Heading(Row):
    format: str
    version: int
    name: str
    system: str
    exported: Moment
    gm: Id
    """The seat that whoever imports it will have."""
    private: bool
    """Whether it holds what players keep from the GM."""


class RecordRow(Row):
    key: Annotated[str, Meta(pattern=r"\A[\w/-]{1,64}\Z")]
    data: Raw


class EntryRow(Row):
    id: Id
    at: Annotated[int, Meta(ge=0, lt=2**35)]
    seat: SeatId
    format: Annotated[int, Meta(ge=1)]
    undoable: bool
    marking: tuple[EntryMark, Id] | None
    lines: Raw
    changes: Raw
