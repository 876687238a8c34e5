"""Deleting an account, and replacing a forgotten password."""

from datetime import datetime, timedelta

from django.contrib.auth.tokens import default_token_generator

from campaigns import seating
from campaigns.features.lore.models import Page
from campaigns.table.engine.commands.seats import SetRole
from characters.models import KeptCharacter
from nightlongs.base.accounts.models import User
from tests.features.lore.wiki import Wiki, picture
from tests.web.visitors import browser, link_in

OLD, NEW = "seven silver trains", "nine golden buses"


def signs_in(password):
    return browser().post("/sign-in", {"username": "ana", "password": password}).status_code == 302


def with_password(at):
    at.ana.post("/account", {"username": "Ana", "password": OLD})
    return link_in(at.gm.post("/passwords", {"username": "ana"}))


def test_a_guest_leaves_their_character_and_takes_what_was_private(at, after, on_disk):
    wiki = Wiki(at)
    wiki.write("ana", "Diary", "Mine.")
    wiki.write("ana", "Clues", "Ours.", shared="")
    at.ana.post(f"{at.table}cast/{at.mika}/keep")
    at.ana.post("/characters/portraits", picture(), content_type="image/png")
    told = at.ana.get("/account/delete").text
    assert ("Ana leaves the table" in told, "of 1 character is deleted" in told) == (True, True)
    assert "Your account is deleted" in at.ana.post("/account/delete").text
    assert ([seat.name for seat in at.state.seats.values()], at.member("Mika Storm").seat) == (
        ["GM", "Ben", "Sam"],
        None,
    )
    assert [page.title for page in Page.objects.all()] == ["Clues"]
    assert (User.objects.filter(name="Ana").count(), KeptCharacter.with_deleted.count()) == (0, 0)
    assert [each.post("/account/delete").status_code for each in (at.ana, at.stranger)] == [404, 404]
    after(2)
    assert on_disk() == []


def test_it_takes_the_password_and_signs_out_every_device(at):
    with_password(at)
    phone = browser()
    phone.post("/sign-in", {"username": "ana", "password": OLD})
    assert ("not right" in at.ana.post("/account/delete", {"old": NEW}).text, at.sits_as(phone)) == (True, "Ana")
    at.ana.post("/account/delete", {"old": OLD})
    assert (phone.get("/account").status_code, signs_in(OLD)) == (404, False)


def test_a_seat_that_another_device_holds_stays(at):
    Wiki(at).write("ana", "Diary", "Mine.")
    borrowed = browser()
    borrowed.get(seating.seat_link(at.id, at.seat("Ana")))
    assert "seat stays" in borrowed.get("/account/delete").text
    borrowed.post("/account/delete")
    assert (at.sits_as(at.ana), Page.objects.count()) == ("Ana", 1)


def test_a_campaign_outlives_one_gm_and_not_the_last_but_the_host_can_save_it(at):
    at.perform("GM", SetRole(at.seat("Ben").id, "gm"))
    at.gm.post("/account/delete")
    assert at.sits_as(at.ben) == "Ben"
    assert "it is deleted for everyone" in at.ben.get("/account/delete").text
    at.ben.post("/account/delete")
    assert (at.sits_as(at.ana), at.ana.post(f"{at.table}restore").status_code) == (None, 404)
    host = browser()
    host.force_login(User.objects.host(), "django.contrib.auth.backends.ModelBackend")
    host.post(f"{at.table}restore")
    assert (at.sits_as(host), at.sits_as(at.ana)) == ("Ben", "Ana")


def test_the_host_is_not_offered_a_campaign_that_its_own_gm_can_restore(at):
    at.perform("GM", SetRole(at.seat("Ben").id, "gm"))
    at.gm.post("/account/delete")
    at.ben.post(f"{at.table}delete")
    host = browser()
    host.force_login(User.objects.host(), "django.contrib.auth.backends.ModelBackend")
    assert host.post(f"{at.table}restore").status_code == 404


def test_a_reset_link_works_once_ends_a_lockout_and_signs_out_the_rest(at):
    link, phone = with_password(at), browser()
    assert (phone.get(link).status_code, at.sits_as(phone), at.sits_as(at.ana)) == (200, None, "Ana")
    assert not any(signs_in(password) for password in ["wrong"] * 10 + [OLD])
    assert "too short" in phone.post(link, {"password": "abc"}).text
    assert phone.post(link, {"password": NEW}).url == "/"
    assert (at.sits_as(phone), at.sits_as(at.ana), signs_in(OLD), signs_in(NEW)) == ("Ana", None, False, True)
    assert "has been used" in browser().post(link, {"password": OLD}).text


def test_a_reset_link_is_for_one_person_and_one_day(at, monkeypatch):
    link = with_password(at)
    key = link.rpartition("/")[0]
    for wrong in (link.replace("-", "-0"), f"{key}/{User.objects.host().pk}", f"{key}/{10**30}"):
        assert browser().post(wrong, {"password": NEW}).status_code == 400
    monkeypatch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(hours=25))
    assert "has expired" in browser().post(link, {"password": NEW}).text


def test_only_the_host_makes_reset_links(at):
    with_password(at)
    User.objects.filter(name="Ben").update(runs_games=True)
    for client in (at.ben, at.ana, at.stranger):
        assert {client.get("/passwords").status_code, client.post("/passwords", {"username": "ana"}).status_code} == {
            404
        }
