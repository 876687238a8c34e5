"""Whatever we export must import, even from a campaign that is past one of the game's limits."""

from functools import partial
from io import BytesIO
from operator import call

import pytest
from msgspec import json
from msgspec.structs import replace

from campaigns.archive import sizes
from campaigns.archive.importing import import_campaign
from campaigns.models import Record
from campaigns.table.engine.commands.seats import MOST_SEATS
from campaigns.table.store.loading import load_state
from nightlongs.base.accounts.models import User
from rules.board.board import MOST_MAPS
from rules.board.walls import LONGEST_IN_ALL, MOST_WALLS
from rules.play.casting import MOST_CAST
from rules.play.game import new_id
from rules.refusal import Refusal
from tests.archive.everything import alike, exported, imported


def add_copies(at, record, key, many, **changes):
    ids = [new_id() for _ in range(many)]
    Record.objects.bulk_create(
        Record(campaign_id=at.id, key=key.format(each), data=json.encode(replace(record, id=each, **changes)).decode())
        for each in ids
    )


def imported_state(at):
    return load_state(imported(exported(at.id)).id)[0]


def test_too_many_maps(full):
    parts = list(Record.objects.filter(campaign=full.id, key__regex="^map/[^/]*/(scene|ground|explored)$"))
    Record.objects.bulk_create(
        Record(campaign_id=full.id, key=part.key.replace(full.state.game.board.id, copy), data=part.data)
        for copy in [new_id() for _ in range(MOST_MAPS)]
        for part in parts
    )
    assert len(imported_state(full).game.boards) == MOST_MAPS + 1


def test_too_many_characters(at):
    add_copies(at, at.member("Mika Storm"), "cast/{}", MOST_CAST, seat=None, hidden=True)
    assert len(imported_state(at).game.cast) > MOST_CAST


def test_too_many_seats(at):
    add_copies(at, at.seat("Sam"), "seat/{}", MOST_SEATS)
    assert len(imported_state(at).seats) > MOST_SEATS


def test_too_many_walls_and_too_long(full):
    board = full.state.game.board
    wall = json.encode(next(wall for wall in board.walls.by_id.values() if 2 < wall.length < 4)).decode()
    keys = (f"map/{board.id}/wall/{new_id()}" for _ in range(MOST_WALLS))
    Record.objects.bulk_create(Record(campaign_id=full.id, key=key, data=wall) for key in keys)
    walls = imported_state(full).game.board.walls.by_id.values()
    assert len(walls) > MOST_WALLS and sum(wall.length for wall in walls) > LONGEST_IN_ALL


def test_the_host_can_import_what_is_too_large_for_a_browser(full, monkeypatch):
    archive = exported(full.id)
    limits = sizes.limits()
    assert {"pages", "earlier versions of pages"} < limits.keys()
    for what in limits:
        with monkeypatch.context() as patch, pytest.raises(Refusal, match=f"0 {what}.*nightlongs import"):
            patch.setattr(sizes, "limits", partial(dict, limits | {what: 0}))
            imported(archive)
    monkeypatch.setattr(sizes, "limits", partial(dict.fromkeys, limits, 0))
    copy = import_campaign(BytesIO(archive), User.objects.host(), call, lambda *_: None, any_size=True)
    assert alike(exported(copy.id)) == alike(archive)
