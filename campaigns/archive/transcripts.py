"""Write the log, as far as one viewer may read it, as Markdown or CSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import IO

from campaigns.table.engine.entry import EntryMark
from campaigns.table.engine.seat import Viewer
from campaigns.table.store import loading
from campaigns.table.view.visibility import lines_for
from rules.play.lines import Line

Told = tuple[datetime, Line, tuple[EntryMark, ...]]

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff]")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>&~|#$]|=(?==)|%(?=%)|(?<=:)/|^[-+=]", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])", re.MULTILINE)
# This finds where a formula could begin. That is not only at the start of a cell, because a spreadsheet whose
# separator is a semicolon or a tab begins new cells inside ours.
_BEFORE_A_FORMULA = re.compile(r'(?:\A|[;\t\r\n])(?:[^\S\t\r\n]|")*+(?=[=+\-@＝＋－＠])')


def told(campaign_id: str, viewer: Viewer, up_to: int) -> Iterator[Told]:
    for entries in loading.batches_forwards(campaign_id, up_to):
        for each in loading.with_marks(entries):
            at = datetime.fromtimestamp(each.entry.at, UTC)
            yield from ((at, line, each.marks) for line in lines_for(viewer, each.entry))


def _dice(line: Line) -> str:
    return "; ".join(throw.working for throw in line.throws if throw.working)


def _as_words(text: str) -> str:
    lines = (each.strip() for each in _CONTROLS.sub("", text).splitlines())
    escaped = _MARKDOWN_SIGNS.sub(lambda sign: "\\" + sign[0], "\n".join(filter(None, lines)))
    return _LIST_NUMBER.sub(r"\g<0>\\", escaped).replace("\n", "  \n  ")


def write_markdown(file: IO[str], title: str, lines: Iterable[Told]) -> None:
    file.write(f"# {_as_words(title)}\n\nTimes are UTC.\n")
    day = None
    for at, line, marks in lines:
        if at.date() != day:
            day = at.date()
            file.write(f"\n## {day.day} {day:%B %Y}\n\n")
        text = _as_words(line.text)
        if line.speaker and line.kind in ("say", "whisper"):
            text = f"**{_as_words(line.speaker.name)}**: {text}"
        asides = filter(None, (_dice(line), line.audience.note, *(mark.capitalize() for mark in marks)))
        file.write(f"- {at.hour:02}:{at.minute:02} {text}{''.join(f' *({_as_words(each)})*' for each in asides)}\n")


def _as_text(cell: str) -> str:
    return _BEFORE_A_FORMULA.sub(lambda before: before[0] + "'", _CONTROLS.sub("", cell))


def write_csv(file: IO[str], title: str, lines: Iterable[Told]) -> None:
    # Without a byte-order mark, Excel reads UTF-8 as the machine's own code page.
    file.write("\ufeff")
    sheet = csv.writer(file, quoting=csv.QUOTE_ALL)
    sheet.writerow(["time_utc", "kind", "who", "text", "dice", "secret", "marks"])
    for at, line, marks in lines:
        who = line.speaker.name if line.speaker else ""
        cells = (line.kind, who, line.text, _dice(line), line.audience.note, " ".join(marks))
        sheet.writerow([f"{at:%Y-%m-%d %H:%M:%S}", *map(_as_text, cells)])
