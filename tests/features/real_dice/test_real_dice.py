from copy import copy

import msgspec
import pytest
from msgspec.structs import replace

from campaigns.features.real_dice.rolling import DiceWanted
from campaigns.table.engine.commands import read_command
from campaigns.table.engine.decide import decide
from campaigns.table.engine.seat import Ticket
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from rules.systems.gifted.sheet import Weapon
from tests.scripted import ScriptedDice
from tests.tabletop import Tabletop


class RealTable(Tabletop):
    def __init__(self, system="nightlongs"):
        super().__init__(system)
        self.do("gm", "allow_real_dice", allow=True)

    def typed(self, by, command, faces, dice=None, **fields):
        given = read_command(self.state.system, msgspec.json.encode({"command": command, **fields}))
        decision = decide(self.state, Ticket(by), given, dice or self.dice, faces=faces)
        self.state = decision.state
        self.entries.append(decision.entry)
        return decision.entry

    def asked(self, by, command, **fields):
        """With no dice to roll, since the table must roll none before it has the answer."""
        with pytest.raises(DiceWanted) as wanted:
            self.typed(by, command, [], ScriptedDice(), **fields)
        return [each.sides for each in wanted.value.handfuls]

    def duel(self, sheet=None):
        if sheet:
            self.do("gm", "give_member", member=self.add("gm", "Wren", sheet, side="player"), seat="ana")
        else:
            self.do("ana", "surprise_me")
        self.do("gm", "add_foes", tier="boss")
        me, foe = (next(each for each in self.state.game.cast.values() if each.side == s) for s in ("player", "foe"))
        return me, foe


def real_faces(line):
    return [[die.face for die in line.throws[place].dice] for place in line.real]


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("/r 2d6+1d8", [(6, 6, 8)]),
        ("/r 3d6!", [(6, 6, 6)]),
        ("/r 2d6r1", [(6, 6)]),
        ("/gr 4d6kh3", [(6,) * 4]),
        ("/rr 2 1d20", [(20,), (20,)]),
        ("/r d66", [(6, 6)]),
        ("/r 4dF", [(3,) * 4]),
        ("I hit for [[1d4]]", [(4,)]),
    ],
)
def test_a_typed_roll_asks_for_its_dice_and_marks_them(text, sides):
    table = RealTable()
    assert table.asked("ana", "say", text=text) == sides
    (line,) = table.typed("ana", "say", [2 for each in sides for _ in each], ScriptedDice(), text=text).lines
    assert line.real == tuple(range(len(sides)))
    assert "Real dice" in table.page("gm")


def test_the_table_rolls_an_explosion():
    (line,) = RealTable().typed("ana", "say", [6], ScriptedDice(3), text="/r 1d6!").lines
    assert line.throws[0].result == "9"


def test_a_throw_with_no_typed_face_in_it_is_not_marked():
    (line,) = RealTable().typed("ana", "say", [6, 3], ScriptedDice(1), text="/rr 2 1d6!").lines
    assert real_faces(line) == [[6, 3]]


@pytest.mark.parametrize("text", ["hello", "/br 1d20", "/r 41d6", "/r 1d1000"])
def test_talk_blind_rolls_and_heaps_of_dice_ask_for_nothing(text):
    assert not any(line.real for line in RealTable().typed("ana", "say", [], text=text).lines)


@pytest.mark.parametrize(("faces", "reason"), [([7], "1 to 6"), ([0], "1 to 6"), ([1, 2], "no longer takes")])
def test_faces_must_fit(faces, reason):
    with pytest.raises(Refusal, match=reason):
        RealTable().typed("ana", "say", faces, text="/r 1d6")


def test_the_gm_must_allow_it():
    table = RealTable()
    table.do("gm", "allow_real_dice", allow=False)
    with pytest.raises(Refusal, match="not allowed"):
        table.typed("ana", "say", [6], text="/r 1d6")
    assert not table.typed("ana", "say", [], text="/r 1d6").lines[0].real


def test_an_attack_never_asks_for_the_foes_defence():
    table = RealTable()
    me, foe = table.duel()
    size = max(me.sheet.training("attack").rank, 1)
    assert table.asked("ana", "attack", member=me.id, target=foe.id) == [(6,) * size]
    line = table.typed("ana", "attack", [1] * size, member=me.id, target=foe.id).lines[0]
    assert (len(line.throws), real_faces(line)) == (2, [[1] * size])


def test_a_defence_asks_for_the_defenders_dice():
    table = RealTable()
    table.do("ana", "claim_ready_made", name="Mika Storm")
    table.do("gm", "add_foes", tier="boss")
    me, foe = table.named("Mika Storm"), table.named("Boss")
    table.set(me.id, hero=2)
    table.do("gm", "attack", *[1] * foe.sheet.training("attack").rank, member=foe.id, target=me.id)
    size = me.sheet.training("defense").rank + 1
    assert table.asked("ana", "defend", prompt=table.prompts[0].id, hero=1) == [(6,) * size]
    assert table.typed("ana", "defend", [2] * size, prompt=table.prompts[0].id, hero=1).lines[0].real == (1,)


def test_damage_is_asked_for_with_the_attack_so_the_question_never_says_whether_it_hit():
    table = RealTable("gifted")
    sheet = copy(table).duel()[0].sheet
    me, foe = table.duel(replace(sheet, weapons=(Weapon("Axe", "1d8"),)))
    table.do("gm", "start_fight", 10, 10, 1, 1)
    attack = {"member": me.id, "target": foe.id}
    behind_the_screen = copy(table).typed("ana", "attack", [], **attack)
    assert not any(line.real for line in behind_the_screen.lines)
    table.do("gm", "set_options", options={"attack_dice_shown": True})
    to_hit, damage = table.asked("ana", "attack", **attack)
    assert (to_hit, damage) == ((10, 10), (8,))
    entry = table.typed("ana", "attack", [10, 10, 5], ScriptedDice(), **attack)
    assert [real_faces(line) for line in entry.lines if line.throws] == [[[10, 10], [5]]] * 2


def test_a_single_die_on_a_sheet():
    table = RealTable("monbuilder")
    me, _ = table.duel()
    assert table.asked("ana", "check", member=me.id, skill="") == [(10,)]
    assert real_faces(table.typed("ana", "check", [7], member=me.id, skill="").lines[0]) == [[7]]


def test_a_roll_that_the_gm_wrote():
    table = RealTable("freeform")
    me, _ = table.duel()
    roll = {"member": me.id, "roll": table.state.game.options.rolls[0].name}
    faces = [1] * len(table.asked("ana", "roll", **roll)[0])
    assert real_faces(table.typed("ana", "roll", faces, **roll).lines[0]) == [faces]


@pytest.mark.parametrize("system", SYSTEMS)
def test_making_a_character_and_starting_a_fight_are_left_to_the_table(system):
    table = RealTable(system)
    table.typed("ben", "surprise_me", [])
    table.duel()
    table.typed("gm", "add_foes", [], tier="minion")
    table.typed("gm", "start_fight", [])
    assert table.fight


@pytest.mark.parametrize(("text", "face"), [("/r 1d10", 10), ("/r 1d100", 100), ("/r d%", 100)])
def test_a_zero_is_the_top_face_of_a_d10_or_of_percentile_dice(text, face):
    [line] = RealTable().typed("ana", "say", [0], text=text).lines
    assert real_faces(line) == [[face]]


def test_no_other_die_has_a_zero():
    with pytest.raises(Refusal, match="A d20 shows 1 to 20, not 0"):
        RealTable().typed("ana", "say", [0], text="/r 1d20")
