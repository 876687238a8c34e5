"""Two edits of one character."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules.play.character import Character
from rules.play.merging import merged
from rules.systems import SYSTEMS
from tests.tabletop import Tabletop


class Row(msgspec.Struct, frozen=True):
    name: str = ""
    damage: int = 0
    reach: int = 0


class Rows(msgspec.Struct, frozen=True):
    weapons: tuple[Row, ...]


AXE, BOW, CLUB, BLANK = Row("Axe"), Row("Bow"), Row("Club"), Row()


@pytest.mark.parametrize(
    ("was", "mine", "theirs", "both", "clashes"),
    [
        ([AXE], [AXE, BOW], [AXE, CLUB], [AXE, BOW, CLUB], []),
        ([AXE], [AXE, BOW], [Row("Axe", 2), BOW], [Row("Axe", 2), BOW], []),
        ([AXE, BOW], [BOW], [AXE, Row("Bow", 2)], [Row("Bow", 2)], []),
        ([AXE], [Row("Axe", reach=1)], [Row("Axe", 2)], [Row("Axe", 2, 1)], []),
        ([AXE], [Row("Hatchet")], [Row("Axe", 2)], [Row("Hatchet", 2)], []),
        ([BLANK, BLANK, BLANK], [AXE, BLANK, BLANK], [BLANK, BLANK, BOW], [AXE, BLANK, BOW], []),
        ([AXE], [Row("Axe", 1)], [Row("Axe", 2)], [Row("Axe", 1)], ["Axe damage (to “2”)"]),
        ([AXE], [], [Row("Axe", 2)], [], ["Axe"]),
    ],
)
def test_rows_are_followed_through_both_edits(was, mine, theirs, both, clashes):
    character, found = merged(*(Character(name="", sheet=Rows(tuple(rows))) for rows in (was, mine, theirs)))
    assert (list(character.sheet.weapons), found) == (both, clashes)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_any_two_edits_merge_into_a_character_of_that_game(system):
    random = Random(1)
    for _ in range(40):
        was, mine, theirs = (system.random_character(random, system.options_type()) for _ in range(3))
        character = merged(was, mine, theirs)[0]
        assert system.read_character(msgspec.to_builtins(character)) == character
        assert merged(was, replace(was, name="Volk"), theirs)[0] == replace(theirs, name="Volk")


def test_the_command_keeps_what_changed_after_the_edit_began():
    table = Tabletop()
    table.do("ana", "claim_ready_made", name="Mika Storm")
    mika = table.named("Mika Storm")
    was = {"name": mika.name, "concept": mika.concept, "sheet": mika.sheet}
    table.do("gm", "edit_character", member=mika.id, character=was | {"concept": "A spy"})
    table.do("ana", "edit_character", member=mika.id, character=was | {"name": "Volk"}, was=was)
    assert table.named("Volk").concept == "A spy"
