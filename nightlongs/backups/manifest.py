"""A backup's manifest lists what it holds, and a restore checks the backup against it."""

import hashlib
import zipfile
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rules.refusal import Refusal

FORMAT = 1
NAME, CHECKSUM = "backup.json", "backup.sha256"
DATABASE, UPLOADS = "database", "uploads"
LARGEST = 256 * 2**20

Source = Path | zipfile.Path
"""A backup is a folder, or a zip of one."""

_Name = Annotated[str, Meta(pattern=r"\A(database|secret-key|uploads(/[^./\\:\x00][^/\\:\x00]*)+)\Z")]


class Contents(Struct, frozen=True):
    size: int
    sha256: str


class _Versioned(Struct, frozen=True):
    format: int


class Manifest(_Versioned, frozen=True):
    version: str
    made: str
    engine: str
    migrations: list[str]
    files: dict[_Name, Contents]


def contents_of(path: Path) -> Contents:
    with path.open("rb") as file:
        return Contents(path.stat().st_size, hashlib.file_digest(file, "sha256").hexdigest())


def damaged(cause: str) -> Refusal:
    return Refusal(f"That backup is cut off or altered: {cause}. Nothing was changed.")


def as_files(manifest: Manifest) -> dict[str, bytes]:
    text = msgspec.json.format(msgspec.json.encode(manifest))
    return {NAME: text, CHECKSUM: f"{hashlib.sha256(text).hexdigest()}  {NAME}\n".encode()}


def _start_of(source: Source, name: str, size: int) -> bytes:
    if not (source / name).is_file():
        raise Refusal(
            f"That is not a whole backup: it has no {name}. Nothing was changed. "
            "For one campaign’s archive, use `nightlongs import`."
        )
    with (source / name).open("rb") as file:
        return file.read(size)


def read(source: Source) -> Manifest:
    text = _start_of(source, NAME, LARGEST)
    try:
        if (found := msgspec.json.decode(text, type=_Versioned).format) > FORMAT:
            raise Refusal(
                f"That backup is from a newer version of Nightlongs (format {found}; this one reads {FORMAT}). "
                "Nothing was changed. Upgrade to open it."
            )
        if _start_of(source, CHECKSUM, 64) != hashlib.sha256(text).hexdigest().encode():
            raise damaged(f"{NAME} does not match its checksum")
        return msgspec.json.decode(text, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise damaged(f"{NAME} cannot be read ({error})") from error
