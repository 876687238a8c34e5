"""Make responses that a browser saves as files."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from nightlongs.base.storage.files import told_of_failure
from nightlongs.base.web import rates

PART = 2**18


def saved_as(name: str) -> dict[str, str]:
    """Return the header that makes a browser save the response under this name."""
    return {"Content-Disposition": content_disposition_header(True, re.sub(r'[/\\:*?"<>|]', "-", name)) or ""}


def large_download(
    request: HttpRequest, name: str, content_type: str, write: Callable[[IO[bytes]], None]
) -> StreamingHttpResponse:
    """Call `write` to fill a temporary file, and stream that file as a download.

    The whole file is written before any of it is sent, so a failure gives an error and not a short file.
    """
    rates.EXPORTS.spend(request.user.pk)
    with told_of_failure():
        # Use the data folder, because the system's temporary folder may be in memory.
        file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 - it outlives the view
        write(file)
        size = file.tell()
        file.seek(0)

    async def parts() -> AsyncIterator[bytes]:
        with file:
            while part := await asyncio.to_thread(file.read, PART):
                yield part

    # Naming an encoding stops the middleware from compressing the file.
    headers = saved_as(name) | {"Content-Length": str(size), "Content-Encoding": "identity"}
    return StreamingHttpResponse(parts(), content_type=content_type, headers=headers)
