"""Decode and check an archive's rows. This is slow and needs no database, so it can run in another process."""

from collections.abc import Callable, Collection
from io import BytesIO
from typing import Any, TypeVar

import django
import msgspec
from django.apps import apps
from msgspec import Struct, json

from campaigns.archive import format as form
from campaigns.archive.vetting import Unsound, Vet, unknown
from campaigns.old_lines import upgraded_lines
from campaigns.table.engine.changes import Change
from campaigns.table.engine.entry import FORMAT, is_public
from campaigns.table.engine.state import decoder_for
from campaigns.upgrades import upgraded_records
from rules.play.lines import Line
from rules.play.system import AnySystem
from rules.refusal import Refusal
from rules.systems import SYSTEMS

Row = TypeVar("Row")
Result = TypeVar("Result")
Batch = tuple[int, bytes]


def rows_in(name: str, batch: Batch, kind: type[Row], read: Callable[[Row], Result]) -> list[Result]:
    """Decode each line and pass it to `read`. A fault is refused with the file's name and the line's number."""
    first, text = batch
    decoder, results = json.Decoder(kind), []
    for number, line in enumerate(BytesIO(text), first):
        try:
            results.append(read(decoder.decode(line)))
        except (msgspec.DecodeError, Unsound, UnicodeError) as error:
            raise Refusal(f"Line {number} of the archive’s {name} cannot be read: {error}.") from error
        except RecursionError as error:
            raise Refusal(f"Line {number} of the archive’s {name} is nested too deeply.") from error
    return results


def _new_vet(icons: Collection[str]) -> Vet:
    if not apps.ready:
        # A worker process starts without Django, and the features that own records are Django apps.
        django.setup()
    return Vet(icons)


def _record_type(system: AnySystem, key: str) -> Any:
    try:
        return decoder_for(system, key).type
    except LookupError:
        raise unknown(f"the record {key[:64]!r}") from None


def read_records(batch: Batch, system_id: str, icons: Collection[str]) -> list[tuple[str, str]]:
    vet = _new_vet(icons)

    def read(row: form.RecordRow) -> list[tuple[str, str]]:
        return [
            (key, json.encode(vet.read(data, _record_type(SYSTEMS[system_id], key))).decode())
            for key, data in upgraded_records(row.key, json.decode(row.data)).items()
        ]

    return [record for records in rows_in(form.RECORDS, batch, form.RecordRow, read) for record in records]


class ReadEntry(Struct):
    id: str
    at: int
    seat: str
    lines: str
    changes: str
    format: int
    undoable: bool
    public: bool
    mark: str
    marked: str


def read_entries(batch: Batch, system_id: str, icons: Collection[str], version: int) -> list[ReadEntry]:
    vet = _new_vet(icons)

    def read(row: form.EntryRow) -> ReadEntry:
        if row.format > FORMAT:
            raise unknown(f"the format {row.format}")
        plain = json.decode(row.lines)
        lines: list[Line] = vet.read(upgraded_lines(plain) if version == 1 else plain, list[Line])
        changes = json.decode(row.changes, type=list[Change])
        if any(line.speaker is None and (line.throws or line.kind in ("say", "whisper")) for line in lines):
            raise Unsound("talk and rolls need a speaker")
        # Other changes are history, and are never applied.
        for change in changes if row.undoable and row.format == FORMAT else ():
            vet.change(change, _record_type(SYSTEMS[system_id], change.key[0] if change.key else ""))
        public = is_public(lines)
        written = json.encode(lines).decode(), json.encode(changes).decode()
        return ReadEntry(row.id, row.at, row.seat, *written, row.format, row.undoable, public, *row.marking or ("", ""))

    return rows_in(form.LOG, batch, form.EntryRow, read)


def picture_format(name: str, data: bytes) -> str:
    """Check that a file is a picture, and return its format.

    It is not drawn again, since that would blur it a little more with each import. It is only ever served as a picture.
    """
    from PIL import Image

    try:
        with Image.open(BytesIO(data), formats=["JPEG", "PNG", "WEBP", "GIF"]) as picture:
            return str(picture.format)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Refusal(f"The archive’s {name} is not a JPEG, PNG, WebP or GIF picture of a usable size.") from error
