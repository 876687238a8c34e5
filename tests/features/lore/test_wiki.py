import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.features.lore.models import Page, Revision
from campaigns.models import StoredEntry


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("elo", "Éloïse"),
        ("ÉLOÏSE", "Éloïse"),
        ("d'arn", "D’Arn"),
        ("arn", "D’Arn"),
        ("aesa", "Æsa"),
        ("вол", "Волк"),
        ("京", "東京"),
    ],
)
def test_search_ignores_case_accents_and_apostrophes(wiki, words, title):
    for name in ("Æsa", "Éloïse", "Волк", "D’Arn", "東京"):
        wiki.write("gm", name, "Someone.", shared="on")
    assert wiki.found("ana", words) == [title]


def test_titles_come_first_and_tags_and_kinds_narrow(wiki):
    wiki.write("gm", "Alley", "Behind the well.", tags="Old Town, damp", kind="place")
    wiki.write("gm", "Well", "Deep.")
    assert (wiki.found("gm", "well"), wiki.found("gm", "#old town")) == (["Well", "Alley"], ["Alley"])
    assert "Well" not in wiki.get("gm", kind="place").text


def test_a_rename_keeps_links_and_backlinks(wiki):
    inn = wiki.write("gm", "Inn", "Warm.", shared="on")
    sources = [wiki.write(who, f"By {who}", "See [[inn]].", shared="on") for who in ("gm", "ana")]
    wiki.edit("gm", inn, "Warm.", "Warm.", title="The Gilded Eel")
    assert all(f"#lore/{inn}" in wiki.get("ben", source).text for source in sources)
    assert all(source in wiki.get("ben", inn).text for source in sources)


def test_a_players_page_cannot_take_over_the_gms_links(wiki):
    wiki.write("ana", "Inn", "Fake.", shared="on")
    inn, town = wiki.write("gm", "Inn", "Real.", shared="on"), wiki.write("gm", "Town", "[[Inn]]", shared="on")
    assert f"#lore/{inn}" in wiki.get("ben", town).text


def test_a_page_that_embeds_itself_or_a_section_is_drawn(wiki):
    wiki.write("gm", "Inn", "# Bar\nAle.\n# Cellar\nDamp.\n## Rats\nMany.\n# Attic\nDust.")
    page = wiki.get("gm", wiki.write("gm", "Loop", "![[Loop]] ![[Inn#Cellar]]")).text
    assert [word in page for word in ("Ale", "Damp", "Many", "Dust")] == [False, True, True, False]


def test_restoring_a_version_keeps_the_one_it_replaces(wiki):
    page = wiki.write("gm", "Inn", "first")
    wiki.edit("gm", page, "first", "second")
    wiki.post("gm", f"{page}/history/{Revision.objects.get().id}")
    assert (Page.objects.get().body, {each.body for each in Revision.objects.all()}) == ("first", {"first", "second"})


def test_a_deleted_page_is_out_of_sight_until_it_is_brought_back(wiki):
    page = wiki.write("gm", "Inn", "Warm.", shared="on")
    wiki.post("gm", f"{page}/delete")
    assert (wiki.found("gm", "warm"), "Inn" in wiki.get("ana", kind="deleted").text) == ([], False)
    wiki.post("gm", f"{page}/undelete")
    assert wiki.found("ana", "warm") == ["Inn"]


def test_players_hear_nothing_of_a_change_that_they_cannot_see(wiki):
    page = wiki.write("gm", "Inn", "Warm.", shared="on")
    wiki.edit("gm", page, "Warm.", "Warm.\n\n> [!secret] Rats")
    assert wiki.at.seat("Ana").id not in StoredEntry.objects.latest("number").lines


@pytest.mark.parametrize(
    ("title", "body", "reason"),
    [(" ", "", "needed"), ("a/b", "", "cannot have /"), ("a", "x" * 200_001, "200,000")],
    ids=range(3),
)
def test_a_bad_page_is_refused_with_the_cause(wiki, title, body, reason):
    assert reason in wiki.post("gm", "new", title=title, body=body).text


def test_a_pages_queries_do_not_grow_with_its_links(wiki):
    def queries(count):
        names = [f"P{count}x{number}" for number in range(count)]
        wiki.bring_in({f"{name}.md": f"[[Hub{count}]]" for name in names})
        hub = wiki.write("gm", f"Hub{count}", " ".join(f"[[{name}]]" for name in names))
        with CaptureQueriesContext(connection) as captured:
            assert wiki.get("gm", hub).text.count('href="#lore/') > 2 * count
        return len(captured)

    assert queries(2) == queries(25)
