"""Tell the user that the disk may be full when any page fails to store something."""

import logging
from collections.abc import Callable

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from nightlongs.base.storage import disk

logger = logging.getLogger(__name__)

NO_ROOM = "The server could not store that. Its disk may be full. Ask the host to make room, then try again."


def _explanation(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("A page could not store something, so the disk may be full: %s", error)
    if request.headers.get("Accept", "").startswith("text/html"):
        return render(request, "problem.jinja", {"title": "That was not saved", "text": NO_ROOM}, status=507)
    return HttpResponse(NO_ROOM, content_type="text/plain; charset=utf-8", status=507)


class FullDiskPages:
    """Middleware that answers with status 507 and the cause when a view fails because the disk is full."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _explanation(request, exception) if disk.may_be_full(exception) else None


class Sessions(SessionMiddleware):
    """Session middleware that reports a full disk.

    Django's own saves the session after the view, and would report a full disk as a bad request.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except SessionInterrupted as error:
            if not disk.may_be_full(error):
                raise
            return _explanation(request, error)
