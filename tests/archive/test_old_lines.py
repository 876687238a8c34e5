"""Lines that release 0.1.0 stored get their facts, in a database and in an archive, and facts survive an import."""

import json
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaigns.features.recaps.night import night_ending_at
from campaigns.features.recaps.writing import recap_of
from campaigns.models import StoredEntry
from campaigns.old_lines import upgraded_lines
from campaigns.table.store import loading
from rules.play.facts import Facts
from tests.archive.everything import exported, imported
from tests.features.recaps.evening import Evening

SAMPLES = sorted((Path(__file__).parent / "samples" / "1").glob("*-*.zip"))


def lines_of(campaign_id):
    entries = loading.entries_between(campaign_id, 0, loading.load_state(campaign_id)[1])
    return [line for entry in entries for line in entry.lines]


def store_as_the_first_release_did():
    for entry in StoredEntry.objects.all():
        lines = json.loads(entry.lines)
        for line in lines:
            line.pop("facts", None)
            for throw in line.get("throws", ()):
                for field in ("total", "passed", "role"):
                    throw.pop(field, None)
        entry.lines = json.dumps(lines, separators=(",", ":"), ensure_ascii=False)
        entry.save()


def migrate():
    import_module("campaigns.migrations.0007_line_facts").add_facts(apps, SimpleNamespace(connection=connection))


def test_a_migrated_night_has_the_same_recap_and_can_be_searched_and_undone(at, monkeypatch):
    monkeypatch.setattr("campaigns.migrations.0007_line_facts.BATCH", 3)
    evening = Evening(at)
    for _ in range(2):
        evening.do("gm", "set_number", member=at.mika, number="hero", to=0)
        evening.do("gm", "start_fight")
        evening.do("gm", "end_turn", turn=at.state.game.fight.turn_id)
        fight_end = evening.do("gm", "end_fight", fight=at.state.game.fight.id)
    evening.do("Ana", "say", 19, text="/r 1d20-30 # Éloïse")
    evening.do("Ana", "say", 2, text="/r 1d20>=10")
    evening.do("Ben", "say", 6, 6, text="/me throws [[2d6cs>=5]]")
    night_end = evening.do("gm", "end_night")

    def recap():
        return recap_of(night_ending_at(at.id, night_end), {at.seat(name).id: name for name in ("Ana", "Ben")})

    written = recap()
    assert written.count("fought for 2 rounds") == 2
    assert "4 rolls" in written and "1 roll" in written, "Ana typed two and rolled initiative twice, and Ben typed one"
    store_as_the_first_release_did()
    assert recap() != written
    migrate()
    assert recap() == written
    assert "Éloïse" in evening.get("ana", "search/results", q="eloise").text
    evening.do("gm", "undo", entry=fight_end)
    assert at.state.game.fight.round == 2


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name.partition("-")[0])
def test_a_version_1_archive_gets_its_facts(at, sample):
    lines = lines_of(imported(sample.read_bytes()).id)
    assert [line.facts for line in lines if line.kind in ("fight", "round")] == [Facts(outcome="began"), Facts(round=1)]
    totals = [throw.total for line in lines if line.kind == "roll" for throw in line.throws]
    assert totals == ([14, 2] if sample.name.startswith("nightlongs") else [])


def test_facts_name_the_same_cast_members_after_an_import(at):
    Evening(at).do("gm", "start_fight")
    copy = imported(exported(at.id)).id
    cast = loading.load_state(copy)[0].game.cast
    about = [line for line in lines_of(copy) if line.facts.who]
    assert about and all(cast[line.facts.who].name == line.speaker.name for line in about)
    assert [line.facts for line in lines_of(copy)] == [line.facts for line in lines_of(at.id)]


def test_a_roll_on_a_random_table_gets_no_total():
    lines = [{"kind": "roll", "text": "Ana rolls for Weather: rain", "throws": [{"label": "1d6", "result": "4"}]}]
    assert upgraded_lines(lines) == lines


@pytest.mark.parametrize(
    "lines",
    [
        None,
        {"kind": "fight"},
        [7, {"kind": "fight", "text": 7}, {"kind": "round", "text": "Round " + "9" * 5000}],
        [{"kind": "say", "text": "", "throws": [None, {"label": "d6", "result": "many"}]}],
    ],
)
def test_malformed_lines_are_left_for_the_import_to_refuse(lines):
    assert upgraded_lines(lines) == lines
