"""Each limit lets its whole burst through, stops the next, and touches nobody else."""

import pytest
from django.test import Client

from campaigns import seating
from nightlongs.base.accounts.models import User
from nightlongs.base.web import rates
from tests.web.visitors import body_of, link_in

NEXT_DOOR = {"REMOTE_ADDR": "192.0.2.7"}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    class Clock:
        now = 1000.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(rates, "time", stopped := Clock())
    return stopped


def test_an_allowance_comes_back_steadily_and_never_passes_its_burst(clock):
    rate = rates.Rate("knocks", burst=3, seconds=10)
    assert [rate.count("ana") for _ in range(5)] == [0, 0, 0, 10, 20]
    with pytest.raises(rates.TooOften, match=r"Too many knocks\. Try again in 30 seconds\."):
        rate.spend("ana")
    clock.now += 30
    rate.spend("ana")
    clock.now += 10_000
    assert [rate.count("ana") for _ in range(4)] == [0, 0, 0, 10]


def test_a_crowd_cannot_fill_memory_and_the_latest_are_remembered(monkeypatch):
    monkeypatch.setattr(rates, "MOST_REMEMBERED", 10)
    rate = rates.Rate("knocks", burst=1, seconds=10)
    for who in range(100):
        rate.spend(who)
    assert sum(rate.wait(who) > 0 for who in range(100)) <= 10
    assert rate.wait(99)


def test_a_seat_can_keep_up_fifty_commands_a_second_while_dragging(clock):
    for _ in range(60 * 70):
        clock.now += 1 / 70
        assert rates.FRAMES.count("seat") == 0


def test_an_ipv6_subscriber_is_one_household():
    same, other = ("2001:db8::1", "2001:db8::ffff:2"), "2001:db8:0:1::1"
    assert rates.network_of(same[0]) == rates.network_of(same[1]) != rates.network_of(other)
    assert rates.network_of("::ffff:192.0.2.7") == "192.0.2.7"


def test_guessing_codes_stops_even_the_right_one_for_a_while(at, clock):
    assert {at.stranger.get(at.invite).status_code for _ in range(70)} == {200}
    assert {at.stranger.get("/j/AAAAAA").status_code for _ in range(60)} == {404}
    refused = at.stranger.get(at.invite, headers={"x-forwarded-for": "192.0.2.7"})
    assert (refused.status_code, refused["Retry-After"], "in 10 seconds" in refused.text) == (429, "10", True)
    assert at.stranger.get(at.invite, **NEXT_DOOR).status_code == at.ana.get(at.table).status_code == 200
    clock.now += 10
    assert at.stranger.get(at.invite).status_code == 200


@pytest.mark.parametrize("wrong", ["/host/x", "/gms/invite/x", "{table}seats/{seat}/link/x", "{table}tv/x/"])
def test_guessing_links(at, monkeypatch, wrong):
    monkeypatch.setattr(rates.WRONG_LINKS, "burst", 2)
    wrong, right = wrong.format(table=at.table, seat=at.seat("Ana").id), seating.seat_link(at.id, at.seat("Ana"))
    assert [Client().get(right).status_code for _ in range(3)] == [302] * 3
    assert [at.stranger.get(wrong).status_code == 429 for _ in range(3)] == [False, False, True]
    assert (Client().get(right).status_code, Client().get(right, **NEXT_DOOR).status_code) == (429, 302)


def test_a_tv_that_asks_for_what_it_cannot_see_is_not_guessing(at, monkeypatch):
    monkeypatch.setattr(rates.WRONG_LINKS, "burst", 2)
    tv = link_in(at.gm.get(f"{at.table}tv"))
    assert [at.stranger.get(f"{tv}maps/tiles/fogged/0/0/{row}").status_code for row in range(4)] == [404] * 4


def test_trying_one_password_on_many_usernames(at):
    def attempt(number, **place):
        return at.stranger.post("/sign-in", {"username": f"u{number}", "password": "letmein"}, **place).status_code

    assert [attempt(number) for number in range(101)] == [400] * 100 + [429]
    assert attempt(0, **NEXT_DOOR) == 400


def test_making_guests(at, monkeypatch):
    rates.GUESTS.forget()
    monkeypatch.setattr(rates.GUESTS, "burst", 1)
    at.join("Cy")
    people = User.objects.count()
    assert "Too many new visitors" in Client().post(at.invite, {"name": "Di"}).text
    assert User.objects.count() == people
    assert Client().post(at.invite, {"name": "Di"}, **NEXT_DOOR).status_code == 302
    links = [seating.seat_link(at.id, at.seat(name)) for name in ("Ana", "Ben", "Ben")]
    assert [Client().get(link).status_code for link in links] == [302, 302, 429]


@pytest.mark.parametrize(("rate", "address"), [(rates.UPLOADS, "/characters/portraits"), (rates.FORMS, "/account")])
def test_uploads_and_forms_are_counted_for_each_person(at, monkeypatch, rate, address):
    monkeypatch.setattr(rate, "burst", 2)
    rate.forget()
    assert [at.ana.post(address).status_code for _ in range(3)] == [400, 400, 429]
    assert at.ben.post(address).status_code == 400


@pytest.mark.parametrize("path", ["archive", "log.md", "lore/export"])
def test_large_downloads_are_sent_from_disk_and_counted(at, monkeypatch, path):
    monkeypatch.setattr(rates.EXPORTS, "burst", 1)
    assert body_of(at.gm.get(at.table + path))
    assert at.gm.get(at.table + path).status_code == 429
