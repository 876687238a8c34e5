"""Separates a formula from the words typed in and after it. Spaces matter only here; the grammar ignores them."""

import re
from typing import NamedTuple

from rules.dice.grammar import ACTIONS, ADVANTAGES, COMPARISON_START, FUNCTION_NAME, any_of
from rules.dice.limits import MAX_NESTING
from rules.dice.mistakes import refusal_at, stray_term, unclear_number

# Tags, sheet names and the space after a function are matched only so that they are skipped.
_LANDMARKS = re.compile(
    rf"\[[^\[\]]*\]|@\{{[^{{}}]*\}}|(?<!\w){FUNCTION_NAME}\s+(?=\()"
    r"|(?P<open>[({])|(?P<close>[)}])|(?P<mark>#)|(?P<gap>(?:(?<=[\w!)}\]])|(?<=d%))(?:\s+|,\s*(?=with\b|adv|dis)))",
    re.IGNORECASE,
)
_CONTINUATION = re.compile(rf"(?!\*\*[^\W\d])[-+−–*×/÷%^,)}}\[#]|{COMPARISON_START}")
_DIE = r"\d*d(?:[\d%(@]|f\b)|\d+w\d"
_TERM = re.compile(rf"{_DIE}|\d*\.?\d+(?!\w)|@|[({{][-\s(]*(?:[\d@]|d\d)|{FUNCTION_NAME}\(", re.IGNORECASE)
_WORD = re.compile(r"(?:[\w!'’]|-(?=[^\W\d]{2}))+")
_MODIFIER_WORDS = [*ACTIONS, *ADVANTAGES]
_MODIFIERS = re.compile(rf"(?>{any_of(_MODIFIER_WORDS)}[0-9]*)+", re.IGNORECASE)
_NEEDS_AMOUNT = {"min", "mi", "max", "ma", "cs", "f", "d"}
_AMOUNT = re.compile(rf"[@(]|\s*(?:{COMPARISON_START}|[0-9])")

_OPERATOR_WORDS = {"plus": "+", "minus": "-", "times": "*"}
_ADVANTAGE = rf"(?P<lead>(?:with|at|w/)\s*)?(?P<edge>{any_of(ADVANTAGES)})(?![\w'’-])"
_NOT_A_MODIFIER_AFTER = re.compile(r"\b(?:no|not|without|the|an?)\s+$", re.IGNORECASE)
_HAS_D20 = re.compile(r"[dw]20(?!\d)", re.IGNORECASE)

# This matches what can interrupt a run of words. Its first choice, such as "2-3" or "1/2", is only skipped.
_IN_WORDS = re.compile(
    r"(?<![\w.])\d+[-–/]\d+\b"
    r"|(?P<in_full>\b(?P<verb>drop|keep)\s+(?:the\s+)?(?P<before>\d+)?\s*(?P<end>low|high)(?:est)?\b\s*(?P<after>\d+)?)"
    rf"|(?P<advantage>(?P<bracket>\(\s*)?\b{_ADVANTAGE}(?(bracket)\s*\))(?:[!.]$)?)"
    rf"|(?P<unclear>(?<=\w)[-–/]\d+\b|\(\s*[-+−–]\s*\d+\s*\)|\b[x×]\s?\d+\b)"
    rf"|(?P<arithmetic>(?:[-+−–*×/÷]|{COMPARISON_START})[-+−–=>\s]*(?={_TERM.pattern})|\b(?:[kd][hl]|r[or])\d+\b)"
    rf"|(?P<operator>\b{any_of(_OPERATOR_WORDS)}\s+(?={_TERM.pattern}))"
    r"|(?P<stray>\b(?:\d*d(?:\d|%)|\d+w\d|\d+df\b))"
    r"|(?P<mark>#)|(?P<open>[({])|(?P<close>[)}])|(?P<comma>,)",
    re.IGNORECASE,
)


class Labelled(NamedTuple):
    source: str
    label: str = ""
    is_unmarked: bool = False
    """Whether some words were typed without # or [ ] to set them apart."""


class _Words(NamedTuple):
    text: str
    formula: str
    """The symbols for any part of the formula that was typed as words, such as "+" for "plus"."""
    end: int


