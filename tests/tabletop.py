"""A table with no database or sockets, for testing rules through the same commands that browsers send."""

import re
from random import Random

import msgspec
import pytest

from campaigns.table.engine.changes import undone
from campaigns.table.engine.commands import read_command
from campaigns.table.engine.commands.seats import TakeSeat
from campaigns.table.engine.decide import decide
from campaigns.table.engine.entry import Marked
from campaigns.table.engine.seat import Ticket, Viewer
from campaigns.table.engine.state import from_records
from campaigns.table.view import log
from campaigns.table.view.layout import panels_for
from campaigns.table.view.panels import Renderer
from campaigns.table.view.visibility import Visibility, lines_for
from rules.dice.source import seeded_dice
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from tests.scripted import ScriptedDice

SEATS = {"gm": "gm", "ana": "player", "ben": "player", "sam": "spectator"}


def stored_again(state):
    return from_records(state.system, {key: msgspec.json.encode(each) for key, each in state.records().items()})


class Tabletop:
    """Seats are named by id: gm, ana, ben and sam. Every command is also checked to store and undo cleanly."""

    def __init__(self, system="nightlongs", seed=1):
        self.state = from_records(SYSTEMS[system], {})
        self.entries = []
        self.dice = seeded_dice(Random(seed))
        for seat, role in SEATS.items():
            self.state = decide(self.state, None, TakeSeat(seat, seat.title(), role), self.dice).state

    def do(self, by, command, /, *faces, **fields):
        """With faces, exactly those dice must be rolled. Without, the dice are seeded."""
        dice = ScriptedDice(*faces) if faces else self.dice
        frame = msgspec.json.encode({"command": command, **fields})
        before = self.state
        decision = decide(before, Ticket(by), read_command(before.system, frame), dice, self._recall(fields))
        assert not faces or not dice.faces, f"dice left over: {dice.faces}"
        assert decision.state.is_whole()
        assert stored_again(decision.state) == decision.state
        if decision.entry.undoable:
            assert undone(decision.state, decision.entry.changes) == before
        self.state = decision.state
        self.entries.append(decision.entry)
        return decision.entry

    def refused(self, by, command, /, *faces, **fields):
        with pytest.raises(Refusal) as refusal:
            self.do(by, command, *faces, **fields)
        return str(refusal.value)

    def _recall(self, fields):
        entry = next((each for each in self.entries if each.id == fields.get("entry")), None)
        marks = tuple(
            each.marking[0] for each in self.entries if each.marking and each.marking[1] == fields.get("entry")
        )
        took_back = entry and entry.is_undo and next(each for each in self.entries if each.id == entry.marking[1])
        return entry and Marked(entry, marks, took_back or None)

    def add(self, by, name, sheet, **fields):
        """Gives the new cast member's id."""
        self.do(by, "add_character", character={"name": name, "sheet": msgspec.to_builtins(sheet)}, **fields)
        return self.named(name).id

    def set(self, member, **numbers):
        for number, value in numbers.items():
            self.do("gm", "set_number", member=member, number=number, to=value)

    def next_turn(self, command="end_turn", by="gm"):
        return self.do(by, command, turn=self.fight.turn_id)

    def __getitem__(self, member_id):
        return self.state.game.cast[member_id]

    def named(self, name):
        return next(member for member in self.state.game.cast.values() if member.name == name)

    @property
    def fight(self):
        return self.state.game.fight

    @property
    def order(self):
        return [self[place.member].name for place in self.fight.order]

    @property
    def whose_turn(self):
        return self.fight.turn and self[self.fight.turn].name

    @property
    def prompts(self):
        return list(self.state.game.prompts.values())

    def viewer(self, seat):
        return Viewer.at(self.state.seats[seat])

    def visible(self, seat):
        return Visibility(self.state, ()).of(self.viewer(seat))

    def heard(self, seat, entry=None):
        """The words of an entry, by default the last, as that seat gets them."""
        return " ".join(line.text for line in lines_for(self.viewer(seat), entry or self.entries[-1]))

    def page(self, seat):
        """Every panel and log entry that the seat's browser would be sent, with line breaks folded as it draws them."""
        readings = [(entry, log.reading(self.viewer(seat), entry)) for entry in self.entries]
        entries = [log.render(entry, seen) for entry, seen in readings if seen.lines]
        return re.sub(r"\s*\n\s*", " ", "".join([*map(Renderer(), panels_for(self.visible(seat))), *entries]))
