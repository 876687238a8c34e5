"""Names in right-to-left scripts, within the English sentences of the log."""

import re

from markupsafe import Markup

_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# Words of such letters, and the number that tells one foe from its fellows.
_NAME = re.compile(rf"([{_LETTER}]+(?:[ \u200c-]+[{_LETTER}]+)*(?: \d+\b)?)")


def isolated(sentence: str) -> str:
    """Left alone, such a name draws the numbers and names that follow it round to its other side."""
    pieces = _NAME.split(sentence)
    if len(pieces) == 1:
        return sentence
    return Markup().join(Markup("<bdi>%s</bdi>") % each if index % 2 else each for index, each in enumerate(pieces))
