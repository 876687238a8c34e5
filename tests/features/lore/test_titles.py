"""A title names one page, and a link leads the GM and the players to the same one."""

import pytest

from campaigns.features.lore.models import Page, Revision

TAKEN = "There is already a page called D’Arn"


@pytest.mark.parametrize("who", ["gm", "ana"])
def test_a_title_in_use_cannot_be_taken_by_a_new_page_or_a_rename(wiki, who):
    wiki.write("gm", "D’Arn", "First.", shared="on")
    other = wiki.write(who, "Other", "Second.", shared="on")
    assert TAKEN in wiki.post(who, "new", title=" d'ARN ", body="").text
    assert TAKEN in wiki.edit(who, other, "Second.", "Changed.", title="d'arn").text
    assert sorted(Page.objects.values_list("title", "body")) == [("D’Arn", "First."), ("Other", "Second.")]


def test_a_page_can_change_the_case_of_its_own_title(wiki):
    assert wiki.edit("gm", wiki.write("gm", "inn", ""), "", "", title="Inn").status_code == 204


def test_a_refusal_never_tells_of_a_page_that_is_hidden(wiki):
    for who in ("gm", "ana", "ben"):
        wiki.write(who, "Lair", "")
    assert Page.objects.count() == 3


def test_a_title_in_use_is_not_regained_from_the_past(wiki):
    renamed = wiki.write("gm", "D’Arn", "")
    wiki.edit("gm", renamed, "", "", title="Old")
    deleted = wiki.write("gm", "D’Arn", "")
    wiki.post("gm", f"{deleted}/delete")
    wiki.write("gm", "D’Arn", "")
    assert TAKEN in wiki.post("gm", f"{deleted}/undelete").text
    assert TAKEN in wiki.post("gm", f"{renamed}/history/{Revision.objects.get().id}").text


def test_a_private_note_is_not_shared_under_a_title_in_use(wiki):
    note = wiki.write("ana", "D’Arn", "")
    wiki.write("ben", "D’Arn", "", shared="on")
    assert TAKEN in wiki.post("ana", f"{note}/share", readers="*").text


@pytest.fixture
def namesakes(wiki):
    wiki.bring_in({"Town/Inn.md": "Near.", "Port/Inn.md": "Far.", "Town/Square.md": "[[Inn]]"})
    ids = dict(Page.objects.values_list("body", "id"))
    wiki.share(ids["Far."], "*")
    wiki.share(ids["[[Inn]]"], "*")
    return ids["Near."], ids["Far."], ids["[[Inn]]"]


def test_a_link_to_a_hidden_page_does_not_lead_players_to_its_namesake(wiki, namesakes):
    near, far, square = namesakes
    assert near in wiki.get("gm", square).text
    assert not any(page in wiki.get("ana", square).text for page in (near, far))
    assert square not in wiki.get("ana", far).text
    assert wiki.edit("gm", near, "Near.", "Nearer.").status_code == 204


def test_a_players_link_leads_the_gm_where_it_leads_the_players(wiki, namesakes):
    wiki.share(namesakes[0], "*")
    wiki.share(namesakes[1])
    note = wiki.write("ana", "Diary", "[[Inn]]", shared="on")
    assert all(namesakes[0] in wiki.get(who, note).text for who in ("gm", "ana", "ben"))
