import html
import re

from msgspec import json

from campaigns.models import StoredEntry
from campaigns.recaps import search
from campaigns.table import storage
from campaigns.table.sight import Viewer
from rules.play.lines import GMS, Line


def texts(response):
    return [html.unescape(each) for each in re.findall(r'class="text">(.*?)</span>', response.text)]


def found(evening, who="ben", /, **query):
    return texts(evening.get(who, "search/results", **query))


def further(response):
    link = re.search(r'hx-get="([^"]+)"', response.text)
    return link and html.unescape(link[1])


def test_words_are_found_in_any_order_case_and_accent(evening):
    evening.do("Ana", "say", text="To the CAFÉ d’Ørsay")
    evening.do("Ben", "say", text="which cafe?")
    assert found(evening, q="Café") == ["which cafe?", "To the CAFÉ d’Ørsay"]
    assert found(evening, q="d'orsay cafe") == ["To the CAFÉ d’Ørsay"]
    assert "Nothing matches" in evening.get("ben", "search/results", q="tea").text


def test_by_kind_and_by_who_including_their_character(evening, at):
    evening.do("Ana", "say", text="hello")
    evening.do("Ana", "check", member=at.mika, skill="attack")
    evening.do("Ben", "say", 4, text="1d6")
    assert found(evening, kind="Talk") == ["hello"]
    assert found(evening, kind="Rolls", who="Ben") == ["Ben rolls 1d6: 4"]
    assert [each.split()[0] for each in found(evening, kind="Rolls", who="Ana")] == ["Mika"]


def test_a_search_finds_only_what_the_viewer_may_see(evening, at):
    evening.tell("clue", "wolf for the GM", GMS)
    evening.do("Ana", "say", text="/w Ben wolf for Ben")
    assert found(evening, "gm", q="wolf") == ["wolf for the GM"]
    assert found(evening, "ben", q="wolf") == ["wolf for Ben"]
    assert found(evening, "sam", q="wolf") == found(evening, "gm", q="wolf", **{"as": at.seat("Ben").id}) == []


def test_going_further_back_finds_each_entry_once(evening, at, monkeypatch):
    monkeypatch.setattr(search, "MOST_FOUND", 2)
    monkeypatch.setattr(search, "MOST_SEEN", 4)
    for text in ["owl 1", "owl 2", "owl 3", *["no"] * 9, "owl 4"]:
        evening.do("Ana", "say", text=text)
    address, every = "search/results?q=owl", []
    while address:
        response = at.ben.get(at.table + address)
        address, every = further(response), every + texts(response)
    assert every == ["owl 4", "owl 3", "owl 2", "owl 1"]
    assert evening.get("ben", "search/results", before="nothing").status_code == 404


def test_a_search_reads_a_bounded_stretch_of_a_log_that_it_cannot_see(at, monkeypatch):
    monkeypatch.setattr(search, "MOST_READ", 100)
    last, lines = storage.load_state(at.id)[1], json.encode([Line("say", "owl", GMS)]).decode()
    same = {"campaign_id": at.id, "at": 0, "lines": lines, "format": 1, "undoable": False, "public": False}
    StoredEntry.objects.bulk_create(StoredEntry(number=last + n, token=f"e{n}", **same) for n in range(1, 301))
    result = search.search(at.id, Viewer.at(at.seat("Ben")), search.Query(("owl",)), last + 300)
    assert result == search.Found([], "e201")
