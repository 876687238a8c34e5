"""A file's name can give away a secret, so it reaches no player by any route."""

import html
import re
from importlib import import_module

import pytest
from django.apps import apps

from campaigns.features.lore import file_names, indexing
from campaigns.features.lore.models import Page, Revision
from campaigns.features.lore.text.terms import body_terms
from tests.features.lore.wiki import Wiki, picture

NAME = "duke is the vampire.png"
IN_ADDRESS = NAME.replace(" ", "%20")
EMBEDS = [
    f"![[{NAME}]]",
    f"![[art/{NAME}|300]]",
    f"![[{NAME}#center|{NAME}|300x200]]",
    f"| a |\n|---|\n| ![[{NAME}\\|200]] |",
    f"> [!quote]\n> - ![[{NAME.upper()}]]",
    f"![]({IN_ADDRESS})",
    f'![{NAME}](<art/{NAME}> "{NAME}")',
    f"![duke is the vampire](./art/{IN_ADDRESS})",
    f"[![]({IN_ADDRESS})](https://example.org)",
    f"![][1]\n\n[1]: {IN_ADDRESS}",
]
OTHER_MENTIONS = [
    f"[[{NAME}|a portrait]]",
    f"[a portrait]({IN_ADDRESS})",
    "![[vampire-missing.png]] ![](vampire(1).jpg) ![[vampire theme.mp3]] ![[vampire.pdf#page=2]]",
    "[[The vampire|our host]] and [our host](The%20vampire.md)",
]


def shared_page(wiki, body):
    wiki.bring_in({"Ball.md": f"Welcome.\n\n{body}", f"art/{NAME}": picture(), "The vampire.md": "Hidden."})
    wiki.share(page := Page.objects.get(title="Ball").id, "*")
    return page


def in_editor(wiki, who, page):
    return html.unescape(
        re.search(r'<textarea[^>]*name="body"[^>]*>\n?(.*?)</textarea>', wiki.get(who, f"{page}/edit").text, re.S)[1]
    )


@pytest.mark.parametrize("body", EMBEDS + OTHER_MENTIONS)
def test_the_name_is_not_on_the_page_in_search_or_in_an_export(wiki, body):
    page = shared_page(wiki, body)
    assert wiki.found("ana", "vampire") == [] and wiki.found("ana", "welcome") == ["Ball"]
    assert "vampire" not in f"{wiki.get('ana', page).text} {wiki.exported('ana')}".lower()
    assert body.encode() in wiki.exported()["Lore/Ball.md"]


@pytest.mark.parametrize("body", EMBEDS)
def test_players_still_get_the_picture_on_the_page_and_in_their_export(wiki, body):
    assert 'alt="A picture"' in wiki.get("ana", shared_page(wiki, body)).text
    other = Wiki(wiki.at, wiki.at.gm.post("/", {"name": "Other"}).url)
    other.bring_in(wiki.exported("ana"))
    assert "<img" in other.get("gm", Page.objects.exclude(campaign=wiki.at.id).get(title="Ball").id).text


def test_a_description_is_kept(wiki):
    page = shared_page(wiki, f"![[{NAME}|A pale man|300]]")
    assert 'alt="A pale man"' in wiki.get("ana", page).text and wiki.found("ana", "pale") == ["Ball"]
    assert b"|A pale man]]" in wiki.exported("ana")["Lore/Ball.md"]


def test_a_players_export_keeps_links_that_they_can_follow_and_rolls(wiki):
    wiki.write("gm", "Duke", "Tall.", aliases="The vampire", shared="on")
    kept = "[[Duke#Past|he]] [[Nowhere]] [[#Top|up]] [[/r 2d6|Roll]] [web](https://example.org/a.png)"
    wiki.write("gm", "Ball", f"{kept} [[The vampire|our host]]", shared="on")
    assert wiki.exported("ana")["Lore/Ball.md"].decode() == f"{kept} [[Duke|our host]]\n"


def test_a_picture_that_the_gm_adds_to_a_players_note_is_nameless_in_their_editor(wiki):
    note = wiki.write("ana", "Notes", "We met him.", shared="on")
    name = wiki.at.gm.post(f"{wiki.root}pictures?name={NAME}&page={note}", picture(), content_type="image/png").text
    wiki.edit("gm", note, "We met him.", f"We met him.\n\n![[{name}]]")
    text = in_editor(wiki, "ana", note)
    assert "vampire" in name and "vampire" not in wiki.get("ana", f"{note}/edit").text
    assert "<img" in wiki.post("ana", "preview", page=note, body=text).text
    wiki.edit("ana", note, text, text.replace("]]", "|Our host]] Nice man."))
    assert Page.objects.get(id=note).body == f"We met him.\n\n![[{name}|Our host]] Nice man."


def test_text_without_files_is_never_rewritten():
    text = "[[Inn#Cellar\\|down]] [a](Inn.md 'b') ![[Inn]] [x]: Inn.md"
    text += "\n[^1]: note\n![](https://example.org/a.png) [](#top)"
    assert file_names.hide_in(text) == file_names.restore_in(text, text) == text


def test_pages_that_were_indexed_with_the_name_are_indexed_again(wiki):
    page = Page.objects.get(id=shared_page(wiki, f"![[{NAME}]]"))
    indexing.Indexed(page, body_terms(f"{page.body} {NAME}")).store(new=False)
    note = wiki.write("ana", "Notes", "One.", shared="on")
    wiki.edit("gm", note, "One.", "One.\n\n<!-- two -->")
    wiki.edit("gm", note, "One.", "Three.")
    Revision.objects.update(changed_openly=True)
    assert wiki.found("ana", "vampire") == ["Ball"]
    import_module("campaigns.features.lore.migrations.0004_reindex").reindex_all(apps, None)
    assert (wiki.found("ana", "vampire"), wiki.found("ana", "welcome")) == ([], ["Ball"])
    assert list(Revision.objects.order_by("replaced").values_list("changed_openly", flat=True)) == [False, True]
