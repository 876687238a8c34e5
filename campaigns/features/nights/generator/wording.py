"""Fills the blanks in an outline.

{row.field} takes a value from the tables. <one|of|these> picks one choice. In <a|b||c|d>, a grave setting picks from
the choices after the ||, and any other setting from those before it.
"""

import re
from collections.abc import Callable
from random import Random
from typing import Any

_BLANK = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
_CHOICE = re.compile(r"<([^<>]*)>")
_SENTENCE_START = re.compile(r"(?:\A|[.!?]”? |\n|“|:\*\* )\Z")
_FIRST_LETTER = re.compile(r"\A(\[\[[^\]|]*\|)?(\w)")


def reworded(value: Any, change: Callable[[str], str]) -> Any:
    """Return a copy of plain data with `change` applied to every string in it."""
    if isinstance(value, dict):
        return {key: reworded(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [reworded(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def capitalised(text: str) -> str:
    return _FIRST_LETTER.sub(lambda match: (match[1] or "") + match[2].upper(), text)


def _chosen(text: str, wording: str, grave: bool) -> str:
    """Replace each <one|of|these> with one of its choices. Choices can be nested, and the innermost are made first."""

    def choose(match: re.Match[str]) -> str:
        options = match[1].split("||")[-1 if grave else 0].split("|")
        return Random(wording + match[1]).choice(options) if len(options) > 1 else options[0]

    while _CHOICE.search(text):
        text = _CHOICE.sub(choose, text)
    return text


def filled(text: str, row: Callable[[str], object], wording: str, grave: bool = False) -> str:
    """Make the text's choices and fill its blanks. A blank that begins a sentence gets a capital letter.

    A single line with no closing punctuation is a phrase or a key, so it gets no capital.
    """
    text = _chosen(text.strip(), wording, grave)
    is_prose = "\n" in text or text.rstrip("”").endswith((".", "!", "?"))
    written, position = "", 0
    for blank in _BLANK.finditer(text):
        written += text[position : blank.start()]
        found = row(blank[1])
        words = filled(str(getattr(found, blank[2]) if blank[2] else found), row, wording, grave)
        written += capitalised(words) if is_prose and _SENTENCE_START.search(written) else words
        position = blank.end()
    return written + text[position:]
