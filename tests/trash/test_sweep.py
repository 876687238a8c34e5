"""Files that nothing refers to, and what a killed server leaves."""

import os

import msgspec
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image

from campaigns import uploads
from campaigns.features.lore.models import Attachment, Page, Picture
from campaigns.features.lore.vault.staging import Staged
from campaigns.features.maps.commands.scenes import RemoveMap
from campaigns.features.maps.importing import import_map
from campaigns.features.music.commands import RemoveTrack
from campaigns.features.music.state import Music
from campaigns.models import StoredEntry
from campaigns.table.engine.commands.campaign import WriteCampaignNotes
from campaigns.table.engine.commands.undo import Undo
from characters.models import KeptCharacter, Portrait
from rules.play.commands.characters import AddCharacter
from rules.play.commands.foes import RemoveMember
from tests.features.lore.wiki import Wiki, picture
from tests.rules.nightlongs.sheets import sheet
from tests.trash.test_uploads import rows, send


def maps_in(on_disk):
    return sorted({path.split("/")[3] for path in on_disk()})


@pytest.fixture
def three_maps(at, on_disk):
    uploads.store(at.id, {f"maps/{name}/{tile}": b"x" for name in ("inuse", "removed", "never") for tile in "ab"})
    at.perform("GM", WriteCampaignNotes("inuse removed"))
    at.perform("GM", WriteCampaignNotes("inuse"))


def test_a_maps_files_stay_while_a_record_or_a_recent_entry_mentions_it(three_maps, after, on_disk):
    for days, left in ((0.5, ["inuse", "never", "removed"]), (29, ["inuse", "removed"]), (31, ["inuse"])):
        after(days)
        assert maps_in(on_disk) == left


def test_a_deleted_map_comes_back_by_undo_with_its_tiles(at, after, on_disk, tmp_path):
    Image.new("RGB", (1200, 800), "green").save(source := tmp_path / "field.png")
    made = import_map(at.id, source, source.name, lambda command: at.perform("GM", command), lambda share: None)
    tiles = on_disk()
    at.perform("GM", RemoveMap(map=made.map))
    after(29)
    at.perform("GM", Undo(StoredEntry.objects.latest("number").token))
    after(90)
    assert (on_disk(), bool(tiles), list(at.state.game.boards)) == (tiles, True, [made.map])
    at.perform("GM", RemoveMap(map=made.map))
    after(121)
    assert on_disk() == []


def test_the_gm_can_make_room_at_once(at, three_maps, after, on_disk):
    wiki, shown, _unplaced = Wiki(at), send(at, "lore").text, send(at, "lore")
    wiki.write("ana", "Private", f"![[{shown}]]")
    kept, deleted = send(at, "track").text, send(at, "track").text
    at.gm.post(f"{at.table}tracks/{deleted}/delete")
    at.gm.post(f"{at.table}storage/make-room")
    assert len(on_disk()) == 11
    after(0.1, sweeping=False)
    at.gm.post(f"{at.table}storage/make-room")
    left = [model.objects.get(name=shown).upload for model in (Attachment, Picture)]
    left += ["maps/inuse/a", "maps/inuse/b", f"music/{kept}"]
    assert on_disk() == [uploads.path_of(at.id, name) for name in left]


def test_a_portrait_stays_while_any_character_has_it(at, after, on_disk):
    cast, collected, removed, _unused = (send(at, "portrait").text for _ in range(4))
    for name, portrait in (("One", cast), ("Two", collected), ("Three", removed)):
        at.perform(
            "GM", AddCharacter({"name": name, "portrait": portrait, "sheet": msgspec.to_builtins(sheet())}, "foe")
        )
    at.gm.post(f"{at.table}cast/{at.member('Two').id}/keep")
    for name in ("Two", "Three"):
        at.perform("GM", RemoveMember(at.member(name).id))
    after(29)
    at.gm.post(f"/characters/{KeptCharacter.objects.get().id}/delete")
    assert len(on_disk()) == 4
    after(31)
    assert on_disk() == sorted(f"portraits/{each}.webp" for each in (cast, collected))
    assert Portrait.objects.count() == 2


def test_what_a_killed_import_left_goes(at, after, on_disk, monkeypatch):
    for step in ("commit", "remove_hidden_rows"):
        monkeypatch.setattr(Staged, step, lambda job: None)
    Wiki(at).bring_in({"Inn.md": "Quiet.", "a.png": picture()})
    assert (Page.objects.filter(state="arriving").count(), len(on_disk())) == (1, 2)
    after(0)
    assert (Page.objects.count(), on_disk(), rows()) == (0, [], 0)


def test_a_track_that_never_reached_the_list_is_offered_back(at, after, on_disk):
    at.perform("GM", RemoveTrack(send(at, "track").text))
    after(2)
    assert "Bring back Untitled" in at.gm.get(f"{at.table}storage").text


def test_files_with_no_row_go_unless_they_are_new_or_not_ours(at, after, on_disk):
    send(at, "track")
    others = ["holiday/beach.jpg", "portraits/older-than-the-database.webp"]
    for path in (*others, "portraits/stray.webp", f"campaigns/{at.id}/maps/stray/a"):
        default_storage.save(path, ContentFile(b"x"))
    os.utime(default_storage.path(others[1]), (0, 0))
    uploads.store(at.id, {"lore/stray": b"x"})
    after(0.5)
    assert len(on_disk()) == 6
    after(2)
    assert on_disk() == [f"campaigns/{at.id}/music/{at.state[Music].tracks[0].id}", *others]
