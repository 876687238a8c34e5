"""A long list of cards is kept from one opening of the table to the next."""

from campaigns.table.view.layout import MOST_ASIDE
from campaigns.table.view.panels import LONG_LIST
from rules.play.commands.foes import AddFoes, HideMember


def test_a_kept_list_follows_the_table_and_is_never_shown_to_another_audience(at):
    at.perform("GM", AddFoes("minion", LONG_LIST + 1))
    foe = list(at.state.game.cast)[-1]

    def sees_foe():
        return [foe in who.get(at.table).text for who in (at.gm, at.ana, at.gm, at.sam)]

    assert sees_foe() == [True, True, True, True]
    at.perform("GM", HideMember(foe, hidden=True))
    assert sees_foe() == [True, False, True, False]


def test_the_earliest_of_a_large_cast_are_a_tap_away_unless_hidden(at):
    at.perform("GM", AddFoes("boss", 1, "Oldest"))
    at.perform("GM", AddFoes("boss", 1, "Secret", hidden=True))
    at.perform("GM", AddFoes("minion", MOST_ASIDE))
    assert "2 more from earlier" in at.gm.get(at.table).text
    assert f"aside-{at.member('Oldest').id}" not in at.gm.get(at.table).text
    listed = at.ana.get(f"{at.table}cast").text
    assert ("Oldest" in listed, "Secret" in listed) == (True, False)
