from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from nightlongs.base.accounts import links
from nightlongs.base.accounts.models import GmInvite, User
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


@pytest.mark.parametrize("page", ["", "build", "seats/0/link/wrong"])
def test_a_signed_out_player_is_led_from_the_tables_address_through_sign_in_and_back(at, page):
    at.ana.post("/account", {"username": "ana", "password": PASSWORD})
    at.ana.post("/sign-out")
    turned_away, sign_in = at.ana.get(at.table + page), f"/sign-in?next={at.table}"
    assert (turned_away.status_code, f'href="{sign_in}"' in turned_away.text) == (404, True)
    assert f'href="{sign_in}"' in at.ana.get(at.invite).text
    assert at.ana.post(sign_in, {"username": "ana", "password": PASSWORD}).url == at.table


@pytest.mark.parametrize("elsewhere", ["//example.org/", "https://example.org/", "/%5Cexample.org", "nonsense"])
def test_signing_in_leads_only_to_our_own_pages(at, elsewhere):
    at.ana.post("/account", {"username": "ana", "password": PASSWORD})
    assert browser().post(f"/sign-in?next={elsewhere}", {"username": "ana", "password": PASSWORD}).url == "/"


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
