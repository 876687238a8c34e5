"""Where a formula ends and its label begins. Spaces matter only here; the grammar ignores them."""

import re
from typing import NamedTuple

from rules.dice.grammar import ACTIONS, ADVANTAGES, COMPARISON_START, FUNCTION_NAME, any_of
from rules.dice.limits import MAX_NESTING
from rules.dice.mistakes import refusal_at, stray_term

# Tags, sheet names and the space after a function are matched only in order to be passed over.
_LANDMARKS = re.compile(
    rf"\[[^\[\]]*\]|@\{{[^{{}}]*\}}|(?<!\w){FUNCTION_NAME}\s+(?=\()"
    r"|(?P<open>[({])|(?P<close>[)}])|(?P<mark>#)|(?P<gap>(?:(?<=[\w!)}\]])|(?<=d%))\s+)",
    re.IGNORECASE,
)
_CONTINUATION = re.compile(rf"(?!\*\*[^\W\d])[-+−–*×/÷%^,)}}\[#]|{COMPARISON_START}")
_TERM = re.compile(rf"\d*d(?:[\d%(@]|f\b)|\d*\.?\d+(?!\w)|@|[({{][-\s(]*(?:[\d@]|d\d)|{FUNCTION_NAME}\(", re.IGNORECASE)
_WORD = re.compile(r"(?:[\w!'’]|-(?=[^\W\d]{2}))+")
_MODIFIER_WORDS = [*ACTIONS, *ADVANTAGES]
_MODIFIERS = re.compile(rf"(?>{any_of(_MODIFIER_WORDS)}[0-9]*)+", re.IGNORECASE)
_IN_WORDS = re.compile(
    r"(?P<verb>drop|keep)\s+(?:the\s+)?(?P<before>\d+)?\s*(?P<end>low|high)(?:est)?\b\s*(?P<after>\d+)?", re.IGNORECASE
)
_NEEDS_AMOUNT = {"min", "mi", "max", "ma", "cs", "f", "d"}
_AMOUNT = re.compile(rf"[@(]|\s*(?:{COMPARISON_START}|[0-9])")


class Labelled(NamedTuple):
    source: str
    label: str = ""
    is_unmarked: bool = False


def split_label(text: str) -> Labelled:
    depth = 0
    for landmark in _LANDMARKS.finditer(text):
        start, end = landmark.span()
        match landmark.lastgroup:
            case "open":
                depth += 1
                if depth > MAX_NESTING:
                    raise refusal_at(text, start, f"Brackets nest too deeply: the limit is {MAX_NESTING}.")
            case "close":
                depth -= 1
            case "mark":
                return Labelled(text[:start].rstrip(), text[end:].strip())
            case "gap" if _starts_label(text, end) and depth <= 0:
                return Labelled(text[:start], text[end:], is_unmarked=True)
    return Labelled(text)


def _starts_label(text: str, place: int) -> bool:
    if _CONTINUATION.match(text, place):
        return False
    if _TERM.match(text, place):
        raise stray_term(text, place)
    if text.startswith("!= ", place):
        raise refusal_at(text, place, "“!” explodes dice. For “is not”, write <>.")
    if said := _IN_WORDS.match(text, place):
        modifier = f"{said['verb'][0]}{said['end'][0]}{said['before'] or said['after'] or 1}".lower()
        raise refusal_at(text, place, f"Write that as {text[:place].rstrip()}{modifier}.")
    return not _is_modifier(text, place)


def _is_modifier(text: str, place: int) -> bool:
    found = _WORD.match(text, place)
    if not found:
        return False
    word = found[0].lower()
    if word in _NEEDS_AMOUNT:
        return bool(_AMOUNT.match(text, found.end()))
    # "rose" is a word, though it could be read as ro, s and e.
    return word in _MODIFIER_WORDS if word.isalpha() else bool(_MODIFIERS.fullmatch(word))
