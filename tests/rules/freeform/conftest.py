import pytest

from tests.tabletop import Tabletop


class Freeform(Tabletop):
    """Ana plays Ada and Ben plays Bo, on the d20 template."""

    def __init__(self):
        super().__init__("freeform")
        self.ada = self.write("ana", "Ada", {"Might": 3, "Agility": 2, "Hit points": 12, "Luck": 3, "Gear": "A rope"})
        self.bo = self.write("ben", "Bo", {"Might": 0, "Agility": 0})

    def write(self, by, name, values, **fields):
        return self.add(by, name, self.sheet(values), **fields)

    def rewrite(self, by, member, values):
        sheet = self.sheet(self.values(member) | values)
        return self.do(by, "edit_character", member=member, character={"name": self[member].name, "sheet": sheet})

    def foe(self, name="Ogre", **fields):
        return self.write("gm", name, {"Might": 7, "Agility": 0, "Hit points": 4321}, side="foe", **fields)

    def sheet(self, values):
        return {"values": [{"name": name, "value": value} for name, value in values.items()]}

    def values(self, member):
        return {each.name: each.value for each in self[member].sheet.values}

    @property
    def template(self):
        return self.state.game.options

    def roll_named(self, name):
        return next(roll for roll in self.template.rolls if roll.name == name)


@pytest.fixture
def table():
    return Freeform()
