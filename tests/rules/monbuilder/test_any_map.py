"""On maps made up at random."""

from itertools import product
from random import Random

import pytest

from campaigns.features.maps.commands.moving import MoveTokens
from campaigns.table.engine.decide import decide
from campaigns.table.engine.seat import Ticket
from rules.refusal import Refusal
from tests.rules.monbuilder.arena import SYSTEM, sheet
from tests.rules.monbuilder.field import DIG, FLY, SWIM, Field

GRIDS = ["square", "hex", "hex_flat", "none"]


def furnish(field, random, west, east):
    def point():
        return random.uniform(west, east), random.uniform(0, 16)

    for _ in range(4):
        field.wall(point(), point())
    for patch in ({"surface": "hard"}, {"surface": "water"}, *({"height": each} for each in (-6, 1, 2, 6))):
        field.build("paint_ground", points=[point() for _ in range(12)], **patch)


def made_up(seed):
    random = Random(seed)
    travels = random.sample([FLY, SWIM, DIG], random.randint(0, 2))
    field = Field(sheet(*travels, speed=random.randint(3, 6)), grid=GRIDS[seed % 4]).start()
    furnish(field, random, 0, 8)
    field.put(field.ash, field.grid.cell((5.5, 8)), size=random.choice([1, 1, 2, 3]), altitude=random.choice([0, 0, 3]))
    field.put(field.ogre, field.grid.cell((2.5, 5)), size=random.choice([1, 2]))
    field.put(field.bo, field.grid.cell((4.5, 11)))
    return field, random


def attempts(field):
    """Each way and cell, with the state that it leads to or else the refusal."""
    size, scene = field.board.tokens[field.ash].size, field.board.scene
    for way, cell in product(field.ways(), product(range(-8, 20), repeat=2)):
        to = field.grid.standing(cell, size)
        if scene.spot_for(to, size) == to and scene.holds(to):
            command = MoveTokens(map=field.map, to={field.ash: to}, way=way)
            try:
                yield way, cell, decide(field.state, Ticket("ana"), command, field.dice).state
            except Refusal as refusal:
                yield way, cell, str(refusal)


@pytest.mark.parametrize("seed", range(16))
def test_every_cell_shown_is_accepted_at_its_price_and_every_other_is_refused(seed):
    field, _ = made_up(seed)
    ways, start, accepted = field.ways(), field.where()[0], set()
    for way, cell, after in attempts(field):
        if cell not in ways[way]:
            assert "cannot get there" in after if cell != start else after == field.state
            continue
        accepted.add((way, cell))
        assert after.game.cast[field.ash].status.actions == (0 if "2 actions" in ways[way][cell] else 1)
        assert after.game.board.cell_of(field.ash) in ((cell, start) if way == "climb" else (cell,))
    assert accepted == {(way, cell) for way in ways for cell in ways[way]} != set()


@pytest.mark.parametrize("seed", range(8))
def test_nothing_hidden_changes_a_player_s_ways_refusals_or_bearings(seed):
    def known():
        refusals = {(way, cell): after for way, cell, after in attempts(field) if isinstance(after, str)}
        bearings = SYSTEM.footwork.bearings(field.state.game, field.ash, is_gm=False, in_full=True)
        return SYSTEM.footwork.ways(field.state.game, field.board), refusals, bearings

    field, random = made_up(seed)
    field.build("paint_fog", reveal=True, shape="polygon", points=[(0, 0), (8, 0), (8, 16), (0, 16)])
    before = known()
    furnish(field, random, 8.7, 16)
    for at in ((5.5, 6.5), (8.5, 8.5)):
        field.do("gm", "add_foes", count=1, hidden=True, spot={"map": field.map, "at": at})
    assert known() == before
