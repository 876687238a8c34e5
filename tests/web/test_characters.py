from io import BytesIO

import msgspec
import pytest
from PIL import Image

from characters import pictures
from characters.models import KeptCharacter
from rules.play.commands.characters import AddCharacter
from rules.play.commands.foes import HideMember
from rules.systems import SYSTEMS
from tests.rules.nightlongs.sheets import sheet

FORM = {
    "name": " Волк ",
    "brains": 2,
    "brawn": 3,
    "moxie": 3,
    "linguistics.0.rank": 2,
    "languages": "Latin; Morse,, latin",
}
FORM |= {f"{skill}.0.{part}": 0 for skill in ("attack", "bluff") for part in ("rank", "aptitude")}


def picture(kind="JPEG", size=(60, 40), **options):
    image = Image.new("RGB", size, "red")
    image.paste("blue", (size[0] // 2, 0, *size))
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def upload(client, data):
    return client.post("/characters/portraits", data, content_type="application/octet-stream")


def test_the_builder_seats_a_legal_character(at):
    assert at.ben.post(f"{at.table}build", FORM).url == at.table
    made = at.member("Волк").sheet
    assert (made.languages, made.training("bluff").rank) == (("Latin", "Morse"), 2)


@pytest.mark.parametrize(
    ("change", "reason"), [({"moxie": 5}, "add up to 8"), ({"name": "MIKA STORM"}, "already a character")]
)
def test_a_refused_sheet_comes_back_as_typed(at, change, reason):
    response = at.ben.post(f"{at.table}build", FORM | {"notes": "A long backstory"} | change)
    assert (response.status_code, reason in response.text, "A long backstory" in response.text) == (400, True, True)


@pytest.mark.parametrize("change", [{"brains": "two"}, {"brains": 5000}, {"icon": "../x"}, {"portrait": "é"}])
def test_a_tampered_form_is_refused(at, change):
    assert at.ben.post(f"{at.table}build", FORM | change).status_code == 400


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_builder_draws_blank_and_surprised(at, system):
    address = f"/characters/new/{system}"
    assert at.ben.get(address).status_code == 200
    assert 'class="faults"' not in at.ben.post(address, {"surprise": "all"}, headers={"hx-request": "true"}).text


def test_a_campaign_plays_its_own_copy_of_a_kept_character(at):
    at.ben.post("/characters/new/nightlongs", FORM)
    kept = KeptCharacter.objects.get()
    assert "Волк" in at.ben.get(f"{at.table}kept").text
    assert 'value="Волк"' in at.ben.get(f"{at.table}build?from={kept.id}").text
    at.ben.post(f"{at.table}build?from={kept.id}", FORM)
    at.ben.post(f"/characters/{kept.id}/edit", FORM | {"name": "Renamed"})
    assert "Renamed" in at.ben.get(f"/characters/{kept.id}/print").text
    for address in (f"/characters/{kept.id}/edit", f"/characters/{kept.id}/delete", f"{at.table}build?from={kept.id}"):
        assert at.ana.post(address, FORM).status_code == 404
    at.ben.post(f"/characters/{kept.id}/delete")
    assert (KeptCharacter.objects.count(), at.member("Волк").seat) == (0, at.seat("Ben").id)


def test_keep_updates_its_copy_unless_that_was_changed_or_deleted(at):
    def keep():
        return at.ana.post(f"{at.table}cast/{at.mika}/keep").text.split()[0]

    def names():
        return sorted(str(each) for each in KeptCharacter.objects.all())

    assert keep() == "Kept"
    at.gm.post(f"{at.table}cast/{at.mika}/edit", FORM)
    assert (keep(), names()) == ("Updated", ["Волк"])
    at.ana.post(f"/characters/{KeptCharacter.objects.get().id}/edit", FORM | {"name": "Variant"})
    assert (keep(), names()) == ("Kept", ["Variant", "Волк"])
    latest = f"/characters/{KeptCharacter.objects.first().id}"
    at.ana.post(f"{latest}/delete")
    assert (keep(), names()) == ("Kept", ["Variant", "Волк"])
    at.ana.post(f"{latest}/restore")
    assert (keep(), names()) == ("Updated", ["Variant", "Волк", "Волк"])


def test_a_portrait_is_seen_only_by_those_who_may_see_its_character(at):
    portrait = upload(at.gm, picture()).text
    foe = {"name": "Lurker", "portrait": portrait, "sheet": msgspec.to_builtins(sheet())}
    at.perform("GM", AddCharacter(foe, "foe", hidden=True))

    def who_sees():
        return [each.get(f"/portraits/{portrait}").status_code for each in (at.gm, at.ana, at.stranger)]

    assert who_sees() == [200, 404, 404]
    assert portrait not in at.ana.get(at.table).text
    at.perform("GM", HideMember(at.member("Lurker").id, hidden=False))
    assert who_sees() == [200, 200, 404]


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SecretCamera"
    webp = pictures.as_portrait(picture(exif=exif))
    image = Image.open(BytesIO(webp)).convert("RGB")
    assert (image.getpixel((300, 10))[0] > 200, image.getpixel((10, 380))[2] > 200) == (True, True)
    assert b"SecretCamera" not in webp


@pytest.mark.parametrize(
    "data", [b"x", b"<svg xmlns='http://www.w3.org/2000/svg'/>", picture("PNG")[:60], picture("BMP")], ids=range(4)
)
def test_what_is_not_a_picture_is_refused(at, data):
    assert "not a whole JPEG" in upload(at.ana, data).text


def test_uploads_need_a_person_and_a_sane_size(at):
    assert upload(at.stranger, picture()).status_code == 404
    Image.new("1", (10_000, pictures.MOST_PIXELS // 10_000 + 1)).save(huge := BytesIO(), "PNG")
    assert "pixels at most" in upload(at.ana, huge.getvalue()).text


def test_pictures_are_not_unpacked_in_the_process_that_holds_the_tables(at, monkeypatch):
    """A small file can unpack to hundreds of megabytes, and only the workers bound how many do so at once."""
    monkeypatch.delattr(Image, "open")
    for address in ("/characters/portraits", f"{at.table}lore/pictures"):
        assert at.ana.post(address, picture(), content_type="image/jpeg").status_code == 201
