"""Notes that come back to their campaign: edited, or in our own export."""

from operator import call

import pytest

from campaigns.features.lore.models import Attachment, Page, Picture, Revision
from campaigns.features.lore.vault import files
from campaigns.features.lore.vault.importing import import_vault
from tests.features.lore.wiki import picture


def stored():
    return [list(model.objects.order_by("id").values()) for model in (Page, Revision, Picture, Attachment)]


def import_folder(wiki, folder, contents):
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return import_vault(wiki.at.id, files.files_at(folder), call, lambda *_: None)


@pytest.mark.parametrize("front", ["status: dead\n", "status: alive\nage: 3\n", "status: alive\ninvented: true\n"])
def test_a_change_to_front_matter_alone_is_kept_and_players_keep_the_page(wiki, front):
    wiki.bring_in({"Duke.md": "---\nstatus: alive\n---\nTall."})
    wiki.share(Page.objects.get().id, "*")
    assert "had not changed" not in wiki.bring_in({"Duke.md": f"---\n{front}---\nTall."}).text
    assert wiki.exported() == {"Lore/Duke.md": f"---\n{front}---\nTall.\n".encode()}
    assert wiki.found("ana", "tall") == ["Duke"]


def test_front_matter_can_be_taken_away(wiki):
    wiki.bring_in({"Duke.md": "---\nstatus: alive\n---\nTall."})
    wiki.bring_in({"Duke.md": "Tall."})
    assert wiki.exported() == {"Lore/Duke.md": b"Tall.\n"}


@pytest.fixture
def awkward(wiki):
    """A campaign with each kind of page and file whose path in an export is not simply its name."""
    notes = {"Inn.md": "One.", "Inn.markdown": "Two.", "inn.md": "Three.", "Inn 2.md": "Four.", "Lore/Deep.md": "Five."}
    wiki.bring_in(notes | {"a/Map.png": picture(), "a/map.png": picture("blue"), "what?.pdf": b"%PDF"})
    wiki.write("gm", "Who？ Why?", "Both kinds of mark.", tags="two words", aliases="Smith, John", shared="on")
    wiki.edit("gm", wiki.write("gm", "Old name", "Renamed."), "", "", title="New name")
    drawing = wiki.at.ana.post(f"{wiki.root}pictures?name=ours.png", picture("tan"), content_type="image/png").text
    wiki.write("ana", "Party notes", f"We met. ![[{drawing}]]", shared="on")
    return wiki


def test_our_own_export_changes_nothing(awkward):
    before = stored()
    assert "8 of the pages had not changed" in awkward.bring_in(awkward.exported()).text
    assert stored() == before


@pytest.mark.parametrize("around", ["", "Night Train lore/"])
def test_nor_does_it_when_the_folder_above_it_is_chosen(awkward, tmp_path, around):
    before = stored()
    report = import_folder(awkward, tmp_path, {around + name: data for name, data in awkward.exported().items()})
    assert (report.unchanged, report.problems, stored()) == (8, [], before)


def test_nor_does_an_export_with_the_players_notes_beside_the_gms(awkward):
    before = stored()
    awkward.bring_in({name.replace("Players’ notes/", ""): data for name, data in awkward.exported().items()})
    assert stored() == before


def test_an_edited_export_changes_just_the_edited_pages(awkward):
    pages = Page.objects.count()
    awkward.bring_in({name: data.replace(b"Three.", b"Thrice.") for name, data in awkward.exported().items()})
    assert (Page.objects.count(), Page.objects.get(body="Thrice.").title) == (pages, "inn")
    assert Revision.objects.get(replaced_by="an import").body == "Three."


def test_an_import_never_changes_a_players_note(wiki):
    note = wiki.write("ana", "Party notes", "We met.", shared="on")
    export = wiki.exported()
    wiki.edit("ana", note, "We met.", "We parted.")
    assert "1 of the pages had not changed" in wiki.bring_in(export).text
    assert "Party notes.md: Left out. It is a player’s note" in wiki.bring_in(dict.fromkeys(export, "Mine.")).text
    assert Page.objects.get().body == "We parted."


def test_a_renamed_page_is_still_its_note(wiki):
    wiki.bring_in({"Stranger.md": "Tall."})
    wiki.edit("gm", Page.objects.get().id, "", "", title="Duke")
    wiki.bring_in({"Stranger.md": "Taller."})
    assert list(Page.objects.values_list("title", "body")) == [("Duke", "Taller.")]


def test_one_folder_of_a_vault_can_be_imported_again_alone(wiki):
    wiki.bring_in({"Places/Inn.md": "Warm.", "index.md": "All."})
    wiki.bring_in({"Places/Inn.md": "Cold."})
    assert list(Page.objects.filter(title="Inn").values_list("folder", "body")) == [("Places", "Cold.")]
