import pytest

from tests.rules.gifted.cast import FIREBRAND, GOON, SOLDIER
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    return Tabletop("gifted")


@pytest.fixture
def ana(table):
    """Gifted, with her one power waiting for the GM."""
    return table.add("ana", "Ada", FIREBRAND)


@pytest.fixture
def fiery(table, ana):
    """The same, with it approved."""
    table.do("gm", "approve_power", prompt=table.prompts[0].id)
    return ana


@pytest.fixture
def ben(table):
    return table.add("ben", "Bo", SOLDIER)


@pytest.fixture
def goon(table):
    member = table.add("gm", "Goon", GOON, side="foe")
    table.set(member, max_health=50)
    return member