def split_label(text: str) -> Labelled:
    """Split typed text into a formula and its label.

    A single run of words labels the whole roll. If there are several, each becomes a tag on the term before it.
    """
    pieces: list[tuple[str, str]] = []
    formula, marked = "", ""
    depth = copied = place = 0
    while landmark := _LANDMARKS.search(text, place):
        start, place = landmark.span()
        match landmark.lastgroup:
            case "open":
                depth += 1
                if depth > MAX_NESTING:
                    raise refusal_at(text, start, f"Brackets nest too deeply: the limit is {MAX_NESTING}.")
            case "close":
                depth -= 1
            case "mark":
                text, marked = text[:start].rstrip(), text[place:].strip()
            case "gap" if _starts_words(text, place):
                words = _read_words(text, place, in_brackets=depth > 0)
                formula += text[copied:start]
                if words.text:
                    pieces.append((formula, words.text))
                    formula = ""
                formula += words.formula
                copied = place = words.end
    formula += text[copied:]

    if len(pieces) == 1 and not marked:
        [(before, label)] = pieces
        return Labelled((before + formula).rstrip(), label, is_unmarked=True)
    tagged = "".join(f"{before}[{re.sub(r'[][]', '', tag)}]" for before, tag in pieces)
    return Labelled((tagged + formula).rstrip(), marked, is_unmarked=bool(pieces))


def _starts_words(text: str, place: int) -> bool:
    if _CONTINUATION.match(text, place):
        return False
    if _TERM.match(text, place):
        raise stray_term(text, place, formula_end=place)
    if text.startswith("!= ", place):
        raise refusal_at(text, place, "“!” explodes dice. For “is not”, write <>.")
    return not _is_modifier(text, place)


def _is_modifier(text: str, place: int) -> bool:
    found = _WORD.match(text, place)
    if not found:
        return False
    word = found[0].lower()
    if word in _NEEDS_AMOUNT:
        return bool(_AMOUNT.match(text, found.end()))
    if word.rstrip("!") in ADVANTAGES:
        # `_read_words` deals with advantage, because it may have punctuation around it.
        return False
    # "rose" is a word, though it could be read as ro, s and e.
    return word in _MODIFIER_WORDS if word.isalpha() else bool(_MODIFIERS.fullmatch(word))


def _read_words(text: str, start: int, *, in_brackets: bool) -> _Words:
    """Read words until the formula starts again. Refuse them if they seem to contain a part of the formula."""

    def until(end: int, formula: str = " ", resume: int | None = None) -> _Words:
        return _Words(text[start:end].rstrip(" ,:;"), formula, end if resume is None else resume)

    opened = 0
    for found in _IN_WORDS.finditer(text, start):
        place, kind = found.start(), found.lastgroup
        opened += (kind == "open") - (kind == "close")
        if kind == "mark" or (in_brackets and (opened < 0 or (kind == "comma" and not opened))):
            return until(place, "")
        if kind == "in_full":
            modifier = f"{found['verb'][0]}{found['end'][0]}{found['before'] or found['after'] or 1}".lower()
            raise refusal_at(text, place, f"Write that as {text[:start].rstrip()}{modifier}.")
        if kind == "stray" and not _is_only_mentioned(text[start:place]):
            raise stray_term(text, place, formula_end=start)
        if kind == "unclear" or (opened > 0 and kind in ("arithmetic", "operator")):
            raise unclear_number(text, start, place)
        if kind == "arithmetic":
            return until(place)
        if kind == "operator":
            return until(place, f" {_OPERATOR_WORDS[found[0].strip().lower()]} ", found.end())
        if kind == "advantage" and not opened and _asks_for_advantage(text, start, found):
            return until(place, f" {found['edge']}", found.end())
    return until(len(text), "")


def _is_only_mentioned(words_before: str) -> bool:
    """Say whether the die after these words is only talked about, as in "I lost a d4".

    In "and a d4" or "attack d4", the die is meant to be rolled.
    """
    *_, joiner, article = ["", "", *words_before.lower().split()]
    return article in ("a", "the", "my") and joiner not in ("and", "add", "adding", "+", "&", *_OPERATOR_WORDS)


def _asks_for_advantage(text: str, start: int, found: re.Match[str]) -> bool:
    """Say whether "advantage" modifies the roll. It may be an ordinary word, as in Fate's "4dF create advantage"."""
    if found.start() == start or found["lead"] or found["bracket"]:
        return True
    return bool(_HAS_D20.search(text, 0, start)) and not _NOT_A_MODIFIER_AFTER.search(text[: found.start()])
