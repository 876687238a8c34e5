"""Pages that belong to the whole site."""

from asgiref.sync import async_to_sync
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.table.hall import hall
from nightlongs.accounts import passwords, people
from nightlongs.rendering.icons import sprite
from rules.refusal import Refusal


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def icons(request: HttpRequest, version: str) -> HttpResponse:
    return HttpResponse(
        sprite(), content_type="image/svg+xml", headers={"Cache-Control": "max-age=31536000, immutable"}
    )


@require_http_methods(["GET", "POST"])
def follow_reset_link(request: HttpRequest, user_id: int, key: str) -> HttpResponse:
    user, problem = passwords.user_of_link(user_id, key), ""
    if request.method == "POST":
        try:
            passwords.reset(user, request.POST.get("password", ""))
            async_to_sync(hall.close_sockets_of)(user.pk)
            people.sign_in(request, user)
            return redirect("home")
        except Refusal as refusal:
            problem = str(refusal)
    context = {"user": user, "problem": problem}
    return render(request, "accounts/new_password.jinja", context, status=400 if problem else 200)


def _problem(request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
    return render(request, "problem.jinja", {"title": title, "text": text}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "The link may have been replaced or have expired, or you have no seat here. Ask the GM for a new one."
    return _problem(request, 404, "Nothing here for you", text)


def server_fault(request: HttpRequest) -> HttpResponse:
    text = "The server could not finish that. Whoever runs it will find the cause in its output."
    return _problem(request, 500, "Something broke", text)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "That form was out of date, or this browser is refusing cookies. Go back, reload the page and try again."
    return _problem(request, 403, "Please try again", text)
