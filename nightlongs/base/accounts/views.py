"""The views for signing out, adding a password, and choosing who may run games."""

from datetime import timedelta
from typing import Any

from django.contrib.auth import logout, update_session_auth_hash
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from nightlongs.base.accounts import passwords, people
from nightlongs.base.accounts.addresses import shareable
from nightlongs.base.accounts.forms import AccountForm, GmInviteForm, ResetLinkForm
from nightlongs.base.accounts.models import GmInvite, User
from nightlongs.base.web.forms import cleaned
from rules.refusal import Refusal
from rules.words import checked_name

GM_INVITE_DAYS = 7


def _page(request: HttpRequest, template: str, problem: str = "", status: int = 400, **context: Any) -> HttpResponse:
    return render(
        request, f"accounts/{template}.jinja", {"problem": problem, **context}, status=status if problem else 200
    )


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("home")


def locked_out(request: HttpRequest, *details: object) -> HttpResponse:
    """Answer a sign-in that django-axes has blocked after too many wrong passwords."""
    return _page(request, "sign_in", "Too many wrong passwords for that username. Try again in ten minutes.", 429)


def _set_password(request: HttpRequest, user: User) -> None:
    people.confirm_password(request, user)
    fields = cleaned(AccountForm(request.POST))
    username = checked_name(fields["username"], "A username")
    password = passwords.checked(fields["password"])
    try:
        changed = User.objects.get(pk=user.pk)
        changed.username = username
        changed.set_password(password)
        changed.save()
    except IntegrityError as error:
        raise Refusal(f"The username {username} is taken. If it is yours, sign in instead.") from error
    user.refresh_from_db()
    update_session_auth_hash(request, user)


@require_http_methods(["GET", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    user, problem = people.required_user(request), ""
    if request.method == "POST":
        try:
            _set_password(request, user)
            return redirect(f"{reverse('account')}?saved")
        except Refusal as refusal:
            problem = str(refusal)
    return _page(request, "account", problem, user=user)


def _require_host(request: HttpRequest) -> None:
    if not people.required_user(request).is_host:
        raise Http404


@require_http_methods(["GET", "POST"])
def gms(request: HttpRequest) -> HttpResponse:
    """Show the host who may run games. A POST makes an invite for another GM."""
    _require_host(request)
    link = None
    if request.method == "POST":
        link = shareable(request, reverse("gm-invite", args=[GmInvite.objects.create().key]))
    others = User.objects.filter(runs_games=True, is_host=False)
    return _page(request, "gms", link=link, gms=others, days=GM_INVITE_DAYS)


@require_http_methods(["GET", "POST"])
def reset_links(request: HttpRequest) -> HttpResponse:
    """Show the host the accounts. A POST makes a link with which one of them can choose a new password."""
    _require_host(request)
    others = User.objects.filter(is_host=False).exclude(username=None).order_by("username")
    chosen, link = None, None
    if request.method == "POST":
        chosen = get_object_or_404(others, username=cleaned(ResetLinkForm(request.POST))["username"])
        link = shareable(request, passwords.reset_link(chosen))
    return _page(request, "reset_links", others=others, chosen=chosen, link=link)


@require_POST
def dismiss_gm(request: HttpRequest, user_id: int) -> HttpResponse:
    _require_host(request)
    User.objects.filter(pk=user_id, is_host=False).update(runs_games=False)
    return redirect("gms")


@require_http_methods(["GET", "POST"])
def accept_gm_invite(request: HttpRequest, key: str) -> HttpResponse:
    invite = get_object_or_404(GmInvite, key=key, made__gt=timezone.now() - timedelta(days=GM_INVITE_DAYS))
    user, problem = people.signed_in(request), ""
    if user and user.runs_games:
        return redirect("home")
    typed_name = user.name if user else ""
    if request.method == "POST":
        typed_name = cleaned(GmInviteForm(request.POST))["name"]
        try:
            name = checked_name(typed_name)
            with people.someone(request) as user:
                if not invite.delete()[0]:
                    raise Refusal("Someone has just used this invite.")
                User.objects.filter(pk=user.pk).update(name=name, runs_games=True)
            return redirect("home")
        except Refusal as refusal:
            problem = str(refusal)
    return _page(request, "gm_invite", problem, name=typed_name)
