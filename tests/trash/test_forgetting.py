"""Deleting an account deletes its notes on characters, wherever they have got to."""

import json
import zipfile
from importlib import import_module
from io import BytesIO

import pytest
from django.apps import apps

from campaigns import seating
from campaigns.features.lore.models import Page
from campaigns.models import Record, StoredEntry
from campaigns.table.engine.commands.seats import GiveMember, RemoveSeat
from campaigns.table.engine.commands.undo import Undo
from campaigns.table.store.loading import load_state
from characters.models import KeptCharacter
from rules.play.commands.characters import ClaimMember, GiveUpMember, WriteNotes
from rules.play.commands.foes import RemoveMember
from tests.archive.everything import imported, resealed, unzipped
from tests.features.lore.wiki import Wiki
from tests.web.test_characters import FORM
from tests.web.visitors import body_of

BEFOREHAND = {
    "nothing": lambda at: None,
    "she left": lambda at: at.perform("Ana", RemoveSeat(at.seat("Ana").id)),
    "she was removed": lambda at: at.perform("GM", RemoveSeat(at.seat("Ana").id)),
    "the character was handed on": lambda at: at.perform("GM", GiveMember(at.mika, at.seat("Ben").id)),
    "the character was removed": lambda at: at.perform("GM", RemoveMember(at.mika)),
    "the GM kept a copy": lambda at: at.gm.post(f"{at.table}cast/{at.mika}/keep"),
    "the campaign was deleted": lambda at: at.gm.post(f"{at.table}delete"),
}


def stored():
    rows = [
        Record.objects.values(),
        StoredEntry.objects.values(),
        KeptCharacter.objects.values(),
        Page.objects.values(),
    ]
    return repr([list(each) for each in rows])


@pytest.mark.parametrize("event", BEFOREHAND.values(), ids=BEFOREHAND)
def test_no_version_of_her_notes_is_left(at, event):
    at.perform("Ana", GiveUpMember(at.mika))
    at.ana.post(f"{at.table}build", FORM | {"notes": "XYZZY from the builder"})
    at.perform("Ana", GiveUpMember(at.member("Волк").id, retire=True))
    at.perform("Ana", ClaimMember(at.mika))
    for text in ("XYZZY at first", "XYZZY at last"):
        at.perform("Ana", WriteNotes(at.mika, text))
    Wiki(at).write("ana", "Diary", "XYZZY in the lore")
    event(at)
    assert "XYZZY at last" in stored()
    assert "Your account is deleted" in at.ana.post("/account/delete").text
    assert "XYZZY" not in stored()


def test_other_players_notes_and_the_undo_history_stay_whole(at):
    at.perform("Ana", WriteNotes(at.mika, "XYZZY"))
    at.perform("GM", GiveMember(at.mika, at.seat("Ben").id))
    at.perform("Ben", WriteNotes(at.mika, "PLUGH"))
    at.perform("GM", RemoveMember(at.mika))
    removal = StoredEntry.objects.latest("number").token
    at.ana.post("/account/delete")
    at.perform("GM", Undo(removal))
    assert at.member("Mika Storm").notes == "PLUGH"
    with zipfile.ZipFile(BytesIO(body_of(at.gm.get(f"{at.table}archive")))) as archive:
        exported = b"".join(map(archive.read, archive.namelist()))
    assert (b"PLUGH" in exported, b"XYZZY" in exported) == (True, False)


def test_a_seat_that_stays_keeps_its_notes(at):
    at.perform("Ana", WriteNotes(at.mika, "XYZZY"))
    at.ben.post(seating.seat_link(at.id, at.seat("Ana")))
    at.ben.post("/account/delete")
    assert at.member("Mika Storm").notes == "XYZZY"


def leave_notes_behind(at, monkeypatch):
    """Have Ana and Ben leave as they would have in 0.1.0, and return the id that Ana's seat had."""

    def hand_over_with_notes(play, member_id, seat):
        return play.update(member_id, seat=seat, notes_by="")

    for module in ("campaigns.table.engine.commands.seats", "rules.play.commands.characters"):
        monkeypatch.setattr(f"{module}.hand_over", hand_over_with_notes)
    at.gm.post(f"{at.table}build", FORM | {"notes": "The GM’s backstory"})
    at.perform("Ben", ClaimMember(at.member("Волк").id))
    at.perform("Ana", WriteNotes(at.mika, "XYZZY"))
    ana = at.seat("Ana").id
    for name in ("Ana", "Ben"):
        at.perform(name, RemoveSeat(at.seat(name).id))
    assert at.member("Mika Storm").notes == "XYZZY"
    return ana


def test_an_upgrade_sets_aside_notes_that_were_left_for_the_next_player_to_read(at, monkeypatch):
    ana = leave_notes_behind(at, monkeypatch)
    import_module("campaigns.migrations.0005_set_aside_notes").set_aside_notes(apps, None)
    mika = at.member("Mika Storm")
    assert (mika.notes, mika.notes_set_aside, at.member("Волк").notes) == ("", {ana: "XYZZY"}, "The GM’s backstory")


def test_so_does_importing_an_archive_of_version_1(at, monkeypatch):
    ana = leave_notes_behind(at, monkeypatch)
    monkeypatch.undo()
    files = unzipped(body_of(at.gm.get(f"{at.table}archive")))
    heading = json.loads(files["nightlongs.json"]) | {"version": 1}
    copy = imported(resealed(files | {"nightlongs.json": json.dumps(heading).encode()}))
    cast = {member.name: member for member in load_state(copy.id)[0].game.cast.values()}
    assert (cast["Mika Storm"].notes, cast["Mika Storm"].notes_set_aside) == ("", {ana: "XYZZY"})
    assert cast["Волк"].notes == "The GM’s backstory"
