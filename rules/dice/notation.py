"""Parses typed text into a `Formula`."""

import re
from functools import lru_cache

from lark import UnexpectedInput, UnexpectedToken

from rules.dice.building import build
from rules.dice.grammar import FUNCTION_NAME, parser
from rules.dice.labels import split_label
from rules.dice.limits import MAX_CHARACTERS
from rules.dice.mistakes import unreadable
from rules.dice.steps import refuse_foregone
from rules.dice.tree import Formula, has_dice
from rules.refusal import Refusal

__all__ = ["Formula", "is_bare_formula", "parse"]

# The German "W" needs its count here, since "w8" is also how people write "wait".
_DIE = r"(?:d[0-9%f(@]|[0-9]+w[0-9])"
_MIGHT_ROLL = re.compile(rf"\s*+(?:{_DIE}|(?:[-+−–0-9.({{@]|{FUNCTION_NAME}\s*\().*?{_DIE})", re.I | re.S)


@lru_cache(maxsize=512)
def parse(text: str) -> Formula:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"That formula is too long: the limit is {MAX_CHARACTERS} characters.")
    source, label, is_unmarked = split_label(text.strip())
    if not source:
        raise Refusal("There is nothing to roll. Type a formula, such as 2d6+1.")
    try:
        parsed = parser().parse(source)
    except UnexpectedInput as stopped:
        ran_out = isinstance(stopped, UnexpectedToken) and stopped.token.type == "$END"
        raise unreadable(source, len(source) if ran_out else stopped.pos_in_stream or 0) from None
    tree = build(parsed, source)
    refuse_foregone(tree)
    return Formula(tree, source, label, has_dice(tree), is_unmarked)


def is_bare_formula(text: str) -> bool:
    """Say whether a chat message is a roll without needing /r. Ordinary talk fails on its first few characters."""
    if len(text) > MAX_CHARACTERS or not _MIGHT_ROLL.match(text):
        return False
    try:
        formula = parse(text)
    except Refusal:
        return False
    return formula.has_dice and not formula.has_unmarked_label
