import pytest

from campaigns import seating
from campaigns.models import Campaign
from campaigns.table.engine.commands.campaign import SetDoor
from campaigns.table.engine.commands.seats import RemoveSeat
from nightlongs.base.accounts.models import User
from tests.web.visitors import browser, link_in


def seat_page(at, name):
    return f"{at.table}seats/{at.seat(name).id}"


def follow(link):
    client = browser()
    client.get(link)
    return client


@pytest.mark.parametrize("typed", ["{0}", " {1} ", "{2}-{3}", "{2} {3}", "http://192.168.1.4:8420/j/{0}/"])
def test_a_code_works_as_people_type_it(at, typed):
    code = at.invite.removeprefix("/j/")
    text = typed.format(code, code.lower(), code[:3], code[3:])
    assert "Night Train" in browser().get("/join", {"code": text}, follow=True).text


def test_a_wrong_code_is_explained(at):
    response = at.stranger.get("/j/AAAAAA")
    assert (response.status_code, "No table has that code" in response.text) == (404, True)


def test_a_guest_stays_signed_in_for_a_year(at):
    assert at.ana.cookies["nightlongs_session"]["max-age"] >= 365 * 24 * 60 * 60


@pytest.mark.parametrize(
    ("name", "reason"), [(" aNA ", "already called"), (" ", "needed"), ("x" * 41, "40 characters")]
)
def test_a_bad_name_is_refused_and_leaves_nothing_behind(at, name, reason):
    people = User.objects.count()
    response = at.stranger.post(at.invite, {"name": name})
    assert (response.status_code, reason in response.text, User.objects.count()) == (400, True, people)


def test_joining_twice_is_one_seat(at):
    assert at.ana.post(at.invite, {"name": "Ana again"}).url == at.table
    assert len(at.state.seats) == 4


def test_a_replaced_invite_stops_working_and_seats_stay(at):
    old = at.invite
    new = link_in(at.gm.post(f"{at.table}invite"))
    assert [at.stranger.get(each).status_code for each in (old, new)] == [404, 200]
    assert at.sits_as(at.ana) == "Ana"


def test_a_closed_table_takes_no_newcomers(at):
    at.perform("GM", SetDoor(open=False))
    assert "closed to newcomers" in at.stranger.post(at.invite, {"name": "Late"}).text
    assert at.sits_as(at.stranger) is None


def test_a_personal_link_grants_the_seat_and_nothing_else(at):
    at.gm.post(f"{at.table}cast/{at.mika}/keep")
    laptop = follow(link_in(at.gm.get(seat_page(at, "GM"))))
    assert at.sits_as(laptop) == "GM"
    assert "Mika" not in laptop.get("/characters/").text
    assert [laptop.get("/gms").status_code, laptop.post("/", {"name": "Mine"}).status_code] == [404, 404]


def test_someone_else_must_confirm_and_can_switch_back(at):
    link = link_in(at.ana.get(seat_page(at, "Ana")))
    assert "Sit as Ana?" in at.gm.get(link).text
    assert at.sits_as(at.gm) == "GM"
    at.gm.post(link)
    assert at.sits_as(at.gm) == "Ana"
    assert "Sit as GM" in at.gm.get("/").text
    at.gm.post(f"{seat_page(at, 'GM')}/switch")
    assert at.sits_as(at.gm) == "GM"


@pytest.mark.parametrize("presser", [0, 1], ids=["on the phone that made the seat", "on a second phone"])
def test_replacing_my_link_signs_out_every_other_device(at, presser):
    old = link_in(at.ana.get(seat_page(at, "Ana")))
    devices = [at.ana, follow(old), follow(old)]
    new = link_in(devices[presser].post(seat_page(at, "Ana"), {"link": 1}))
    assert [each for each in [*devices, follow(old)] if at.sits_as(each)] == [devices[presser]]
    assert at.sits_as(follow(new)) == "Ana"


def test_replacing_my_link_signs_out_a_lost_phone_that_shares_my_account(at):
    ana, ben = ({"username": name, "password": "night train to nowhere"} for name in ("ana", "ben"))
    at.ana.post("/account", ana)
    at.ben.post("/account", ben)
    laptop = browser()
    laptop.post("/sign-in", ana)
    assert laptop.post(seat_page(at, "Ana"), {"link": 7}).status_code == 400
    assert at.sits_as(at.ana) == "Ana"
    laptop.post(seat_page(at, "Ana"), {"link": 1})
    assert [at.sits_as(each) for each in (at.ana, laptop, at.ben)] == [None, "Ana", "Ben"]
    at.ana.post("/sign-in", ana)
    assert at.sits_as(at.ana) == "Ana"


def test_replacing_my_link_twice_at_once_leaves_me_my_seat(at, monkeypatch):
    laptop, perform = follow(link_in(at.ana.get(seat_page(at, "Ana")))), seating.perform

    def overtaken(*arguments):
        perform(*arguments)
        perform(*arguments)

    monkeypatch.setattr(seating, "perform", overtaken)
    assert laptop.post(seat_page(at, "Ana"), {"link": 1}).status_code == 400
    assert at.sits_as(laptop) == "Ana"


def test_a_thief_who_races_the_gm_never_holds_the_new_link(at, monkeypatch):
    thief, perform, held = follow(link_in(at.ana.get(seat_page(at, "Ana")))), seating.perform, []

    def overtaken(*arguments):
        monkeypatch.undo()
        at.gm.post(seat_page(at, "Ana"), {"link": 1})
        held.append(at.sits_as(thief))
        perform(*arguments)

    monkeypatch.setattr(seating, "perform", overtaken)
    assert thief.post(seat_page(at, "Ana"), {"link": 1}).status_code == 400
    assert (held, at.sits_as(thief)) == ([None], None)


def test_the_gm_gives_a_lost_seat_back(at):
    assert "/link/" not in at.gm.get(seat_page(at, "Ana")).text
    new_phone = follow(link_in(at.gm.post(seat_page(at, "Ana"), {"link": 1})))
    assert (at.sits_as(new_phone), at.sits_as(at.ana)) == ("Ana", None)
    assert "Mika Storm" in new_phone.get(at.table).text
    assert at.gm.post(seat_page(at, "Ana"), {"link": 1}).status_code == 400


def test_removal_ends_a_seat_and_its_link(at):
    link = link_in(at.ana.get(seat_page(at, "Ana")))
    at.perform("GM", RemoveSeat(at.seat("Ana").id))
    assert (at.ana.get(at.table).status_code, browser().get(link).status_code) == (404, 404)
    assert "Night Train" not in at.ana.get("/").text


def test_a_campaign_needs_a_name_and_someone_who_may_run_games(at):
    assert "name is needed" in at.gm.post("/", {"name": " "}).text
    assert [each.post("/", {"name": "Mine"}).status_code for each in (at.ana, at.stranger)] == [404, 404]
    assert Campaign.objects.count() == 1
