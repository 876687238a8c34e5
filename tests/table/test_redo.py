"""What the GM's Undo picks, what it says, its limits, and Redo."""

import pytest
from msgspec import json

from campaigns.features.maps.commands import scenes
from campaigns.models import StoredEntry
from campaigns.table.engine import limits
from campaigns.table.engine.changes import undone
from campaigns.table.engine.commands import read_command
from campaigns.table.engine.seat import Viewer
from campaigns.table.view import log
from rules.play import casting
from rules.refusal import Refusal
from tests.rules.nightlongs.sheets import quick, sheet
from tests.tabletop import Tabletop


def give(at, by, command, /, **fields):
    at.perform(by, read_command(at.state.system, json.encode({"command": command, **fields})))
    return StoredEntry.objects.latest("number")


def last_heard(at, name):
    return json.decode(log.as_json(at.id, Viewer.at(at.seat(name)), 500))[-1]["text"]


@pytest.fixture
def maps(at):
    """Mika is on the table's map, and the GM prepares another."""
    give(at, "GM", "add_map", name="Inn")
    live = at.state.game.atlas.preparing
    give(at, "GM", "show_map", map=live)
    give(at, "GM", "place_tokens", map=live, members=[at.mika], at=[1.5, 1.5])
    give(at, "GM", "add_map", name="Crypt")
    return live, at.state.game.atlas.preparing


def draw_wall(at, on):
    give(at, "GM", "draw_walls", map=on, points=[[8, 1], [8, 4]], kind="wall")


def move_mika(at, on):
    give(at, "Ana", "move_tokens", map=on, to={at.mika: [3.5, 3.5]})


def test_undo_on_a_map_in_preparation_leaves_play_alone_and_can_be_redone(at, maps):
    live, prepared = maps
    draw_wall(at, prepared)
    move_mika(at, live)
    before = at.state
    undo = give(at, "GM", "undo", entry="", map=prepared)
    assert not at.state.game.boards[prepared].walls.by_id
    assert at.state.game.board.tokens[at.mika].at == (3.5, 3.5)
    assert last_heard(at, "GM") == "Undone: a change to the walls and doors on Crypt."
    assert "Undone" not in last_heard(at, "Ana")

    give(at, "GM", "redo", entry=undo.token)
    assert at.state == before
    with pytest.raises(Refusal, match="already been redone"):
        give(at, "GM", "redo", entry=undo.token)
    give(at, "GM", "undo", entry="", map=prepared)
    assert not at.state.game.boards[prepared].walls.by_id
    assert last_heard(at, "GM") == "Undone: a change to the walls and doors on Crypt."


def test_undo_while_building_on_the_tables_map_takes_back_the_gms_own_work(at, maps):
    live, _ = maps
    draw_wall(at, live)
    move_mika(at, live)
    give(at, "GM", "undo", entry="", map=live, own=True)
    assert (at.state.game.board.walls.by_id, at.state.game.board.tokens[at.mika].at) == ({}, (3.5, 3.5))


def test_undo_at_the_table_passes_over_other_maps_and_tells_the_player(at, maps):
    live, prepared = maps
    move_mika(at, live)
    draw_wall(at, prepared)
    give(at, "GM", "undo", entry="", map=live)
    assert at.state.game.boards[prepared].walls.by_id
    assert at.state.game.board.tokens[at.mika].at == (1.5, 1.5)
    assert last_heard(at, "Ana") == "Undone: Mika Storm’s move."
    assert "Undone" not in last_heard(at, "Ben")


def test_a_redo_tells_each_audience_what_it_first_heard_and_rolls_nothing():
    table = Tabletop()
    mika = table.add("ana", "Mika", sheet())
    table.set(mika, hero=1)
    roll = table.do("ana", "check", 1, 1, 1, member=mika, skill="attack", hero=1, shown="blind")
    after = table.state
    undo = table.do("gm", "undo", entry=roll.id)
    assert "Only the GM" in table.refused("ana", "redo", entry=undo.id)
    redo = table.do("gm", "redo", entry=undo.id)
    assert (table.state, redo.lines, table.heard("ben")) == (after, roll.lines, "")
    assert "Only an undo" in table.refused("gm", "redo", entry=redo.id)


def test_a_redo_does_not_overwrite_a_later_change():
    table = Tabletop()
    drone = quick(table, "Drone")
    undo = table.do("gm", "undo", entry=table.do("gm", "set_number", member=drone, number="health", to=3).id)
    table.set(drone, health=5)
    assert "Undo that first" in table.refused("gm", "redo", entry=undo.id)


def test_an_undo_cannot_pass_the_limit_on_maps(monkeypatch):
    for module in (scenes, limits):
        monkeypatch.setattr(module, "MOST_MAPS", 3)
    table = Tabletop()
    for _ in range(3):
        table.do("gm", "add_map")
    removal = table.do("gm", "remove_map", map=next(iter(table.state.game.boards)))
    table.do("gm", "add_map")
    assert "4 maps, and the limit is 3" in table.refused("gm", "undo", entry=removal.id)


def test_an_undo_cannot_pass_the_limit_on_characters_but_may_shrink_a_table_that_is_past_it(monkeypatch):
    table = Tabletop()
    first, second, _ = (quick(table, name) for name in "ABC")
    hurt = table.do("gm", "set_number", member=second, number="health", to=3)
    removal = table.do("gm", "remove_member", member=first)
    for module in (casting, limits):
        monkeypatch.setattr(module, "MOST_CAST", 1)
    assert "3 characters, and the limit is 1" in table.refused("gm", "undo", entry=removal.id)
    table.do("gm", "undo", entry=hurt.id)


def test_an_entry_from_before_a_field_was_added_can_still_be_undone():
    table = Tabletop()
    before = table.state
    quick(table, "Drone")
    (added,) = table.entries[-1].changes
    del added.after["bystander"]
    assert undone(table.state, [added]) == before
