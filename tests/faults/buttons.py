"""The commands that a page offers, with their forms filled in at random."""

import json
from functools import lru_cache
from html.parser import HTMLParser

TYPED = ("", "Grit", "@Grit", "1d6+@Grit", "2d6", "7", "unaware", "held", "hiding", "{x} <b> ’", "/br d6", "/r d6 # x")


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


@lru_cache(maxsize=512)
def buttons_in(html):
    return Buttons(html).found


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
