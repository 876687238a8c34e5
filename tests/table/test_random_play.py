"""Every seat presses random buttons on its own page. Nothing may break, and a hidden foe must stay unknown."""

import json
from contextlib import suppress
from html.parser import HTMLParser
from random import Random

import pytest
from django.template.loader import render_to_string

from campaigns.table.layout import panels_for, sections_for
from campaigns.table.memo import Memo
from campaigns.table.panels import Renderer
from campaigns.table.sight import Sights
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from tests.tabletop import SEATS, Tabletop

STEPS = 100
SECRET = "XYZZY"
TYPED = ("", "Grit", "@Grit", "1d6+@Grit", "2d6", "7", "unaware", "held", "hiding", "{x} <b> ’", "/br d6")


class Buttons(HTMLParser):
    """Each `data-send` in some HTML, with the fields that static/js/commands.js would add to it."""

    def __init__(self, html):
        super().__init__()
        self.found, self.form, self.boost = [], None, ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.boost = attrs.get("data-boost", self.boost)
        if tag == "form":
            self.form = []
        if "data-send" in attrs and "disabled" not in attrs:
            alone = attrs.get("type") == "button" and "data-with-fields" not in attrs
            self.found.append((json.loads(attrs["data-send"]), [] if alone or self.form is None else self.form))
        elif self.form is not None and tag == "option":
            self.form[-1]["options"].append(attrs["value"])
        elif self.form is not None and tag != "button" and "name" in attrs:
            self.form.append({"type": tag, "options": [], "boost": attrs["name"] == self.boost, **attrs})

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


def filled(random, fields):
    values = {}
    for field in random.sample(fields, len(fields)):
        name, kind, value = field["name"], field["type"], field.get("value", "")
        if name.endswith("[]"):
            values.setdefault(name[:-2], []).extend([value] * random.randrange(2))
            continue
        if kind == "select":
            value = random.choice(field["options"] or [""])
        elif kind == "checkbox":
            value = ("checked" in field) != (random.random() < 0.3)
        elif kind == "number" and random.random() < 0.4:
            value = str(random.choice([0, 1, 2, 5, field.get("min", -1), field.get("max", 99)]))
        elif kind in ("text", "textarea") and random.random() < (0.2 if value else 0.8):
            value = random.choice(TYPED)
        if value != "" or kind != "number":
            *path, last = name.split(".")
            holder = values
            for step in path:
                holder = holder.setdefault(step, {})
            holder[last] = int(value) if field["boost"] else value
    return values


def screen(table, seat, random, render, memo):
    """The seat's panels, and the dialogs of one cast member."""
    sight = table.sight(seat)
    panels = panels_for(sight)
    kept = sections_for(Sights(table.state, (), memo).of(sight.viewer), memo)
    assert [panel for section in kept for panel in section] == panels, "something remembered has gone stale"
    parts = list(map(render, panels))
    if figures := list(sight.cast.values()):
        turn = sight.fight and sight.cast.get(sight.fight.turn)
        figure = random.choice([random.choice(figures), *([turn] if turn else []), *sight.own])
        for dialog in ("member", "actions") if sight.controls(figure) else ("member",):
            parts.append(render_to_string(f"table/{dialog}.jinja", {"sight": sight, "figure": figure}))
    return "".join(parts)


def pressed(random, html, system):
    """By kind of command, however many buttons each has. The game's own are the likeliest."""
    kinds = {}
    for command, fields in Buttons(html).found:
        kinds.setdefault(command["command"], []).append((command, fields))
    if not kinds:
        return {"command": "say", "text": random.choice(TYPED)}
    own = {each.__struct_config__.tag for each in SYSTEMS[system].commands}
    (kind,) = random.choices(list(kinds), [4 if each in own else 1 for each in kinds])
    command, fields = random.choice(kinds[kind])
    return filled(random, fields) | command


def play(system, seed, steps):
    random, table, render, memo = Random(seed), Tabletop(system, seed), Renderer(), Memo()
    for seat in ("ana", "ben"):
        table.do(seat, "surprise_me")
    table.do("gm", "add_foes", tier="minion", count=2)
    table.do("gm", "add_foes", tier="boss", count=1, name=SECRET, hidden=True)
    secret, first = table.named(SECRET).id, len(table.entries)
    table.do("gm", "start_fight")
    screens = {seat: screen(table, seat, random, render, memo) for seat in SEATS}
    for _ in range(steps):
        seat = random.choice(["gm", "gm", "gm", "ana", "ana", "ben", "ben"] * 4 + ["sam"])
        command = pressed(random, screens[seat], system)
        undoable = [each.id for each in table.entries[first:] if each.undoable]
        if seat == "gm" and undoable and random.random() < 0.2:
            command = {"command": "undo", "entry": random.choice(undoable[-random.choice([1, 5, 50]) :])}
        elif table.fight and random.random() < 0.1:
            seat, command = "gm", {"command": "end_turn", "turn": table.fight.turn_id}
        name, member = command.pop("command"), table.state.game.cast.get(command.get("member"))
        shows_secret = name == "hide_member" and member and SECRET in member.name
        if shows_secret or (name == "add_foes" and len(table.state.game.cast) > 8):
            continue
        with suppress(Refusal):
            table.do(seat, name, **command)
        screens = {seat: screen(table, seat, random, render, memo) for seat in SEATS}
        for seat in SEATS.keys() - {"gm"}:
            seen = screens[seat] + table.heard(seat)
            assert SECRET not in seen and secret not in seen, f"{name} showed {seat} the hidden foe"
    for seat in SEATS:
        assert (SECRET in table.page(seat)) == (seat == "gm")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", SYSTEMS)
def test_random_play_breaks_nothing_and_keeps_a_hidden_foe_secret(system, seed):
    play(system, seed, STEPS)
