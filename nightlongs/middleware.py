from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.refusal import Refusal


class PrivatePages:
    """Keeps pages out of caches, and turns a `Refusal` into its reason."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        if request.headers.get("Accept", "").startswith("text/html"):
            return render(request, "problem.jinja", {"title": "That did not work", "text": exception}, status=400)
        return HttpResponse(str(exception), content_type="text/plain; charset=utf-8", status=400)
