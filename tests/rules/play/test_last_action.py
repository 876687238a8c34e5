"""A turn ends with its last action, so that nobody waits for a second tap."""

import json
import re

import pytest

from rules.systems import SYSTEMS
from tests.rules.nightlongs.sheets import quick, sheet
from tests.tabletop import Tabletop


def tap_attack(table, seat):
    """The first attack on offer, with whatever its form adds."""
    form = next(each for each in table.page(seat).split("<form") if re.search('"command":"(attack|roll_at)"', each))
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', form))
    fields |= json.loads(re.search("""data-send='({"command":"(attack|roll_at)"[^']*)'""", form)[1])
    return table.do(seat, fields.pop("command"), **fields)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_round_is_played_with_attack_buttons_alone_and_one_undo_gives_the_turn_back(system):
    table = Tabletop(system)
    table.do("ana", "surprise_me")
    table.do("gm", "add_foes", count=1)
    for member in table.state.game.cast:
        table.set(member, max_health=999)
    for prompt in table.prompts:
        table.do("gm", "approve_power", prompt=prompt.id)
    table.do("gm", "start_fight")
    while table.fight.round == 1:
        before = table.state.game
        entry = tap_attack(table, table[table.fight.turn].seat or "gm")
    table.do("gm", "undo", entry=entry.id)
    assert table.state.game == before


@pytest.fixture
def table():
    table = Tabletop()
    table.mika, table.foe = table.add("ana", "Mika", sheet()), quick(table, "Foe")
    table.do("gm", "start_fight", 1, 1, 1, 6)
    return table


def test_an_action_that_names_no_turn_leaves_it_open_and_a_stale_one_is_refused(table):
    turn = table.fight.turn_id
    table.do("ana", "attack", member=table.mika, target=table.foe)
    assert table.whose_turn == "Mika"
    table.next_turn()
    assert "already ended" in table.refused("ana", "attack", member=table.mika, target=table.foe, turn=turn)


def test_the_blow_that_wins_starts_no_new_turn_whoever_is_hiding(table):
    table.do("gm", "add_foes", hidden=True)
    table.set(table.foe, health=1)
    table.do("ana", "attack", 1, 1, 6, member=table.mika, target=table.foe, turn=table.fight.turn_id)
    assert table.whose_turn == "Mika"


def test_a_turn_passes_from_someone_felled_by_a_blow_that_waited_for_them(table):
    table.next_turn()
    table.set(table.mika, health=1)
    table.do("gm", "attack", 1, member=table.foe, target=table.mika, turn=table.fight.turn_id)
    assert table.whose_turn == "Mika"
    table.do("ana", "defend", 6, 6, prompt=table.prompts[0].id)
    assert table.whose_turn == "Foe"
