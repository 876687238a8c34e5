"""Make a form that is submitted twice act once.

A browser that submits again throws away the first answer, cookies and all. So the second gets a copy of that answer.
"""

import time
from collections.abc import Callable

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from nightlongs.base.web import rates

FORM_TYPE = "application/x-www-form-urlencoded"
REMEMBERED_SECONDS = 30
POLL_SECONDS = 0.05
UNDER_WAY = "under way"


def _submission_key(request: HttpRequest) -> str | None:
    """Return a cache key for this submission of a plain form, or None for any other request.

    The CSRF token is masked afresh each time that a page is drawn, so a form on a new page gets a new key.
    """
    is_plain_form = request.method == "POST" and request.content_type == FORM_TYPE
    if not is_plain_form or "HX-Request" in request.headers or "csrfmiddlewaretoken" not in request.POST:
        return None
    # With the origin in the key, another site cannot pass its own answer, and so its own sign-in, to a visitor.
    sender = (rates.household(request), request.headers.get("Origin", ""))
    submission = repr((sender, request.get_full_path(), request.body))
    return "submission/" + salted_hmac("form submission", submission, algorithm="sha256").hexdigest()


class RepeatedForms:
    """Answer a repeated submission with the first one's redirect. A form that was refused can be tried again."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        key = _submission_key(request)
        if key is None:
            return self._get_response(request)
        while not cache.add(key, UNDER_WAY, REMEMBERED_SECONDS):
            if isinstance(first_answer := cache.get(key), HttpResponse):
                return first_answer
            time.sleep(POLL_SECONDS)
        response = self._get_response(request)
        if response.status_code == 302:
            cache.set(key, response, REMEMBERED_SECONDS)
        else:
            cache.delete(key)
        return response
