import pytest

from tests.rules.nightlongs.sheets import quick, sheet
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop()
    table.mika = table.add("ana", "Mika", sheet())
    table.drone = quick(table, "Drone")
    table.do("gm", "start_fight", 1, 1, 1, 6)
    return table


def hit(table):
    return table.do("ana", "attack", 1, 1, 6, member=table.mika, target=table.drone)


def test_undo_goes_back_step_by_step(table):
    before = table.state
    first, second = hit(table), hit(table)
    assert "Undo that first" in table.refused("gm", "undo", entry=first.id)
    table.do("gm", "undo", entry=second.id)
    table.do("gm", "undo", entry=first.id)
    assert table.state == before
    assert "already been undone" in table.refused("gm", "undo", entry=first.id)


def test_an_undo_leaves_later_changes_to_other_things(table):
    attack = hit(table)
    table.next_turn()
    table.do("gm", "undo", entry=attack.id)
    assert (table[table.drone].health, table.whose_turn, table[table.mika].status.hero) == (12, "Drone", 1)


def test_a_removed_foe_comes_back_whole_and_unseen(table):
    hit(table)
    table.do("gm", "hide_member", member=table.drone, hidden=True)
    before = table.state
    table.do("gm", "undo", entry=table.do("gm", "remove_member", member=table.drone).id)
    assert table.state == before
    assert table.heard("ana") == ""


def test_an_undo_cannot_leave_the_order_naming_nobody(table):
    added = table.entries[1]
    assert "Undo that first" in table.refused("gm", "undo", entry=added.id)


def test_an_undo_cannot_give_a_character_back_to_an_empty_seat(table):
    taken_away = table.do("gm", "give_member", member=table.mika, seat="")
    table.do("gm", "remove_seat", seat="ana")
    assert "Undo that first" in table.refused("gm", "undo", entry=taken_away.id)


def test_seats_and_talk_are_not_undone(table):
    for entry in (table.do("gm", "set_role", seat="sam", role="player"), table.do("ana", "say", text="hi")):
        assert "cannot be undone" in table.refused("gm", "undo", entry=entry.id)


def test_undoing_a_blind_roll_keeps_it_blind(table):
    table.set(table.mika, hero=1)
    table.do("gm", "end_fight", fight=table.fight.id)
    roll = table.do("ana", "check", 1, 1, 1, member=table.mika, skill="attack", hero=1, shown="blind")
    table.do("gm", "undo", entry=roll.id)
    assert (table.heard("ana"), table[table.mika].status.hero) == ("Undone: Mika rolls behind the screen.", 1)


def test_a_secret_roll_is_revealed_once(table):
    roll = table.do("ana", "say", 17, text="/br 1d20")
    table.do("gm", "reveal", entry=roll.id)
    assert table.heard("sam") == "Revealed: Ana rolls 1d20: 17"
    assert "already been revealed" in table.refused("gm", "reveal", entry=roll.id)


@pytest.mark.parametrize("text", ["/w ben I rolled [[1d20]]", "/w gm hello", "/r 1d20"])
def test_only_secret_rolls_can_be_revealed(table, text):
    assert "no secret roll" in table.refused("gm", "reveal", entry=table.do("ana", "say", text=text).id)


def test_initiative_brought_back_by_an_undo_gives_nobody_two_places():
    table = Tabletop()
    mika, noor = table.add("ana", "Mika", sheet()), table.add("ben", "Noor", sheet())
    for member in (mika, noor):
        table.set(member, hero=1)
    table.do("gm", "start_fight")
    let_go = table.do("gm", "dismiss_prompt", prompt=table.prompts[0].id)
    table.do("ana", "join_fight", member=mika)
    table.do("ana", "roll_initiative", 1, 1, 1, prompt=table.prompts[-1].id)
    table.do("gm", "undo", entry=let_go.id)
    table.do("ben", "roll_initiative", 1, 1, 6, prompt=table.prompts[-1].id)
    table.do("ana", "roll_initiative", 6, 6, 6, prompt=table.prompts[0].id)
    assert table.order == ["Noor", "Mika"]


def test_an_undo_cannot_hide_a_character_that_someone_now_plays(table):
    spare = table.add("gm", "Spare", sheet())
    table.do("gm", "hide_member", member=spare, hidden=True)
    shown = table.do("gm", "hide_member", member=spare, hidden=False)
    table.do("ben", "claim_member", member=spare)
    assert "Undo that first" in table.refused("gm", "undo", entry=shown.id)


def test_an_undo_cannot_leave_health_above_its_maximum(table):
    table.set(table.drone, health=5)
    raised = table.do("gm", "set_number", member=table.drone, number="max_health", to=50)
    table.set(table.drone, health=40)
    assert "Undo that first" in table.refused("gm", "undo", entry=raised.id)
