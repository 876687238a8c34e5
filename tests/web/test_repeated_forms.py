"""A form that is submitted twice acts once, and the second answer is the one that the browser keeps."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from tests.web.visitors import browser


def submitting(at, name):
    """Gives a function that submits one filled-in form, each time from a browser that has had no answer yet."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser().get(at.invite).text)[1]

    def submit(origin="http://testserver"):
        client, body = browser(), urlencode({"csrfmiddlewaretoken": token, "name": name})
        answer = client.post(at.invite, body, "application/x-www-form-urlencoded", headers={"origin": origin})
        return client, answer

    return submit


def test_take_a_seat_twice_seats_the_newcomer_once_and_lets_them_in(at):
    submit = submitting(at, "Cy")
    with ThreadPoolExecutor(2) as pool:
        at_once = [each.result() for each in [pool.submit(submit), pool.submit(submit)]]
    for client, answer in (*at_once, submit()):
        assert (answer.url, at.sits_as(client)) == (at.table, "Cy")
    assert [seat.name for seat in at.state.seats.values()].count("Cy") == 1


def test_the_answer_is_not_given_to_another_site_or_another_form(at):
    submit = submitting(at, "Cy")
    submit()
    for client, answer in (submit("http://elsewhere.test"), submitting(at, "Cy")()):
        assert (answer.status_code, at.sits_as(client)) == (400, None)
