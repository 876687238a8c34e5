from itertools import count

from campaigns.features.nights.commands.prepared import PlanNight
from campaigns.features.nights.generator import generate, reroll, stranger
from campaigns.features.nights.renaming import names_in
from campaigns.features.nights.state import Nights
from campaigns.features.nights.variety import freshest
from tests.features.nights.test_running import give, planned


def nights():
    seeds = count()
    return lambda: generate("missing-numbers", players=4, minutes=180, seed=next(seeds))


def test_three_nights_running_share_no_villain_plot_or_lair():
    table, played = planned(), []
    for _ in range(3):
        played.append(freshest(nights(), table.state[Nights].played_lately, ()))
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


def test_a_typed_seed_a_reroll_and_a_stranger_avoid_the_casts_names():
    first = nights()()
    name = first.scenes[1].people[0].name
    assert name not in names_in(generate("missing-numbers", players=4, minutes=180, seed=0, taken=[name]))
    part = next(scene.id for scene in first.scenes if scene.id.startswith("side"))
    [newcomer] = names_in(reroll(first, [part], 1)) - names_in(first)
    assert newcomer not in names_in(reroll(first, [part], 1, [newcomer]))
    met = stranger("touched", 3).name
    assert not set(met.split()) & set(stranger("touched", 3, [met]).name.split())
