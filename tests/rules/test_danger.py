"""Making a fight easy, fair or deadly."""

import pytest

from campaigns.table.engine.changes import undone
from campaigns.table.engine.decide import decide
from campaigns.table.engine.seat import Ticket
from rules.play.balance import retune
from rules.play.forecast import leaders, line_up
from rules.systems import SYSTEMS
from tests.tabletop import Tabletop, stored_again

NO_HURRY = 600


def facing(system="nightlongs", **foes):
    table = Tabletop(system)
    for seat, hero in zip(("ana", "ben"), table.state.system.ready_made(table.state.game.options), strict=False):
        table.do(seat, "claim_ready_made", name=hero.name)
    table.do("gm", "add_foes", **foes)
    return table


def make(table, danger):
    before, system = table.state, table.state.system
    command, outlook = retune(system, line_up(system, before.game, list(before.game.cast)), danger, NO_HURRY, most=8)
    decision = decide(before, Ticket("gm"), command, table.dice)
    assert stored_again(decision.state) == decision.state
    assert undone(decision.state, decision.entry.changes) == before
    table.state = decision.state
    table.entries.append(decision.entry)
    return outlook


def foes(table):
    return leaders(table.state.game, foes=True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_easy_after_deadly_is_the_same_as_easy_at_once(system):
    direct, roundabout = facing(system, tier="minion"), facing(system, tier="minion")
    make(roundabout, "deadly")
    assert make(roundabout, "easy") == make(direct, "easy")
    one, other = ([(foe.name, foe.sheet, foe.health) for foe in foes(each)] for each in (direct, roundabout))
    assert one == other


def test_what_the_gm_changed_by_hand_is_the_new_starting_point():
    table = facing(tier="minion")
    make(table, "fair")
    first, second = foes(table)[:2]
    table.set(first.id, max_health=4 * second.max_health)
    make(table, "easy")
    assert table[first.id].max_health >= 3 * table[second.id].max_health


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("tier", ["minion", "boss"])
def test_a_wounded_foe_keeps_their_health(system, tier):
    table = facing(system, tier=tier)
    foe = foes(table)[0]
    table.set(foe.id, health=2)
    for danger in ("deadly", "easy"):
        make(table, danger)
        assert (table[foe.id].health, table[foe.id].max_health) == (2, foe.max_health)


def test_players_learn_of_added_foes_only_when_the_fight_starts():
    table = facing(tier="minion")
    page = table.page("ana")
    make(table, "deadly")
    assert len(foes(table)) == 5
    assert table.page("ana") == page
    table.do("gm", "start_fight")
    assert "Minion 3, Minion 4 and Minion 5 appear." in table.heard("ana")
    assert len(table.visible("ana").fight.order) == 7


def test_added_foes_share_an_ambush():
    table = facing(tier="minion", hidden=True)
    make(table, "deadly")
    table.do("gm", "start_fight")
    assert "Minion" not in table.page("ana")


@pytest.mark.parametrize("work", [("write_gm_notes", {"text": "Has the key"}), ("hide_member", {"hidden": False})])
def test_an_added_foe_whom_the_gm_has_taken_up_is_not_taken_away(work):
    table = facing(tier="minion")
    make(table, "deadly")
    added = foes(table)[-1].id
    table.do("gm", work[0], member=added, **work[1])
    make(table, "easy")
    assert added in table.state.game.cast


def test_the_log_does_not_call_a_fight_easy_when_it_is_not():
    table = facing("gifted", tier="minion", count=20)
    assert make(table, "easy").danger == "deadly"
    assert table.heard("gm") == "Gm tries to make the fight easy, and it comes out deadly."
