"""The files of a vault, from a folder, a zip, or a browser's bundle of a folder."""

import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Annotated

import msgspec

from campaigns.unzipping import DAMAGE, SAFE_METHODS, require_short_list
from rules.refusal import Refusal
from rules.words import megabytes

NOTE_SUFFIXES = (".md", ".markdown")
MOST_FILES = 20_000
TOO_MANY_FILES = f"A vault can have {MOST_FILES:,} files at most."
LARGEST_UNPACKED = 500 * 2**20


class File(msgspec.Struct, frozen=True):
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


def _checked(files: Iterable[tuple[str, int, Callable[[], bytes]]], *, in_one_folder: bool) -> list[File]:
    kept: list[File] = []
    for name, size, read in files:
        path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or (path.parts and path.parts[0][1:] == ":"):
            raise Refusal(f"{name[:80]!r} points outside the vault, so nothing was imported.")
        # Obsidian's own settings and bin, and what a Mac adds to a zip.
        if path.parts and not any(part.startswith((".", "__MACOSX")) for part in path.parts):
            kept.append(File(path, size, read))
        if len(kept) > MOST_FILES:
            raise Refusal(TOO_MANY_FILES)
    if sum(file.size for file in kept) > LARGEST_UNPACKED:
        raise Refusal(f"A vault can be {megabytes(LARGEST_UNPACKED)} at most once it is unpacked.")
    if in_one_folder and len({file.path.parts[0] for file in kept}) == 1 and all(file.path.parts[1:] for file in kept):
        kept = [File(PurePosixPath(*file.path.parts[1:]), file.size, file.read) for file in kept]
    return sorted(kept, key=lambda file: file.path)


def _folder_files(folder: Path) -> list[File]:
    """Symbolic links are not followed, since one could lead anywhere on this machine."""
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return _checked(
        ((path.relative_to(folder).as_posix(), path.stat().st_size, path.read_bytes) for path in paths),
        in_one_folder=False,
    )


def zip_files(source: Path | BytesIO) -> list[File]:
    def read(member: zipfile.ZipInfo) -> bytes:
        if member.compress_type not in SAFE_METHODS:
            raise Refusal("It is packed by a method other than Deflate. Zip it again, or import the folder itself.")
        try:
            with archive.open(member) as file:
                return file.read(member.file_size + 1)
        except DAMAGE as error:
            raise Refusal("It is damaged or locked in the zip.") from error

    try:
        require_short_list(source, TOO_MANY_FILES)
        archive = zipfile.ZipFile(source, metadata_encoding="utf-8")
    except UnicodeDecodeError as error:
        raise Refusal("The file names in that zip are not UTF-8. Import the folder itself instead.") from error
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Refusal("That is not a whole zip file.") from error
    named = (each for each in archive.infolist() if each.filename)
    members = (each for each in named if not each.is_dir() and not stat.S_ISLNK(each.external_attr >> 16))
    return _checked(((each.filename, each.file_size, partial(read, each)) for each in members), in_one_folder=True)


def bundle_files(bundle: bytes) -> list[File]:
    """A line of JSON that lists each file's path and size, and then the files end to end."""
    start = bundle.find(b"\n") + 1
    try:
        listed = msgspec.json.decode(bundle[:start], type=list[tuple[str, Annotated[int, msgspec.Meta(ge=0)]]])
    except msgspec.DecodeError as error:
        raise Refusal("That folder did not arrive whole.") from error
    files = []
    data = memoryview(bundle)
    for name, size in listed:
        files.append((name, size, data[start : start + size].tobytes))
        start += size
    if start != len(bundle):
        raise Refusal("That folder did not arrive whole.")
    return _checked(files, in_one_folder=True)


def files_at(path: Path) -> list[File]:
    """A folder, a zip, or one note."""
    if path.is_dir():
        return _folder_files(path)
    if path.suffix.lower() in NOTE_SUFFIXES:
        return [File(PurePosixPath(path.name), path.stat().st_size, path.read_bytes)]
    return zip_files(path)
