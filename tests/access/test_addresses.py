"""Every address, by every method, as every kind of visitor, against `address_rules`."""

import logging
import warnings
import zipfile
from io import BytesIO, StringIO

import pytest
from django.urls import URLResolver, get_resolver, reverse

from campaigns.urls import socket_patterns
from nightlongs.base.accounts.uploading import upload_taken_by
from nightlongs.base.web import rates
from nightlongs.base.web.logs import WithoutLinks
from tests.access.address_rules import ANYONE, RULES, UPLOAD_MEGABYTES
from tests.access.wire import Visitor, people_at, seat_of
from tests.access.world import SECRET, World

# What a few addresses need before they will say more than 404.
FIELDS = {"map-foes": {"x": 1, "y": 1}, "lore-by-name": {"name": "The inn"}, "passwords": {"username": "ana"}}
ITS_OWN_THINGS = {"seat_id", "member_id", "entry_id", "page_id", "picture_id", "track_id"}


def routes(patterns, inherited=()):
    """Each address's name, parameters and view."""
    for each in patterns:
        parameters = (*inherited, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, parameters)
        else:
            yield each.name, parameters, each.callback


ROUTES = list(routes(get_resolver().url_patterns))
LINKS = [(name, parameters, secret) for name, parameters, _ in ROUTES for secret in {"key", "code"} & {*parameters}]


@pytest.fixture
def world(at, tmp_path):
    return World(at, tmp_path)


def ask(world, who, method, name, parameters, **instead):
    values = world.values | world.instead.get(name, {}) | instead
    address = reverse(name, kwargs={each: values[each] for each in parameters})
    rates.WRONG_LINKS.forget()
    return getattr(world.people[who], method.lower())(address, FIELDS.get(name, {}))


def contents(response):
    with warnings.catch_warnings(action="ignore"):
        data = b"".join(response)
    if data.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(data)) as archive:
            return b"".join(archive.read(name) for name in archive.namelist())
    return data


def test_every_address_has_a_stated_rule():
    assert sorted(str(name) for name, _, _ in ROUTES) == sorted(RULES), "State it in tests/access/address_rules.py"
    uploads = {name: upload.largest / 2**20 for name, _, view in ROUTES if (upload := upload_taken_by(view))}
    assert uploads == UPLOAD_MEGABYTES


def test_every_address_admits_exactly_whom_it_should_and_keeps_secrets(world):
    assert set(world.people) == ANYONE
    wrong = []
    for name, parameters, _ in ROUTES:
        for method in ("GET", "POST", "DELETE"):
            admits = RULES[name].get(method)
            for who in sorted(ANYONE - (admits or set())) if admits else ["gm"]:
                status = ask(world, who, method, name, parameters).status_code
                if status != (404 if admits else 405):
                    wrong.append(f"{method} {name} does not turn {who} away: {status}")
            if changed := world.changed():
                wrong.append(f"{method} {name} changes {changed} for those turned away")
                world.put_back()
            for who in sorted(admits or ()):
                response = ask(world, who, method, name, parameters)
                # An empty form may well be refused, but only to someone who has been let in.
                if response.status_code not in (200, 201, 204, 302, 400):
                    wrong.append(f"{method} {name} does not admit {who}: {response.status_code}")
                if who != "gm" and SECRET.encode() in contents(response):
                    wrong.append(f"{method} {name} tells {who} a secret")
                if method == "POST" or "key" in parameters:
                    world.put_back()
            if changed := world.changed():
                wrong.append(f"GET {name} changes {changed}")
                world.put_back()
    assert not wrong, "\n".join(wrong)


def test_another_gm_cannot_reach_our_things_through_their_own_campaign(world):
    for name, parameters, _ in ROUTES:
        if "campaign_id" in parameters and ITS_OWN_THINGS & {*parameters}:
            for method in RULES[name]:
                response = ask(world, "other_gm", method, name, parameters, campaign_id=world.elsewhere)
                assert (response.status_code in (204, 400, 404), world.changed()) == (True, set()), (method, name)


def test_a_wrong_link_admits_nobody_and_a_right_one_is_no_referrer(world):
    for name, parameters, secret in LINKS:
        for method in RULES[name]:
            for who in ("stranger", "gm", "other_gm"):
                response = ask(world, who, method, name, parameters, **{secret: "wrong"})
                assert (response.status_code in (400, 404), world.changed()) == (True, set()), (method, name, who)
        assert ask(world, "other_gm", "GET", name, parameters)["Referrer-Policy"] == "strict-origin"


@pytest.mark.parametrize(("name", "parameters", "secret"), LINKS, ids=[each[0] for each in LINKS])
def test_no_link_can_be_logged(name, parameters, secret):
    address = reverse(name, kwargs=dict.fromkeys(parameters, 1) | {secret: SECRET})
    logged = WithoutLinks().format(logging.makeLogRecord({"msg": "At %s", "args": (f"{address}?tv={SECRET}",)}))
    assert logged == f"At {address}?tv={SECRET}".replace(SECRET, "[hidden]")


def test_a_fault_at_a_link_is_logged_without_it(at, monkeypatch):
    def fail(code):
        raise RuntimeError(f"Broke at /j/{code}")

    (handler,) = (each for each in logging.getLogger().handlers if each.name == "stderr")
    monkeypatch.setattr(handler, "stream", output := StringIO())
    monkeypatch.setattr("campaigns.seating.typed_code", fail)
    at.stranger.raise_request_exception = False
    assert at.stranger.get(at.invite).status_code == 500
    assert "Internal Server Error: /j/[hidden]" in output.getvalue()
    assert at.invite[3:] not in output.getvalue()


@pytest.mark.parametrize("address", ["/", "/sign-in", "/nowhere", "/rules/nightlongs"])
def test_the_usual_headers(at, address):
    headers = at.stranger.get(address).headers
    assert set(headers["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "base-uri 'none'",
        "connect-src 'self'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        "object-src 'none'",
    }
    assert (headers["X-Content-Type-Options"], headers["X-Frame-Options"]) == ("nosniff", "DENY")
    assert headers["Referrer-Policy"] == headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_no_form_is_exempt_from_the_csrf_check():
    assert [name for name, _, view in ROUTES if getattr(view, "csrf_exempt", False)] == []


def test_the_one_socket_admits_only_its_own_seats(server, campaign):
    assert len(socket_patterns) == 1
    (gm, ana, ben), address = people_at(server, campaign), campaign["socket"]
    other_gm = Visitor(server, server.spare_campaigns[0]["gm"]["sign_in"])
    as_ana = f"{address}?as={seat_of(campaign['players'][0])}"
    assert "ack" in gm.socket(address).do("set_role", seat=seat_of(campaign["players"][1]), role="spectator")
    assert ana.socket(address) and ben.socket(address)
    assert "only a preview" in gm.socket(as_ana).do("say", text="As her")["reason"]
    for visitor in (Visitor(server), other_gm):
        assert [visitor.socket(each) for each in (address, as_ana, f"{address}?tv=wrong")] == [None] * 3
    assert ben.socket(as_ana) is None
