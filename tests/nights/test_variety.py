from itertools import count

from campaigns.nights.commands.prepared import PlanNight
from campaigns.nights.generator import generate
from campaigns.nights.variety import freshest
from tests.nights.test_running import give, planned


def nights():
    seeds = count()
    return lambda: generate("missing-numbers", players=4, minutes=180, seed=next(seeds))


def test_three_nights_running_share_no_villain_plot_or_lair():
    table, played = planned(), []
    for _ in range(3):
        played.append(freshest(nights(), table.state.nights.played_lately, ()))
        give(table, PlanNight(played[-1]))
        table.do("gm", "begin_night")
        table.do("gm", "choose_ending", ending=0)
        table.do("gm", "end_night")
    for key in ("villain.villain", "night.shape", "night.lair"):
        assert len({each.recipe[key] for each in played}) == 3


def test_nobody_in_it_shares_a_name_with_the_party():
    def names(adventure):
        return {word for scene in adventure.scenes for each in scene.people for word in each.name.split()}

    name = nights()().scenes[1].people[0].name.split()[-1]
    assert name not in names(freshest(nights(), (), [f"Ada {name}"]))
