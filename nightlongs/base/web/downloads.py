"""Answers that a browser saves as files."""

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
    """The header that has a browser save a file."""
    return {"Content-Disposition": content_disposition_header(True, re.sub(r'[/\\:*?"<>|]', "-", name)) or ""}


def large_download(
    request: HttpRequest, name: str, content_type: str, write: Callable[[IO[bytes]], None]
) -> StreamingHttpResponse:
    """Written whole before any of it is sent, so that a failure is told and is not a short file."""
    rates.EXPORTS.spend(request.user.pk)
    with told_of_failure():
        # The system's own temporary folder may be in memory.
        file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 - it outlives the view
        write(file)
        size = file.tell()
        file.seek(0)

    async def parts() -> AsyncIterator[bytes]:
        with file:
            while part := await asyncio.to_thread(file.read, PART):
                yield part

    # Naming an encoding keeps the compressing middleware off it.
    headers = saved_as(name) | {"Content-Length": str(size), "Content-Encoding": "identity"}
    return StreamingHttpResponse(parts(), content_type=content_type, headers=headers)
