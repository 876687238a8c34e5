"""An archive is untrusted. What is wrong with one is named, and nothing of it stays."""

import json
import zipfile
from datetime import timedelta
from io import BytesIO
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings

from campaigns.archive import format as form
from campaigns.archive import importing
from campaigns.features.lore.archive_rows import PAGES, PICTURES, REVISIONS
from campaigns.features.lore.models import Page
from campaigns.models import Campaign
from campaigns.trash import sweep
from rules.refusal import Refusal
from tests.archive.everything import alike, exported, imported, resealed, unzipped
from tests.features.lore.wiki import zipped

SCRIPT = b"<script>alert(1)</script>"


def all_that_is_stored():
    files = sorted(path for path in Path(settings.MEDIA_ROOT).glob("*/**/*") if path.is_file())
    return files, {model._meta.label: model.objects.count() for model in apps.get_models()}


def assert_refused(cases):
    before = all_that_is_stored()
    for cause, archive in cases:
        with pytest.raises(Refusal, match=cause):
            imported(archive)
        assert all_that_is_stored() == before, cause


def test_a_cut_off_altered_or_newer_archive_is_refused(full, settings):
    archive = exported(full.id)
    files = unzipped(archive)
    track = next(name for name in files if "music/" in name)
    flipped = bytearray(archive)
    flipped[archive.index(b"OggS") + 9] ^= 1
    newer = json.dumps({"format": form.NAME, "version": form.VERSION + 1, "anything": "else"})
    assert_refused(
        [
            *(("cut off", archive[:size]) for size in (0, 10, len(archive) // 2, len(archive) - 1)),
            ("damaged", bytes(flipped)),
            ("log.jsonl does not match", zipped(files | {form.LOG: files[form.LOG].replace(b"pocket", b"return")})),
            ("is missing", zipped({name: data for name, data in files.items() if name != track})),
            ("was added", zipped(files | {"files/maps/a.jpg": b""})),
            (f"newer Nightlongs.*version {form.VERSION + 1}", zipped({form.HEADING: newer})),
            ("not a campaign’s archive", zipped({"Inn.md": "An inn."})),
            ("'chess'", resealed(files | {form.HEADING: files[form.HEADING].replace(b'"nightlongs"', b'"chess"')})),
        ]
    )
    settings.CAMPAIGN_QUOTA = 100
    assert_refused([("quota", archive)])


def test_path_tricks_and_bombs_are_refused(at):
    files = unzipped(exported(at.id))
    names = ("../x", "/etc/x", "files/../../x", "files/maps/..", "files\\..\\x", "C:/x", "files//x", "files/a b")
    other_method = BytesIO()
    with zipfile.ZipFile(other_method, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr(form.HEADING, files[form.HEADING])
    assert_refused(
        [
            *(("does not belong", resealed(files | {name: b"x"})) for name in names),
            ("times its size", zipped(files | {REVISIONS: bytes(101 * 2**20)})),
            ("files at most", zipped({f"{number}{'x' * 60_000}": b"" for number in range(400)})),
            ("longer than", resealed(files | {form.LOG: bytes(form.LONGEST_ROW + 1)})),
            ("other than Deflate", other_method.getvalue()),
        ]
    )


def test_nothing_is_taken_that_the_table_could_not_have_made(full):
    files = unzipped(exported(full.id))

    def edited(name, old, new):
        assert old.encode() in files[name], old
        return resealed(files | {name: files[name].replace(old.encode(), new.encode(), 1)})

    def with_script_in(folder):
        return resealed(files | {next(name for name in files if name.startswith(folder)): SCRIPT})

    health, lines = f'"cast/{full.mika}","health"],', files[form.LOG].splitlines(keepends=True)
    assert_refused(
        [
            ("records.jsonl.*Expected `int`", edited(form.RECORDS, '"day":1', '"day":"1"')),
            ("'weather'.*newer Nightlongs", edited(form.RECORDS, '"key":"calendar"', '"key":"weather"')),
            ("'month'.*newer Nightlongs", edited(form.RECORDS, '"day":1', '"day":1,"month":1')),
            ("size of Clock", edited(form.RECORDS, '"size":6', '"size":999999999')),
            ("id of Track", edited(form.RECORDS, '"tracks":[{"id":"', '"tracks":[{"id":"../invite?')),
            ("png of Explored", edited(form.RECORDS, '"png":"', '"png":"AAAA')),
            ("emblem", edited(form.RECORDS, '"emblem":"', '"emblem":"no-')),
            ("another id", edited(form.RECORDS, '"key":"cast/', '"key":"cast/0')),
            ("GM’s seat", edited(form.RECORDS, '"role":"gm"', '"role":"player"')),
            ("not there", edited(form.RECORDS, '"leader":null', '"leader":"nobody"')),
            ("Line 1 .*colour", edited(form.LOG, '"colour":"', '"colour":"toast ')),
            ("page of Line", edited(form.LOG, '"page":"', '"page":"../')),
            ("who of Facts", edited(form.LOG, '"who":"', '"who":"../')),
            ("format 2.*newer Nightlongs", edited(form.LOG, '"format":1', '"format":2')),
            ("too large", edited(form.LOG, health, health + "9" * 30)),
            ("Expected `str`", edited(form.LOG, health, health.replace("health", "name"))),
            ("nested too deeply", edited(form.LOG, '"changes":[', '"changes":[' + "[" * 100_000 + "]" * 100_000 + ",")),
            ("one id", resealed(files | {form.LOG: files[form.LOG] + lines[0]})),
            ("opened the table", resealed(files | {form.LOG: b""})),
            ("pages.jsonl.*kind", edited(PAGES, '"kind":"note"', '"kind":"x"')),
            ("pages.jsonl.*title", edited(PAGES, '"title":"', '"title":"\\u0000')),
            ("page that is not in it", resealed(files | {PAGES: b""})),
            ("not named as", edited(PICTURES, '.webp"', '.html"')),
            ("not a JPEG", with_script_in("files/lore/")),
            ("not a JPEG", with_script_in("portraits/")),
            ("not an audio file", with_script_in("files/music/")),
            ("not a JPEG", resealed(files | {"files/maps/a/0.jpg": SCRIPT})),
        ]
    )


def test_what_a_killed_import_left_admits_nobody_and_is_swept_away(full, monkeypatch):
    archive, before = exported(full.id), set(Campaign.objects.all())
    monkeypatch.setattr(importing._Import, "finish", lambda *_: None)
    left = imported(archive)
    assert left.id not in full.gm.get("/").text
    assert full.stranger.post(f"/j/{left.invite_code}", {"name": "Eve"}).status_code != 302
    monkeypatch.setattr(sweep, "MARGIN", timedelta(minutes=-1))
    sweep.sweep()
    assert set(Campaign.objects.all()) == before


def test_an_archives_text_stays_text(full):
    files = unzipped(exported(full.id))
    for words in (b"Mika Storm", b"Night Train", b"An inn.", b"Kept by", b"Rain", b"Dawn", b"Party notes"):
        files = {name: data.replace(words, SCRIPT) for name, data in files.items()}
    campaign = imported(resealed(files))
    paths = ["", "lore/", f"cast/{full.mika}", *(f"lore/{page.id}" for page in Page.objects.filter(campaign=campaign))]
    pages = "".join(full.gm.get(campaign.get_absolute_url() + path).text for path in paths) + full.gm.get("/").text
    assert "&lt;script&gt;alert" in pages and "<script>alert" not in pages


def test_an_archive_that_was_unpacked_and_zipped_again_is_the_same(full):
    archive = exported(full.id)
    again = {f"Night Train/{name}": data for name, data in unzipped(archive).items()}
    again |= {"__MACOSX/Night Train/._log.jsonl": b"x", "Night Train/.DS_Store": b"x"}
    assert alike(exported(imported(zipped(again)).id)) == alike(archive)
