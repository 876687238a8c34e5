"""Playing a night with scripted dice, and reading its recap."""

import msgspec
from asgiref.sync import async_to_sync

from campaigns.features.lore.commands import Announce
from campaigns.features.lore.models import Page
from campaigns.features.recaps.state import Recaps
from campaigns.table.engine.commands import read_command
from campaigns.table.store import loading
from campaigns.table.transport.open_tables import open_tables
from rules.play.lines import EVERYONE, Line
from tests.scripted import ScriptedDice


class Evening:
    def __init__(self, at):
        self.at = at
        self.gm = next(seat.name for seat in at.state.seats.values() if seat.role == "gm")

    def do(self, by, command, /, *faces, **fields):
        """Gives the new entry's id."""
        if faces:
            async_to_sync(open_tables.open)(self.at.id).dice = ScriptedDice(*faces)
        frame = msgspec.json.encode({"command": command, **fields})
        self.at.perform(self.gm if by == "gm" else by, read_command(self.at.state.system, frame))
        return self.last_entry

    def tell(self, kind, text, audience=EVERYONE):
        self.at.perform(self.gm, Announce((Line(kind, text, audience),)))
        return self.last_entry

    @property
    def last_entry(self):
        return next(loading.entries_backwards(self.at.id, loading.load_state(self.at.id)[1], 1)).id

    def end(self):
        self.do("gm", "end_night")
        assert self.at.gm.post(f"{self.at.table}recap").status_code == 204
        return Page.objects.get(id=self.at.state[Recaps].page)

    def get(self, who, path, /, **query):
        return getattr(self.at, who).get(self.at.table + path, query)

    def share(self, page):
        assert self.at.gm.post(f"{self.at.table}lore/{page.id}/share", {"show": 1}).status_code == 204
