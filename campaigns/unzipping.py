"""Open a zip that someone has sent, without letting it choose how much memory that takes."""

import zipfile
import zlib
from contextlib import nullcontext
from pathlib import Path
from typing import IO

from rules.refusal import Refusal

LONGEST_LIST = 20_000_000
"""The most bytes that a zip's list of files may take. It is enough for 100,000 files."""
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
"""Every error that `zipfile` may raise for a broken or locked zip."""
# Python unpacks the other methods with no bound on memory.
SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def require_short_list(source: Path | IO[bytes], too_many: str) -> None:
    """Refuse a zip whose list of files is too long.

    ZipFile reads the whole list into memory, and has no public way to ask its size first.
    """
    with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
        end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > LONGEST_LIST:  # type: ignore[attr-defined]
        raise Refusal(too_many)
