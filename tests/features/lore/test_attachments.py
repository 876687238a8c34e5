"""Every file of a vault is kept as it came, or is named as left out."""

import json
import re
from datetime import timedelta
from io import BytesIO

from PIL import Image

from campaigns import uploads
from campaigns.features.lore.install_setting import stock_from_campaign
from campaigns.features.lore.models import Attachment, Page, Picture
from campaigns.trash import sweep, views
from nightlongs.cli import main
from tests.features.lore.wiki import Wiki, picture
from tests.web.test_pictures import PHONE_PHOTO, saved

FILES = {
    "art/wide.png": saved(Image.new("RGB", (5000, 35), "red")),
    "art/flame.gif": saved(Image.new("L", (8, 8)), "GIF", save_all=True, append_images=[Image.new("L", (8, 8), 99)]),
    "art/photo.HEIC": PHONE_PHOTO,
    "art/crest.svg": b"<svg xmlns='http://www.w3.org/2000/svg'/>",
    "art/torn.png": picture()[:40],
    "letter.pdf": b"%PDF-1.4",
    "theme.mp3": b"ID3",
    "plot.canvas": b"{}",
    "LICENSE": b"",
}
VAULT = FILES | {"Inn.md": b"![[wide.png]] ![[photo.HEIC]] ![[crest.svg]] [[letter.pdf]]\n"}
EXPORT = {f"Lore/{name}": data for name, data in VAULT.items()}


def test_the_gm_exports_every_file_as_it_came(wiki):
    report = wiki.bring_in(VAULT).text
    assert "1 page and 3 pictures" in report and "match nothing" not in report
    assert all(f"<li>{name}</li>" in report for name in ("letter.pdf", "art/crest.svg", "theme.mp3", "plot.canvas"))
    assert "art/torn.png: Kept, but pages cannot show it" in report
    assert wiki.exported() == EXPORT


def test_players_get_only_pictures_that_were_drawn_again(wiki):
    wiki.bring_in(VAULT)
    wiki.share(page := Page.objects.get().id, "*")
    shown = [wiki.at.ana.get(wiki.at.table + each) for each in re.findall('src="(.*?)"', wiki.get("ana", page).text)]
    assert [each["Content-Type"] for each in shown] == ["image/webp"] * 2
    assert [Image.open(BytesIO(each.content)).width for each in shown] == [2560, 64]
    assert {data for name, data in wiki.exported("ana").items() if ".md" not in name} == {
        each.content for each in shown
    }
    assert {wiki.get("gm", f"{page}/pictures/{each.id}").status_code for each in Attachment.objects.all()} == {404}


def test_a_picture_from_the_gms_editor_is_kept_as_it_came_too(wiki):
    gif = FILES["art/flame.gif"]
    name = wiki.at.gm.post(f"{wiki.root}pictures?name=flame.gif", gif, content_type="image/gif").text
    assert name.endswith(".gif") and wiki.exported() == {f"Lore/{name}": gif}


def test_a_changed_file_replaces_the_old_one_and_an_unchanged_one_is_left_alone(wiki):
    wiki.bring_in(VAULT)
    flame, changed = Picture.objects.get(name="flame.gif"), {"art/wide.png": picture(), "letter.pdf": b"%PDF-2"}
    wiki.bring_in(VAULT | changed)
    assert wiki.exported() == EXPORT | {f"Lore/{name}": data for name, data in changed.items()}
    assert Picture.objects.get(name="flame.gif") == flame
    assert uploads.used(wiki.at.id) == sum(
        len(each.read()) for each in (*Picture.objects.all(), *Attachment.objects.all())
    )
    assert (Picture.objects.count(), Attachment.objects.count()) == (3, len(FILES))


def test_whatever_is_left_out_is_named(wiki, settings):
    settings.CAMPAIGN_QUOTA = 1000
    listed = [
        ("V/Inn.md", 5),
        ("V/film.mp4", None),
        ("V/big.pdf", 2000),
        ("V/.obsidian/a", None),
        ("V/.obsidian/b", None),
    ]
    bundle = f"{json.dumps(listed)}\nWarm.{'x' * 2000}"
    report = wiki.at.gm.post(f"{wiki.root}import", bundle, content_type="application/octet-stream").text
    assert "film.mp4: Left out. It did not fit" in report and "big.pdf: Left out. There is no room" in report
    assert "folders left out: 1" in report and "<li>.obsidian</li>" in report
    assert list(wiki.exported()) == ["Lore/Inn.md"]


def test_a_campaign_that_reuses_the_lore_gets_the_files(wiki):
    wiki.bring_in(VAULT)
    table = wiki.at.gm.post("/", {"name": "Other"}).url
    stock_from_campaign(table.split("/")[2], wiki.at.id)
    assert Wiki(wiki.at, table).exported() == EXPORT


def test_the_sweep_keeps_attachments_and_make_room_removes_those_on_no_page(wiki, monkeypatch):
    wiki.bring_in(VAULT)
    monkeypatch.setattr(sweep, "UNFINISHED", timedelta(0))
    sweep.sweep()
    assert wiki.exported() == EXPORT
    monkeypatch.setattr(views, "STILL_BEING_PLACED", timedelta(0))
    wiki.at.gm.post(wiki.at.table + "storage/make-room")
    kept = {name.rpartition("/")[2] for name in wiki.exported()}
    assert kept == {"Inn.md", "wide.png", "photo.HEIC", "crest.svg", "letter.pdf"}


def test_a_picture_that_crashes_its_decoder_does_not_stop_an_import_at_the_command_line(wiki, tmp_path, capsys):
    damaged = bytearray(PHONE_PHOTO)
    damaged[63] = damaged[176] = 255
    (tmp_path / "photo.heic").write_bytes(damaged)
    (tmp_path / "Inn.md").write_text("Warm.")
    main(["import", str(tmp_path), "--campaign", wiki.at.id])
    assert "Imported 1 page" in capsys.readouterr().out
    assert wiki.exported()["Lore/photo.heic"] == damaged
