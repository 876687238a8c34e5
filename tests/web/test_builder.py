"""The builder's form with mistakes in it, and with two people editing at once."""

import html
import re
from random import Random
from urllib.parse import urlencode

import msgspec
import pytest

from characters.forms import read_form
from characters.models import KeptCharacter
from nightlongs.base.accounts.uploading import LARGEST_BODY
from rules.play.commands.characters import ClaimReadyMade, GiveUpMember, SurpriseMe
from rules.play.flavour import ready_made
from rules.systems import SYSTEMS
from tests.web.forms import fields_in
from tests.web.test_characters import FORM
from tests.web.visitors import link_in

REDRAW = {"hx-request": "true"}
A_NUMBER = {"nightlongs": "brawn", "gifted": "strength", "monbuilder": "speed"}


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def change(at, system):
    """Moves everyone to a campaign of that game, and gives the address of the Change form for Ana's character."""
    at.table = at.gm.post("/", {"name": "Another", "system": system, "setting": "gifted"}).url
    at.id = at.table.split("/")[2]
    at.ana.post(link_in(at.gm.get(f"{at.table}invite")), {"name": "Ana"})
    at.perform("Ana", SurpriseMe())
    return f"{at.table}cast/{anas(at).id}/edit"


def anas(at):
    return next(each for each in at.state.game.cast.values() if each.is_played)


def number_field(system, fields):
    return next(name for name in fields if name.startswith("pool.")) if system == "freeform" else A_NUMBER[system]


def test_a_mistake_in_any_field_is_pinned_on_that_field_and_the_rest_is_read(at, system):
    game = SYSTEMS[system]
    kept = KeptCharacter(owner=at.gm.get("/").wsgi_request.user, system=system)
    kept.store(game.random_character(Random(3), game.options_type()))
    fields = fields_in(at.gm.get(f"/characters/{kept.id}/edit"))
    numbers = [name for name, value in fields.items() if re.fullmatch(r"-?\d+", value) and "damage" not in name]
    assert len(numbers) > 4
    for name in numbers:
        for typed in ("1.5", "99999"):
            character, mistakes = read_form(game, game.options_type(), fields | {name: typed})
            assert ([(each.field, each.typed) for each in mistakes], character.name) == ([(name, typed)], str(kept))


def test_a_mistake_is_redrawn_with_its_reason_and_refused_with_the_whole_form(at, change, system):
    fields = fields_in(at.ana.get(change))
    fields |= {"concept": "Still here", number_field(system, fields): "1.5"}
    for response, status in [(at.ana.post(change, fields, headers=REDRAW), 200), (at.ana.post(change, fields), 400)]:
        assert (response.status_code, fields_in(response)["concept"]) == (status, "Still here")
        assert "“1.5” is not a whole number" in response.text
    assert anas(at).concept != "Still here"


def test_two_open_forms_keep_both_edits(at, change, system):
    players, gms = fields_in(at.ana.get(change)), fields_in(at.gm.get(change))
    number = number_field(system, gms)
    gms |= {number: int(gms[number]) % 3 + 1, "concept": "The GM’s idea"}
    extra = next(name for name, value in gms.items() if name.startswith("extra.") and value)
    assert at.gm.post(change, gms | {extra: ""}).status_code == 302
    after_gm = anas(at)
    redrawn = fields_in(at.ana.post(change, players | {"name": "Volk"}, headers=REDRAW))
    assert at.ana.post(change, redrawn).status_code == 302
    assert anas(at) == msgspec.structs.replace(after_gm, name="Volk", status=anas(at).status)
    assert fields_in(at.gm.get(change))[number] == str(gms[number])


def test_saving_an_untouched_form_changes_nothing(at, change, system):
    game = at.state.game
    offered = [each.name for each in ready_made(SYSTEMS[system], game.options, game.setting)]
    for command in [SurpriseMe(), *map(ClaimReadyMade, offered[:3])]:
        at.perform("Ana", GiveUpMember(anas(at).id, retire=True))
        at.perform("Ana", command)
        before, address = anas(at), f"{at.table}cast/{anas(at).id}/edit"
        assert at.ana.post(address, fields_in(at.ana.get(address))).status_code == 302
        assert anas(at) == before


def test_a_clash_is_shown_before_either_version_is_lost(at):
    change = f"{at.table}cast/{at.mika}/edit"
    players = fields_in(at.ana.get(change))
    at.gm.post(change, fields_in(at.gm.get(change)) | {"concept": "A spy", "colour": "moss"})
    asked = at.ana.post(change, players | {"concept": "A cook"})
    assert "also changed the description (to “A spy”)" in html.unescape(asked.text)
    assert anas(at).concept == "A spy"
    assert at.ana.post(change, fields_in(asked)).status_code == 302
    assert (anas(at).concept, anas(at).colour) == ("A cook", "moss")


def test_a_kept_character_changed_in_two_tabs_keeps_both_edits(at):
    at.ana.post(f"{at.table}cast/{at.mika}/keep")
    change = f"/characters/{KeptCharacter.objects.get().id}/edit"
    fields = fields_in(at.ana.get(change))
    at.ana.post(change, fields | {"notes": "One\r\nTwo"})
    at.ana.post(change, fields | {"name": "Volk"})
    character = KeptCharacter.objects.get().character()
    assert (character.name, character.notes) == ("Volk", "One\nTwo")


def test_two_presses_of_save_make_one_character(at):
    for address in ("/characters/new/nightlongs", f"{at.table}build"):
        form = urlencode(fields_in(at.ben.get(address)) | FORM)
        answers = [at.ben.post(address, form, content_type="application/x-www-form-urlencoded") for _ in range(2)]
        assert [each.status_code for each in answers] == [302, 302]
    assert (KeptCharacter.objects.count(), len(at.state.game.cast)) == (1, 2)


def test_the_form_of_a_very_long_sheet_in_chinese_is_within_the_size_limit(at):
    def words(count):
        return "".join(chr(random.randrange(0x4E00, 0x9FFF)) for _ in range(count))

    random = Random(1)
    sheet = {f"text.Field {number}": words(1000) for number in range(40)}
    at.ana.post("/characters/new/freeform", sheet | {"name": "Volk", "notes": words(20_000)})
    fields = fields_in(at.ana.get(f"/characters/{KeptCharacter.objects.get().id}/edit"))
    assert 60_000 * 9 < len(urlencode(fields)) < LARGEST_BODY


@pytest.mark.parametrize(
    ("file", "told"),
    [
        (b" ", "is empty"),
        (b"PK\x03\x04", "a zip"),
        (b"%PDF-1.7", "a PDF"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"\x00\x00\x00\x18ftypheic\xff", "not a character’s file"),
        (b"# Mika\nBrawn 3", "not a character’s file"),
        (b'{"name": "Mika", "type": "npc"}', "another program"),
        (b"[1, 2]", "another program"),
        (b'{"format": "nightlongs-character", "vers', "cut short or damaged"),
    ],
)
def test_a_wrong_character_file_is_named_in_plain_words(at, file, told):
    response = at.ben.post("/characters/import", file, content_type="application/json")
    assert (response.status_code, told in response.text, "JSON" in response.text) == (400, True, False)
    assert "Download" in response.text
