"""Render the log for one viewer, as pages and as single entries."""

from collections.abc import Sequence
from itertools import islice

from markupsafe import Markup
from msgspec import Struct, json

from campaigns.table.engine.entry import Entry, EntryMark, secret_rolls
from campaigns.table.engine.seat import Viewer
from campaigns.table.store import loading
from campaigns.table.view.markup import macro
from campaigns.table.view.visibility import lines_for
from rules.play.lines import Line

PAGE = 50


class Reading(Struct, frozen=True):
    """A reading holds all that decides how an entry looks. Viewers with equal readings share one rendering."""

    lines: tuple[Line, ...]
    may_undo: bool
    may_reveal: bool
    may_redo: bool = False


class Sent(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: str
    text: str
    who: str = ""
    html: str = ""


class LogPage(Struct, frozen=True):
    html: Markup
    cursor: str


def reading(viewer: Viewer, entry: Entry) -> Reading:
    may = (entry.undoable, bool(secret_rolls(entry)), entry.is_undo) if viewer.is_gm else (False, False, False)
    return Reading(lines_for(viewer, entry), *may)


def render(entry: Entry, seen: Reading, marks: Sequence[EntryMark] = (), *, whole: bool = False) -> Markup:
    """Render an entry. Unless it is wanted `whole`, a crowd's initiative rolls are left for the browser to fetch."""
    return macro("table/log.jinja", "entry")(entry.id, entry.at, seen, marks, whole)


def as_sent(entry: Entry, lines: Sequence[Line], html: str = "") -> Sent:
    first = lines[0]
    text = "\n".join([line.text for line in lines])
    return Sent(entry.id, first.kind, text, first.speaker.name if first.speaker else "", html)


def page(campaign_id: str, viewer: Viewer, up_to: int) -> LogPage:
    """Render the last entries that the viewer may see, up to that number, after a button for older ones."""
    visible = (each for each in loading.entries_backwards(campaign_id, up_to, 2 * PAGE) if lines_for(viewer, each))
    found = list(islice(visible, PAGE + 1))
    shown = loading.with_marks(found[:PAGE][::-1])
    older = macro("table/log.jinja", "older")(shown[0].entry.id, viewer) if len(found) > PAGE else Markup()
    entries = Markup().join(render(each.entry, reading(viewer, each.entry), each.marks) for each in shown)
    return LogPage(older + entries, found[0].id if found else "")


def as_json(campaign_id: str, viewer: Viewer, up_to: int) -> bytes:
    """Give the viewer's whole log as JSON. Entries are encoded as they are read, which saves memory on a long log."""
    entries = (entry for batch in loading.batches_forwards(campaign_id, up_to) for entry in batch)
    told = (json.encode(as_sent(entry, lines)) for entry in entries if (lines := lines_for(viewer, entry)))
    return b"[%b]" % b",".join(told)
