from datetime import timedelta

from django.test import Client
from django.utils import timezone

from nightlongs.accounts import links
from nightlongs.accounts.models import GmInvite, User
from tests.web.visitors import browser, link_in

PASSWORD = "night train to nowhere"


def signed_in_as(username, password):
    client = browser()
    return client, client.post("/sign-in", {"username": username, "password": password})


def test_a_guest_adds_a_password_and_finds_their_seat_elsewhere(at):
    at.ana.post("/account", {"username": "Ana ", "password": PASSWORD})
    assert at.sits_as(at.ana) == at.sits_as(signed_in_as(" ANA", PASSWORD)[0]) == "Ana"
    assert "is taken" in at.ben.post("/account", {"username": "ana", "password": PASSWORD}).text
    assert "too short" in at.ben.post("/account", {"username": "ben", "password": "x1"}).text
    assert "current password" in at.ana.post("/account", {"username": "ana", "password": "something else"}).text
    assert at.sits_as(at.ben) == "Ben"


def test_guessing_locks_one_username_not_the_household(at):
    for name in ("ana", "ben"):
        getattr(at, name).post("/account", {"username": name, "password": PASSWORD})
    for _ in range(10):
        signed_in_as("Ana", "guess")
    assert [signed_in_as(name, PASSWORD)[1].status_code for name in ("ana", "ben")] == [429, 302]


def test_nobody_signs_in_as_a_guest(at):
    assert signed_in_as("", "")[1].status_code == 400


def test_signing_out_ends_the_seat_on_that_browser(at):
    at.ana.post("/sign-out")
    assert at.sits_as(at.ana) is None


def test_the_host_link_expires_and_cannot_be_forged(at, monkeypatch):
    link = links.host_link()
    assert link != links.host_link()
    assert at.stranger.get(f"{link}x").status_code == 400
    assert "Sign in as the host?" in at.ana.get(link).text
    monkeypatch.setattr(links, "HOST_LINK_MINUTES", -1)
    assert "expired" in at.stranger.get(link).text
    assert [each.get("/gms").status_code for each in (at.stranger, at.ana)] == [404, 404]


def test_a_gm_invite_works_once_until_the_host_takes_it_back(at):
    link = link_in(at.gm.post("/gms"))
    at.ana.post(link, {"name": "Ana"})
    assert at.ana.post("/", {"name": "Ana’s game"}).status_code == 302
    assert [at.ben.post(link, {"name": "Ben"}).status_code, at.ana.post("/gms").status_code] == [404, 404]
    at.gm.post(f"/gms/{User.objects.get(name='Ana').pk}/dismiss")
    assert at.ana.post("/", {"name": "Another"}).status_code == 404


def test_a_gm_invite_expires(at):
    link = link_in(at.gm.post("/gms"))
    GmInvite.objects.update(made=timezone.now() - timedelta(days=8))
    assert at.ana.get(link).status_code == 404


def test_a_form_from_another_site_is_refused(at):
    assert Client(enforce_csrf_checks=True).post(at.invite, {"name": "Eve"}).status_code == 403
