import json
from random import Random

import msgspec
import pytest

from characters.models import KeptCharacter, Portrait
from nightlongs.base.accounts.models import User
from rules.play.commands.foes import AddFoes
from rules.systems import SYSTEMS
from tests.archive.everything import give_portrait, send


@pytest.fixture
def mika(at):
    return at.ana.get(f"{at.table}cast/{at.mika}/file").json()


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_kept_character_comes_back_the_same(at, system):
    character = msgspec.structs.replace(system.random_character(Random(1), system.options_type()), name="Волк D’Arn")
    kept = KeptCharacter(owner=User.objects.host(), system=system.id)
    kept.store(character)
    file = at.gm.get(f"/characters/{kept.id}/file").content
    assert at.ben.get(f"/characters/{kept.id}/file").status_code == 404
    for saved in (file, b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n")):
        assert send(at.ben, saved).status_code == 201
    assert [each.character() for each in KeptCharacter.objects.all()] == [character] * 3


def test_a_cast_member_travels_with_their_portrait_and_without_the_gms_notes(full):
    response = full.ana.get(f"{full.table}cast/{full.mika}/file")
    assert "Mika Storm.json" in response["Content-Disposition"] and "guild" not in response.text
    builder = send(full.ben, response.content, f"{full.table}kept/import")
    assert builder.status_code == 201 and 'value="Mika Storm"' in full.ben.get(builder.text).text
    portrait = KeptCharacter.objects.get().portrait
    assert portrait != full.member("Mika Storm").portrait
    assert full.ben.get(f"/portraits/{portrait}").content.startswith(b"RIFF")


def test_only_those_who_control_a_character_download_it(at, mika):
    at.perform(at.sits_as(at.gm), AddFoes("boss", 1, name="Wyrm"))
    wyrm = at.member("Wyrm").id
    assert at.gm.get(f"{at.table}cast/{wyrm}/file").json()["character"]["name"] == "Wyrm"
    for client, member in ((at.ana, wyrm), (at.ben, at.mika), (at.sam, at.mika), (at.stranger, at.mika)):
        assert client.get(f"{at.table}cast/{member}/file").status_code == 404
    for client in (at.sam, at.stranger):
        assert send(client, mika, f"{at.table}kept/import").status_code == 404
    assert send(at.stranger, mika).status_code == 404


def test_a_file_cannot_borrow_someone_elses_portrait(at, mika):
    give_portrait(at, "red")
    mika["character"]["portrait"] = Portrait.objects.get().id
    assert send(at.ben, mika).status_code == 201
    assert KeptCharacter.objects.get().portrait == ""


def test_an_overspent_sheet_reaches_the_builder_which_says_so(at, mika):
    sheet = mika["character"]["sheet"]
    sheet |= {name: 5 for name, value in sheet.items() if isinstance(value, int)}
    page = at.ben.get(send(at.ben, mika, f"{at.table}kept/import").text).text
    system = SYSTEMS["nightlongs"]
    read, options = system.read_character(mika["character"]).sheet, system.options_type()
    assert system.faults(read, system.new_status(read, options), options, budgets=True)[0] in page


def test_a_bad_file_is_refused_with_its_cause(at, mika):
    def with_character(**fields):
        return mika | {"character": mika["character"] | fields}

    for cause, data in [
        ("newer Nightlongs", {"format": mika["format"], "version": 2}),
        ("cut short", json.dumps(mika).encode()[:-9]),
        ("UTF-8", json.dumps(mika).encode("utf-16")),
        ("another program", {"name": "Mika"}),
        ("not a character’s file", b"[" * 100_000),
        ("2 MB", b" " * 3 * 2**20),
        ("'chess'", mika | {"system": "chess"}),
        ("this table plays", mika | {"system": "gifted"}),
        ("A name is needed", with_character(name=" ")),
        ("The icon must be", with_character(icon="../x")),
        ("$.sheet", with_character(sheet=[])),
        ("picture", mika | {"portrait": "PHN2Zz4="}),
    ]:
        response = send(at.ben, data, f"{at.table}kept/import")
        assert response.status_code == 400 and cause in response.text, response.text
    assert not KeptCharacter.objects.exists() and not Portrait.objects.exists()
