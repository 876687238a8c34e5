"""Files in the storage: whole and on disk before they are acknowledged, or not there at all."""

import errno
import os

import pytest
from django.db import OperationalError
from django.db.models import Model

from campaigns import uploads
from campaigns.features.lore.models import Attachment, Page, Picture
from campaigns.features.music.models import Recording
from campaigns.features.music.state import Music
from campaigns.models import Upload
from characters import models as characters
from rules.refusal import Refusal
from tests.features.lore.wiki import Wiki, picture

SOUND = b"OggS" + bytes(996)
TILES = {f"maps/abc/0/{number}.webp": bytes([number % 256]) * 10 for number in range(300)}
KINDS = {
    "track": ("{}tracks?name=a.ogg", SOUND),
    "lore": ("{}lore/pictures?name=a.png", picture()),
    "portrait": ("/characters/portraits", picture()),
}


def send(at, kind):
    address, data = KINDS[kind]
    return at.gm.post(address.format(at.table), data, content_type="application/octet-stream")


def rows():
    return sum(model.objects.count() for model in (Upload, Picture, Attachment, Recording, characters.Portrait))


def disk_fills(monkeypatch, after_syncs=0):
    fsync, allowed = os.fsync, iter(range(after_syncs))

    def failing(descriptor):
        if next(allowed, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", failing)


def test_many_files_are_stored_read_and_removed_together(at, on_disk):
    uploads.store(at.id, TILES | {"maps/abcd/whole": b"other"})
    uploads.store(at.id, {"maps/abcd/whole": b"a name keeps its first bytes"})
    assert (uploads.read(at.id, "maps/abc/0/7.webp"), uploads.used(at.id)) == (b"\x07" * 10, 3005)
    uploads.remove(at.id, "maps/abc/")
    assert (on_disk(), uploads.used(at.id)) == ([f"campaigns/{at.id}/maps/abcd/whole"], 5)


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_and_its_folders_are_synced_before_the_answer(at, on_disk, settings, monkeypatch, kind):
    fsync, synced = os.fsync, set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: (fsync(descriptor), synced.add(os.fstat(descriptor).st_ino)))
    assert send(at, kind).status_code == 201
    paths = [settings.MEDIA_ROOT / name for name in on_disk()]
    chain = [each for path in paths for each in (path, *path.parents) if each.is_relative_to(settings.MEDIA_ROOT)]
    assert chain and {each.stat().st_ino for each in chain} <= synced


@pytest.mark.parametrize("kind", KINDS)
def test_on_a_full_disk_the_sender_is_told_and_can_try_again(at, on_disk, monkeypatch, kind):
    with monkeypatch.context() as patch:
        disk_fills(patch)
        answer = send(at, kind)
    assert (answer.status_code, "disk may be full" in answer.text) == (507, True)
    assert (on_disk(), rows(), at.state[Music].tracks) == ([], 0, ())
    assert send(at, kind).status_code == 201


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_whose_row_cannot_be_written_is_taken_back(at, on_disk, monkeypatch, kind):
    def save(*arguments, **options):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(Model, "save", save)
    assert ("could not store that" in send(at, kind).text, on_disk(), rows()) == (True, [], 0)


def test_a_failure_part_way_through_many_leaves_none(at, on_disk, monkeypatch):
    disk_fills(monkeypatch, after_syncs=100)
    with pytest.raises(Refusal, match="No space left"):
        uploads.store(at.id, TILES)
    assert (on_disk(), rows()) == ([], 0)


def test_the_quota_is_kept_to_the_byte_and_shown_to_the_gm(at, on_disk, settings):
    settings.CAMPAIGN_QUOTA = 2**20
    uploads.store(at.id, {"maps/abc/whole": bytes(2**20 - len(SOUND))})
    assert send(at, "track").status_code == 201
    assert all("can hold 1 MB of files" in send(at, kind).text for kind in ("track", "lore"))
    assert "<strong>1 MB</strong> of 1 MB" in at.gm.get(f"{at.table}storage").text
    assert len(on_disk()) == 2


def test_of_two_uploads_at_once_only_one_has_the_last_of_the_room(at, on_disk, settings, monkeypatch):
    settings.CAMPAIGN_QUOTA, stored = 10, uploads.files.stored

    def overtaken(files):
        monkeypatch.setattr(uploads.files, "stored", stored)
        uploads.store(at.id, {"maps/b/whole": bytes(6)})
        return stored(files)

    monkeypatch.setattr(uploads.files, "stored", overtaken)
    with pytest.raises(Refusal, match="no room"):
        uploads.store(at.id, {"maps/a/whole": bytes(6)})
    assert on_disk() == [f"campaigns/{at.id}/maps/b/whole"]


def test_an_import_that_passes_the_quota_leaves_nothing(at, on_disk, settings):
    settings.CAMPAIGN_QUOTA, before = 100, Page.objects.count()
    answer = Wiki(at).bring_in({"Inn.md": "![[a.png]]", "a.png": picture(), "b.png": picture("blue")})
    assert ("no room" in answer.text, on_disk(), rows(), Page.objects.count()) == (True, [], 0, before)


def test_portraits_are_bounded_for_each_person(at, on_disk, monkeypatch):
    monkeypatch.setattr(characters, "MOST_PORTRAITS", 1)
    assert [send(at, "portrait").status_code for _ in range(2)] == [201, 400]
    assert at.ana.post("/characters/portraits", picture(), content_type="image/png").status_code == 201
