"""Frames that cannot be read, and frames that are sent twice."""

import pytest
from asgiref.sync import async_to_sync

from campaigns.features.safety.commands import PauseTable, ResumeTable
from campaigns.features.safety.state import Safety
from campaigns.models import StoredEntry
from campaigns.table.engine.commands import read_command
from campaigns.table.engine.commands.undo import Withdraw
from campaigns.table.engine.seat import Ticket
from campaigns.table.store import loading
from campaigns.table.transport.envelope import UnreadableFrame, read_envelope
from campaigns.table.transport.table import Table
from rules.refusal import Refusal
from rules.systems import SYSTEMS


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (r'"text": "hi \ud83d"', "half of an emoji"),
        (r'"text": "\ude00 hi"', "half of an emoji"),
        ('"to": NaN', "NaN is not a number"),
        ('"to": {"a": [-Infinity, 1]}', "-Infinity is not a number"),
        ('"real_dice": ["six"]', "real_dice"),
    ],
)
def test_a_frame_that_cannot_be_read_is_refused_under_its_id(fields, cause):
    with pytest.raises(UnreadableFrame, match=cause) as raised:
        read_envelope(f'{{"command": "say", {fields}, "id": "mine"}}')
    assert raised.value.command_id == "mine"


@pytest.mark.parametrize("frame", ["", "[]", "7", '{"id": 3}', r'{"id": "\ud83d"}', b"\xff", "[" * 100_000])
def test_a_frame_with_no_usable_id_is_refused_without_one(frame):
    with pytest.raises(UnreadableFrame, match="JSON object") as raised:
        read_envelope(frame)
    assert raised.value.command_id == ""


@pytest.mark.parametrize("number", ['"NaN"', '"inf"', '"-Infinity"', "1e999"])
def test_a_number_that_is_not_finite_is_refused_as_text_too(number):
    with pytest.raises(Refusal, match="not understood"):
        read_command(SYSTEMS["nightlongs"], f'{{"command": "move_tokens", "map": "m", "to": {{"a": [{number}, 1]}}}}')


def test_a_resent_pause_does_not_undo_the_resume(at):
    table = Table(at.id, *loading.load_state(at.id))

    def give(name, command, command_id):
        async_to_sync(table.perform)(Ticket(at.seat(name).id), command, command_id)

    give("Ana", PauseTable(), "1")
    give("GM", ResumeTable(), "1")
    stored = StoredEntry.objects.count()
    give("Ana", PauseTable(), "1")
    give("Ana", Withdraw(), "1")
    assert (table.state[Safety].paused, StoredEntry.objects.count()) == (False, stored)
    give("Ben", PauseTable(), "1")
    assert table.state[Safety].paused
