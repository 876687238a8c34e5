"""Daphne would take a body of any size from anyone, and copy it into memory, before the application saw it.

It would also queue a whole answer, however slowly that was being read.
"""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote

from asgiref.sync import sync_to_async
from daphne.http_protocol import WebRequest
from django.conf import settings
from django.db import close_old_connections
from django.http import parse_cookie
from django.urls import Resolver404, resolve

from campaigns.seating import tickets_of
from campaigns.table.store.loading import read
from nightlongs.base.accounts.models import User
from nightlongs.base.accounts.people import user_id_for
from nightlongs.base.accounts.uploading import LARGEST_BODY, UploadRule, upload_taken_by
from nightlongs.base.web import rates
from nightlongs.server.sockets import DRAIN_SECONDS, unsent_by
from rules.words import megabytes

logger = logging.getLogger(__name__)

MOST_UPLOADS_AT_ONCE = 4
IN_MEMORY = 100_000
MOST_BYTES_AHEAD = 2**20
LINGER_SECONDS = 5
STALLED_SECONDS = 60
NO_ROOM = "The server could not store that. Its disk may be full."

_arriving: Counter[int] = Counter()


def _uploader(cookies: dict[str, str], upload: UploadRule, campaign_id: str | None) -> int | None:
    user_id = user_id_for(cookies)
    if not user_id or (campaign_id and not tickets_of(user_id, campaign_id)):
        return None
    return user_id if upload.only(User.objects.get(pk=user_id)) else None


class BoundedRequest(WebRequest):  # type: ignore[misc]
    content: IO[bytes]
    body: IO[bytes]
    """Handed to Django as the file that it is. See `nightlongs.asgi`."""

    _largest = LARGEST_BODY
    _received = 0
    _refused = False
    _vetting: asyncio.Task[None] | None = None
    _sender: int | None = None

    def gotLength(self, length: int | None) -> None:
        # In the data folder, as the system's temporary folder may be in memory.
        self.content = SpooledTemporaryFile(IN_MEMORY, dir=str(settings.DATA_DIR))  # noqa: SIM115 - Django closes it
        self._weigh(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._weigh(self._received)
        if not self._refused:
            try:
                self.content.write(data)
                self.content.flush()
            except OSError:
                self._refuse(507, NO_ROOM)

    def requestReceived(self, *request_line: bytes) -> None:
        self._stop_arriving()
        if self._refused:
            self.channel.loseConnection()
            return
        # This also keeps Twisted from parsing forms on the event loop.
        self.body, self.content = self.content, BytesIO()
        self.body.seek(0)
        super().requestReceived(*request_line)

    def connectionLost(self, reason: Any) -> None:
        self._stop_arriving()
        super().connectionLost(reason)

    async def room_to_send(self) -> None:
        """Without this wait, a download of any size would be queued in memory."""
        if unsent_by(self.transport) > MOST_BYTES_AHEAD:
            # Or a few slow readers could hold every connection in the database's pool.
            await sync_to_async(close_old_connections)()
        deadline = time.monotonic() + STALLED_SECONDS
        while self.transport.connected and unsent_by(self.transport) > MOST_BYTES_AHEAD:
            if time.monotonic() > deadline:
                self.transport.abortConnection()
            await asyncio.sleep(DRAIN_SECONDS)

    def _weigh(self, size: int) -> None:
        if size <= self._largest or self._refused:
            return
        try:
            match = resolve(unquote(self.channel._path.decode("latin-1").partition("?")[0]))
            upload = upload_taken_by(match.func) if self.channel._command == b"POST" else None
        except Resolver404:
            upload = None
        self._largest = upload.largest if upload else LARGEST_BODY
        if upload is None or size > self._largest:
            self._refuse(413, f"That is too large: the limit is {megabytes(self._largest)}.")
        else:
            self.transport.pauseProducing()
            self._vetting = asyncio.create_task(self._vet(upload, match.kwargs.get("campaign_id")))

    async def _vet(self, upload: UploadRule, campaign_id: str | None) -> None:
        cookies = parse_cookie((self.getHeader(b"cookie") or b"").decode("latin-1"))
        try:
            user_id = await read(_uploader, cookies, upload, campaign_id)
            rates.UPLOADS.check(user_id)
        except rates.TooOften as refusal:
            self._refuse(429, str(refusal))
        except Exception:
            logger.exception("Could not check who is uploading")
            self._refuse(500, "The server could not finish that.")
        else:
            if user_id is None:
                self._refuse(404, "You cannot upload here. You may have been signed out.")
            elif _arriving[user_id] >= MOST_UPLOADS_AT_ONCE:
                self._refuse(429, f"You can send {MOST_UPLOADS_AT_ONCE} large files at a time.")
            else:
                self._sender = user_id
                _arriving[user_id] += 1
        self.transport.resumeProducing()

    def _stop_arriving(self) -> None:
        if self._vetting:
            self._vetting.cancel()
        if self._sender:
            _arriving[self._sender] -= 1
            self._sender = None

    def _refuse(self, status: int, reason: str) -> None:
        """What follows is thrown away for a while, as hanging up at once could lose the answer."""
        if self._refused:
            return
        self._refused = True
        with suppress(OSError):
            self.content.close()
        head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nContent-Type: text/plain\r\nConnection: close"
        self.transport.write(f"{head}\r\nContent-Length: {len(reason)}\r\n\r\n{reason}".encode())
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)
