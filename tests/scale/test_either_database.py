"""Where SQLite and PostgreSQL differ by nature. The suite runs on each, so these hold for both."""

import itertools
import random

import pytest

from campaigns.features.lore.install_setting import add_pages
from campaigns.features.lore.models import Page
from campaigns.features.lore.text.terms import body_terms
from campaigns.table.engine.commands.chat import Say
from characters.models import KeptCharacter
from nightlongs.base.accounts.models import User
from tests.features.lore.wiki import Wiki


@pytest.fixture
def wiki(at):
    return Wiki(at)


def stock(wiki, titles, body="Warm.", **fields):
    pages = [Page(campaign_id=wiki.at.id, title=title, body=body, readers="*", **fields) for title in titles]
    add_pages((page, body_terms(body)) for page in pages)


def test_pages_are_listed_in_the_same_order(wiki):
    titles = ["(Inn)", "10 Downs", "9 Elms", "A z", "A-b", "Ab", "Éloïse", "Zed", "_notes", "Волк"]
    stock(wiki, reversed(titles), tags=["old town"])
    expected = [*titles[:3], "_notes", *titles[3:8], "Волк"]
    assert wiki.found("ana", "warm") == wiki.found("ana", "#old") == expected


def test_of_too_many_matches_the_first_stored_are_found(wiki):
    titles = [f"Inn {number}" for number in range(190, 140, -1)]
    stock(wiki, titles)
    assert wiki.found("ana", "warm") == wiki.found("gm", "inn") == sorted(titles[:30])


def test_a_page_that_matches_in_several_secrets_takes_one_place(wiki):
    page = wiki.write("gm", "Alley", "Warm.\n\n> [!secret]\n> One.\n\nAnd.\n\n> [!secret]\n> Two.", shared="on")
    wiki.share(page, "Ana", secret=0)
    wiki.share(page, "Ana", "Ben", secret=1)
    stock(wiki, [f"Inn {number}" for number in range(100, 140)])
    assert wiki.found("ana", "warm") == ["Alley", *(f"Inn {number}" for number in range(100, 129))]


@pytest.mark.parametrize("words", ["warm & !x", "warm:*", "'warm", '"warm" OR x', "warm\\", "NEAR(warm", "warm\0"])
def test_a_search_is_words_and_never_a_query(wiki, words):
    stock(wiki, ["Inn"], "Warm, or near x.")
    assert wiki.found("ana", words) == ["Inn"]


def test_the_largest_page_and_the_longest_link_can_be_stored(wiki):
    letters = [chr(code) for code in range(0x20000, 0x20040)]
    words = itertools.islice(itertools.product(letters, repeat=3), 49_000)
    link = "".join(chr(code) for code in random.Random(1).sample(range(0x20000, 0x2A000), 290))
    wiki.write("gm", "Babel", f"Warm [[{link}]] {' '.join(map(''.join, words))}")
    assert wiki.found("gm", "babel warm") == ["Babel"]


def test_nul_in_what_people_send_is_never_a_fault(at, wiki):
    at.perform("Ana", Say("a\0b"))
    assert at.ana.get(f"{at.table}log").json()[-1]["text"].replace("\0", "") == "ab"
    answers = [
        at.stranger.get("/j/AB%00CD"),
        at.stranger.get("/host/a%00b"),
        at.stranger.post("/sign-in", {"username": "a\0b", "password": "c\0d"}, headers={"user-agent": "e\0f"}),
        wiki.get("ana", q="#a\0b"),
        wiki.post("gm", "preview", page="a\0b", body="[[c\0d]]"),
        wiki.post("gm", "new", title="a\0b", body="c\0d", tags="e\0f"),
        wiki.bring_in({"Inn.md": '---\ntags: ["a\\0b"]\n---\nc\0d'}),
    ]
    assert [each.status_code for each in answers] == [404, 400, 400, 200, 200, 204, 200]


def test_nul_can_be_kept_in_json_and_its_escape_is_only_text(db):
    kept = KeptCharacter.objects.create(owner=User.objects.guest(), data=["a\0b", "\\u0000", "\\\0"])
    kept.refresh_from_db()
    assert [each.replace("\ufffd", "\0") for each in kept.data] == ["a\0b", "\\u0000", "\\\0"]
