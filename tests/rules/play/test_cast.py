import msgspec

from campaigns.table.view import log
from tests.rules.nightlongs.sheets import quick, sheet
from tests.tabletop import Tabletop


def names(table):
    return [member.name for member in table.state.game.cast.values()]


def test_several_foes_come_from_one_sheet_and_are_hurt_apart():
    table = Tabletop()
    table.do("gm", "add_foes", tier="minion", count=2, name=" Goon ")
    table.set(table.named("Goon 1").id, health=1)
    table.do("gm", "copy_member", member=table.named("Goon 1").id)
    assert names(table) == ["Goon 1", "Goon 2", "Goon 3"]
    assert [member.health for member in table.state.game.cast.values()] == [1, 5, 5]


def test_a_ready_made_can_be_claimed_once_and_a_player_has_one_character():
    table = Tabletop()
    table.do("ana", "claim_ready_made", name="mika storm")
    assert "already taken" in table.refused("ben", "claim_ready_made", name="Mika Storm")
    assert "already have" in table.refused("ana", "surprise_me")


def test_a_character_that_the_gm_made_can_be_claimed_but_a_foe_cannot():
    table = Tabletop()
    spare, foe = table.add("gm", "Spare", sheet()), quick(table, "Foe")
    assert "not free" in table.refused("ana", "claim_member", member=foe)
    assert "A GM can already" in table.refused("gm", "claim_member", member=spare)
    table.do("ana", "claim_member", member=spare)
    assert "not free" in table.refused("ben", "claim_member", member=spare)
    table.do("gm", "give_member", member=spare, seat="ben")
    assert table[spare].seat == "ben"


def test_a_player_cannot_add_a_foe_to_dodge_the_budgets():
    strong = {"name": "Ogre", "sheet": msgspec.to_builtins(sheet(5, 5, 5))}
    assert "Only the GM" in Tabletop().refused("ana", "add_character", character=strong, side="ally")


def test_zero_is_a_value_and_overrides_stay_in_range():
    table = Tabletop()
    mika = table.add("ana", "Mika", sheet())
    table.do("gm", "set_number", member=mika, number="health", to="0")
    assert "<b>0</b>/18" in table.page("ana")
    assert "from 0 to 18" in table.refused("gm", "set_number", member=mika, number="health", to=19)
    assert "from 0 to 18" in table.refused("gm", "set_number", member=mika, number="health", by=-1)
    assert "no number called" in table.refused("gm", "set_number", member=mika, number="stance", to=1)


def test_notes_written_on_two_screens_at_once_are_both_kept():
    table = Tabletop()
    mika = table.add("ana", "Mika", sheet())
    table.do("ana", "write_notes", member=mika, text="From the phone", was="")
    table.do("ana", "write_notes", member=mika, text="From the laptop", was="")
    assert table[mika].notes == "From the phone\n\nFrom the laptop"
    table.do("ana", "write_notes", member=mika, text="Tidied", was="From the phone\r\n\r\nFrom the laptop\n")
    assert table[mika].notes == "Tidied"


def test_fallen_foes_are_cleared_together():
    table = Tabletop()
    table.set(quick(table, "Fallen"), health=0)
    quick(table, "Standing")
    table.do("gm", "clear_fallen")
    assert names(table) == ["Standing"]


def test_names_are_text_in_the_log_and_on_the_page():
    table = Tabletop()
    name = "<img src=x>{who}'\""
    table.add("ana", name, sheet())
    table.do("gm", "start_fight")
    assert name in table.heard("ben")
    assert "<img src=x" not in table.page("gm") + table.page("ana")


def test_a_foes_number_says_nothing_of_those_in_hiding():
    table = Tabletop()
    table.do("gm", "add_foes", count=3, name="Goon", hidden=True)
    last = table.named("Goon 3").id
    table.do("gm", "add_foes", count=1, name="Goon")
    assert table.heard("ana") == "Goon appears."
    table.do("gm", "hide_member", member=last, hidden=False)
    assert table.heard("ana") == "Goon 2 appears."
    assert len(set(names(table))) == 4
    table.do("gm", "hide_member", member=last, hidden=True)
    table.do("gm", "add_foes", count=2, name="Goon")
    table.do("gm", "hide_member", member=last, hidden=False)
    assert [each.name for each in table.visible("ana").cast.values()] == ["Goon 2", "Goon", "Goon 3", "Goon 4"]


def test_a_hidden_foe_keeps_the_name_that_the_gm_gives_it():
    table = Tabletop()
    table.do("gm", "add_foes", count=2, name="Goon", hidden=True)
    goon = table.named("Goon 2")
    character = {"name": "Agent 47", "sheet": msgspec.to_builtins(goon.sheet)}
    table.do("gm", "edit_character", member=goon.id, character=character)
    table.do("gm", "hide_member", member=goon.id, hidden=False)
    assert table.heard("ana") == "Agent 47 appears."


def test_a_crowd_takes_one_short_line_of_the_log_and_so_do_its_rolls_for_the_order():
    table = Tabletop()
    table.do("gm", "add_foes", count=27, name="Goon")
    assert table.heard("ana") == "Goon × 27 appear."
    entry = table.do("gm", "start_fight")
    whole = log.render(entry, log.reading(table.viewer("ana"), entry), whole=True)
    before, folded = str(whole).split('<details class="fold">')
    inside, after = folded.split("</details></details>")
    assert "rolls off a tie" in inside and "rolls Initiative" not in before + after and "Round 1" in after
