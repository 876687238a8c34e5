"""Keeps names in right-to-left scripts in their place within the log's English sentences."""

import re

from markupsafe import Markup

_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# A name is words of those letters, and then any number that tells identical foes apart.
_NAME = re.compile(rf"([{_LETTER}]+(?:[ \u200c-]+[{_LETTER}]+)*(?: \d+\b)?)")


def isolated(sentence: str) -> str:
    """Wrap each right-to-left name in <bdi>, or a browser would move the numbers and names after it to its left."""
    pieces = _NAME.split(sentence)
    if len(pieces) == 1:
        return sentence
    return Markup().join(Markup("<bdi>%s</bdi>") % each if index % 2 else each for index, each in enumerate(pieces))
