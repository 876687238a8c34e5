import html
import re
from itertools import product
from random import Random

from asgiref.sync import async_to_sync
from msgspec import json

from campaigns.features.recaps import log_index, search
from campaigns.features.recaps.query import Query
from campaigns.models import StoredEntry
from campaigns.table.engine.seat import Viewer
from campaigns.table.store import loading
from campaigns.table.transport import open_tables as hall_module
from campaigns.table.transport.open_tables import OpenTables
from rules.play.lines import ALL_BUT_GMS, EVERYONE, GMS, Audience, Line, Speaker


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


def add_entries(at, entries):
    """Gives the number of the last."""
    last = loading.load_state(at.id)[1]
    same = {"campaign_id": at.id, "at": 0, "format": 1, "undoable": False, "public": False}
    StoredEntry.objects.bulk_create(
        StoredEntry(number=number, token=f"e{number}", lines=json.encode(lines).decode(), **same)
        for number, lines in enumerate(entries, last + 1)
    )
    return last + len(entries)


def index_the_log(at, last):
    for stretch in log_index.unindexed(at.id, last):
        log_index.index(at.id, stretch)


def test_a_search_reads_a_bounded_stretch_of_a_log_that_it_cannot_see(at, monkeypatch):
    monkeypatch.setattr(search, "MOST_STRETCHES", 1)
    last = add_entries(at, [[Line("say", "owl", GMS)]] * 600)
    assert search.search(at.id, Viewer.at(at.seat("Ben")), Query(("owl",)), last) == search.Found([], "e385")


def test_the_index_changes_no_result(at):
    random, ana, ben = Random(1), at.seat("Ana").id, at.seat("Ben").id
    words = ["owl", "Howling", "CAFÉ", "d’Arn", "1d20", "狼人", *(f"word{n}" for n in range(40))]
    audiences = [EVERYONE, GMS, ALL_BUT_GMS, Audience(seats=(ana, ben)), Audience(gms=True, seats=(ben,), note="Hush")]

    def line():
        kind, speaker = random.choice(["say", "clue", "attack"]), random.choice([None, Speaker("Ana"), Speaker("Mika")])
        return Line(kind, " ".join(random.sample(words, random.randrange(4))), random.choice(audiences), speaker)

    last = add_entries(at, [[line() for _ in range(random.randrange(3))] for _ in range(800)])
    viewers = [Viewer("gm", "gm"), Viewer(ana, "player"), Viewer(ben, "player"), Viewer(ben, "player", "gm")]
    texts = ["", "owl", "cafe d'arn", "d2", "狼", "word1 word2", "ana", "zebra"]
    filters = [("", ""), ("Clues", ""), ("Secrets", ""), ("", "Mika"), ("Talk", "Ana")]
    searches = [
        (viewer, Query.asked([], text, *narrowed), random.choice([last, 768, 513, 512, 300]))
        for viewer, text, narrowed in product(viewers, texts, filters)
    ]
    without = [search.search(at.id, *each) for each in searches]
    index_the_log(at, last)
    assert log_index.unindexed(at.id, last) == []
    assert [search.search(at.id, *each) for each in searches] == without
    assert sum(bool(each.entries) for each in without) > 80


def test_the_index_offers_nothing_that_only_a_secret_matches(at):
    last = add_entries(at, [[Line("say", "owl", GMS), Line("say", "lark")]] * 512)
    index_the_log(at, last)

    def offered(viewer, word):
        return len(list(log_index.candidates(at.id, viewer, Query((word,)), 256, 512)))

    ben = Viewer.at(at.seat("Ben"))
    assert [offered(ben, "owl"), offered(ben, "lark"), offered(Viewer("gm", "gm"), "owl")] == [0, 256, 256]


def test_an_open_tables_log_is_indexed_at_a_pause_in_play(at, monkeypatch):
    last, hall = add_entries(at, [[Line("say", "owl")]] * 512), OpenTables()
    async_to_sync(hall.open)(at.id)
    monkeypatch.setattr(hall_module, "PAUSE_SECONDS", 60)
    async_to_sync(hall.use_lulls)()
    assert log_index.unindexed(at.id, last) == [3, 2, 1, 0]
    monkeypatch.setattr(hall_module, "PAUSE_SECONDS", 0)
    async_to_sync(hall.use_lulls)()
    assert log_index.unindexed(at.id, last) == []
