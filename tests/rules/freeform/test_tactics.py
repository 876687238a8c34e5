import pytest

from campaigns.features.nights.adventure import Encounter
from campaigns.features.nights.fights import enter, sized
from rules.play.forecast import Rehearsal, forecast
from rules.refusal import Refusal
from rules.systems.freeform.template import SHIPPED

NO_HURRY = 600


def chance_to_win(table, danger):
    system, game = table.state.system, table.state.game
    play = Rehearsal(system, game)
    enter(play, sized(system, game, Encounter(foes=("boss", "minion"), danger=danger), most=30))
    return forecast(system, play.game, NO_HURRY, seed=99, most=100).win


@pytest.mark.parametrize("template", SHIPPED)
def test_a_nights_fight_is_as_dangerous_as_it_says(table, template, monkeypatch):
    monkeypatch.setattr("campaigns.features.nights.fights.SECONDS", NO_HURRY)
    table.do("gm", "use_template", template=template)
    easy, fair, deadly = (chance_to_win(table, danger) for danger in ("easy", "fair", "deadly"))
    assert easy > 0.9
    assert fair > 0.75
    assert 0.15 < deadly < 0.8


def test_a_mightier_foe_changes_only_what_it_attacks_with(table):
    sheet = table.state.system.tactics.mightier(table[table.ada].sheet, 2, table.template)
    values = {each.name: each.value for each in sheet.values}
    assert values == table.values(table.ada) | {"Might": 4, "Agility": 4}


def test_with_no_damage_roll_there_is_no_forecast_and_health_alone_sets_the_danger(table):
    table.do("gm", "remove_roll", roll="Attack")
    system, game = table.state.system, table.state.game
    encounters = [Encounter(foes=("boss", "minion"), danger=each) for each in ("easy", "fair", "deadly")]
    easy, fair, deadly = (sum(foe.health for foe in sized(system, game, each)) for each in encounters)
    assert easy < fair < deadly
    with pytest.raises(Refusal, match="No roll in this game deals damage"):
        forecast(system, game, 0)
