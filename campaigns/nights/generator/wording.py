"""Filling an outline's blanks: {row.field} from the tables, and <one|of|these>."""

import re
from collections.abc import Callable
from random import Random
from typing import Any

_BLANK = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
_CHOICE = re.compile(r"<([^<>]*)>")
_LINK = re.compile(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]")
_SENTENCE_START = re.compile(r"(?:\A|[.!?]”? |\n|“|:\*\* )\Z")
_FIRST_LETTER = re.compile(r"\A(\[\[[^\]|]*\|)?(\w)")


def reworded(value: Any, change: Callable[[str], str]) -> Any:
    """Plain data with every string in it changed."""
    if isinstance(value, dict):
        return {key: reworded(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [reworded(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def unlinked(text: str) -> str:
    return _LINK.sub(r"\1", text)


def capitalised(text: str) -> str:
    return _FIRST_LETTER.sub(lambda match: (match[1] or "") + match[2].upper(), text)


def filled(text: str, row: Callable[[str], object], wording: str) -> str:
    """A blank that begins a sentence gets a capital, unless it is the whole text, which may be a phrase or a key."""

    def fill(match: re.Match[str]) -> str:
        found = row(match[1])
        words = filled(str(getattr(found, match[2]) if match[2] else found), row, wording)
        begins = text.rstrip("”")[-1] in ".!?" and _SENTENCE_START.search(match.string, 0, match.start())
        return capitalised(words) if begins else words

    text = _CHOICE.sub(lambda match: Random(wording + match[1]).choice(match[1].split("|")), text.strip())
    return _BLANK.sub(fill, text)
