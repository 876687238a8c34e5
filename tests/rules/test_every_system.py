"""What must hold in every game system, present or future."""

from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.systems import SYSTEMS
from tests.tabletop import SEATS, Tabletop

every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


@every_system
@given(seed=st.integers())
def test_random_characters_are_legal(system, seed):
    options = system.options_type()
    character = system.random_character(Random(seed), options)
    assert system.checked(msgspec.to_builtins(character), options, budgets=True).name == character.name


@every_system
def test_ready_made_characters_are_legal(system):
    options = system.options_type()
    ready = system.ready_made(options)
    assert len({system.checked(msgspec.to_builtins(each), options, budgets=True).name for each in ready}) >= 4


@every_system
def test_a_hidden_foe_and_the_gms_notes_reach_nobody_else(system):
    table = Tabletop(system.id)
    table.do("ana", "surprise_me")
    table.do("ben", "surprise_me")
    table.do("gm", "add_foes", tier="minion")
    table.do("gm", "add_foes", tier="boss", name="XYZZY", hidden=True)
    hidden = table.named("XYZZY").id
    for member in list(table.state.game.cast):
        table.do("gm", "write_gm_notes", member=member, text="XYZZY notes")
    table.do("gm", "write_campaign_notes", text="XYZZY plot")
    table.do("gm", "start_fight")
    table.do("gm", "add_condition", member=hidden, name="lurking", rounds=1)
    for _ in range(len(table.fight.order) + 1):
        for seat in SEATS:
            page = table.page(seat)
            assert ("XYZZY" in page, hidden in page) == (seat == "gm",) * 2
        table.next_turn()
