"""Ana moves her seat to a second phone by its link, adds a password there, and then signs in on the first."""

import pytest

from campaigns import seating
from characters.models import KeptCharacter, Portrait
from nightlongs.base.accounts.links import host_link
from nightlongs.base.accounts.models import User
from tests.web.test_characters import picture, upload
from tests.web.visitors import browser, link_in

ANA = {"username": "ana", "password": "night train to nowhere"}


@pytest.fixture
def second_phone(at):
    """The first phone also has a kept character, and a seat at another table."""
    at.ana.post(f"{at.table}cast/{at.mika}/keep")
    other_table = at.gm.post("/", {"name": "Harbour Lights"}).url
    at.ana.post(link_in(at.gm.get(f"{other_table}invite")), {"name": "Annie"})
    phone = browser()
    phone.get(seating.seat_link(at.id, at.seat("Ana")))
    phone.post("/account", ANA)
    return phone


def belongings(client):
    """Whether it has the other table's seat, and the kept character."""
    return "Harbour Lights" in client.get("/").text, "Mika Storm" in client.get("/characters/").text


def test_the_offer_names_what_would_be_lost_and_merging_keeps_it_all(at, second_phone):
    portrait = upload(at.ana, picture()).text
    offer = at.ana.get("/sign-in").text
    assert all(text in offer for text in ("Annie", "Harbour Lights", "1 character", "Merge them"))
    assert belongings(second_phone) == (False, False)
    assert at.ana.post("/sign-in", ANA | {"merge": "yes"}).url == "/"
    assert [belongings(at.ana), belongings(second_phone)] == [(True, True)] * 2
    assert (at.sits_as(at.ana), Portrait.objects.get(id=portrait).owner.username) == ("Ana", "ana")
    assert not User.objects.filter(name="Ana").exists()


def test_a_borrowed_phones_things_can_be_left_behind(at, second_phone):
    at.ana.post("/sign-in", ANA | {"merge": "no"})
    assert (belongings(at.ana), at.sits_as(at.ana)) == ((False, False), "Ana")


@pytest.mark.parametrize("form", [ANA, ANA | {"merge": "yes", "password": "a guess"}], ids=["no answer", "a guess"])
def test_nothing_moves_and_nothing_is_lost_without_an_answer_and_the_password(at, second_phone, form):
    response = at.ana.post("/sign-in", form)
    assert (response.status_code, "Merge them" in response.text) == (400, True)
    assert [belongings(at.ana), belongings(second_phone)] == [(True, True), (False, False)]


def test_a_link_still_grants_only_its_seat_and_only_until_it_is_replaced(at, second_phone):
    at.ana.post("/sign-in", ANA | {"merge": "yes"})
    ben, thief = at.seat("Ben"), browser()
    thief.get(seating.seat_link(at.id, at.seat("Ana")))
    assert (at.sits_as(thief), belongings(thief)) == ("Ana", (False, False))
    tablet = browser()
    tablet.get(seating.seat_link(at.id, ben))
    tablet.post("/sign-in", ANA | {"merge": "yes"})
    assert at.sits_as(tablet) == "Ben"
    at.ben.post(f"{at.table}seats/{ben.id}", {"link": 1})
    assert at.sits_as(tablet) == "Ana"


def test_both_phones_copies_of_one_character_survive(at, second_phone):
    second_phone.post(f"{at.table}cast/{at.mika}/keep")
    at.ana.post("/sign-in", ANA | {"merge": "yes"})
    at.ana.post(f"{at.table}cast/{at.mika}/keep")
    assert KeptCharacter.objects.filter(owner__username="ana").count() == 2


def test_an_account_that_can_be_signed_in_to_is_never_merged_away(at, second_phone):
    at.ben.post("/account", ANA | {"username": "ben"})
    for client in (at.gm, at.ben):
        assert "Merge them" not in client.get("/sign-in").text
        client.post("/sign-in", ANA | {"merge": "yes"})
        assert (at.sits_as(client), client.get("/gms").status_code) == ("Ana", 404)
    assert User.objects.filter(username="ben").exists() and User.objects.host().sittings.count() == 2


@pytest.mark.parametrize("way", ["the host’s link", "a reset link"])
def test_the_other_ways_to_sign_in_make_the_same_offer(at, second_phone, way):
    link = host_link() if "host" in way else link_in(at.gm.post("/passwords", {"username": "ana"}))
    assert "Merge them" in at.ana.get(link).text
    at.ana.post(link, {"password": "nine golden buses", "merge": "yes"})
    assert belongings(at.ana) == (True, True)
