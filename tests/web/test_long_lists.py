"""A long list of cards is kept from one opening of the table to the next."""

from campaigns.table.panels import LONG_LIST
from rules.play.commands.foes import AddFoes, HideMember


def test_a_kept_list_follows_the_table_and_is_never_shown_to_another_audience(at):
    at.perform("GM", AddFoes("minion", LONG_LIST + 1))
    foe = list(at.state.game.cast)[-1]

    def sees_foe():
        return [foe in who.get(at.table).text for who in (at.gm, at.ana, at.gm, at.sam)]

    assert sees_foe() == [True, True, True, True]
    at.perform("GM", HideMember(foe, hidden=True))
    assert sees_foe() == [True, False, True, False]
