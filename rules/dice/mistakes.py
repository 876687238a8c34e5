"""Builds the error messages for mistyped formulas. Each points at the mistake and suggests a fix."""

import re

from rules.refusal import Refusal

_CONTEXT = 20
_LETTERS = re.compile(r"[^\W\d_]+")
_DIE_WITHOUT_SIDES = re.compile(r"(?:^|[^\w!]|(?<![\w!])\d+)d$", re.IGNORECASE)
_MODIFIER_BEFORE_NUMBER = re.compile(r"[\d\s][a-z]{1,3}$", re.IGNORECASE)
_CLOSERS = {"(": ")", "{": "}"}

# The first pattern that covers the place where reading stopped gives the advice.
_KNOWN_SLIPS = [
    (r"//", "There is no “//”. Write / alone: the total is rounded down, and floor(…) rounds a part."),
    (r"\*\*|\^", "There are no powers. Multiply with a single *."),
    (r"(?<!d)%", "There is no remainder or percent sign. For a percentile die, write d%."),
    (r"=>", "For “or more”, write >=."),
    (r"=<", "For “or less”, write <=."),
    (r"(?<=[\d)}])[kp][<>=]", "Dice are kept or dropped by rank, as in kh3 or dl1. To count them, use cs>3."),
    (r"(?<=[\d)}])p\d", "Say which to drop: pl1 for the lowest, or ph1 for the highest."),
    (r"(?<=\d)ra(?=[\d<>=hl])", "To reroll and add, explode once: xo1."),
    (
        r"(?<=\d)(?:r[or]?|e|mi|ma)[hl]\d",
        "Only keep and drop go by rank. Name a face here, as in ro1 or mi2.",
    ),
    (
        r"(?<=[\d%])cf",
        "Fumbles are not marked, so leave Roll20's cf out. To count failures, use cs, as in 5d10cs<=2.",
    ),
    (r"\[[^\]]*$", "This “[” is never closed. End the tag with ], as in 2d6[fire]."),
    (r"@(?!\w)", "Name a sheet value after @, as in @dex or @{Spell Attack}."),
]


def refusal_at(text: str, place: int, advice: str) -> Refusal:
    start, end = max(0, place - _CONTEXT), place + _CONTEXT
    excerpt = f"{'…' if start else ''}{text[start:place]}▸{text[place:end]}{'…' if text[end:] else ''}"
    return Refusal(f"At “{excerpt}”: {advice}")


def stray_term(text: str, place: int, formula_end: int) -> Refusal:
    """Build the refusal for a term at `place` that no operator joins to the formula.

    Any words that were typed lie between `formula_end` and `place`.
    """
    before, term = text[:formula_end].rstrip(), text[place:].split()[0]
    if before.lower().endswith(" x"):
        return refusal_at(text, place, f"“x” explodes dice. To multiply, write {before[:-1]}* {term}.")
    if term.isdigit() and _MODIFIER_BEFORE_NUMBER.search(before):
        return refusal_at(text, place, f"A modifier touches its number. Write {before}{term}.")
    advice = f"Nothing joins “{term}” to the formula. Write {before} + {term}, or put # before a label."
    if drop := re.fullmatch(r"d(\d)", term, re.IGNORECASE):
        advice += f" To drop dice, write dl{drop[1]}."
    return refusal_at(text, place, advice)


def unclear_number(text: str, words_start: int, place: int) -> Refusal:
    """Build the refusal for a number among words that may or may not be arithmetic.

    It is arithmetic in "1d20 stealth-1", but not in "1d20 level-1".
    """
    formula, words = text[:words_start].rstrip(), text[words_start:]
    arithmetic = re.sub(r"^[xX]", "*", re.sub(r"^\(?\s*(\S+?)\s*(\w+)\b.*", r"\1\2", text[place:], flags=re.DOTALL))
    advice = f"If that is part of the roll, write {formula} {arithmetic}. If not, write {formula} # {words}."
    return refusal_at(text, place, advice)


def unreadable(source: str, place: int) -> Refusal:
    """Build the refusal for text that does not parse. `place` is where the parser stopped, which may be the end."""
    for pattern, advice in _KNOWN_SLIPS:
        for slip in re.finditer(pattern, source, re.IGNORECASE):
            if slip.start() <= place < slip.end():
                return refusal_at(source, slip.start(), advice)
    for word in _LETTERS.finditer(source):
        if word.start() <= place <= word.end() and (advice := _word_advice(source, word, place)):
            return refusal_at(source, word.start(), advice)
    return refusal_at(source, place, _general_advice(source, place))


def _word_advice(source: str, word: re.Match[str], place: int) -> str:
    before, after = source[: word.start()].rstrip(), source[word.end() :]
    if _DIE_WITHOUT_SIDES.search(source[: word.end()]):
        return "A die needs its number of sides, as in d6."
    if place == word.end():
        needs_number = word[0].lower() in {"d", "f", "cs", "mi", "min", "ma", "max"}
        if not needs_number and len(word[0]) <= 2:
            return ""
        if needs_number and before[-1:].isalnum():
            return f"“{word[0]}” needs a number after it, as in {word[0]}2."
    if before and (before[-1].isalnum() or before[-1] in ")}]!%"):
        return f"“{word[0]}” is not a modifier. For a label, write {before} # {word[0]}{after}."
    if after.startswith("("):
        return f"There is no function “{word[0]}”. There are floor, ceil, round, abs, min and max."
    return f"“{word[0]}” is not a number or a die. For a sheet value, write @{word[0]}; a label goes after #."


def _general_advice(source: str, place: int) -> str:
    unclosed: list[str] = []
    for character in re.sub(r"\[[^\]]*\]", "", source[:place]):
        if character in _CLOSERS:
            unclosed.append(_CLOSERS[character])
        elif character in _CLOSERS.values() and unclosed:
            unclosed.pop()
    found, last = source[place : place + 1], source[:place].rstrip()[-1:]
    if found in {")", "}", "]"} and not unclosed:
        return f"This “{found}” closes nothing. Remove it, or open a bracket earlier."
    if not (last.isalnum() or last in {")", "}", "]", "!", "%"}):
        return "A number or a die belongs here, as in 1d20 + 5."
    if unclosed and found in {"", ")", "}"}:
        return f"A bracket is still open. Close it with “{unclosed[-1]}”."
    if found == ",":
        return "A list goes in braces, as in {1d8, 1d6}kh1. Decimals take a point, as in 1.5."
    return f"“{found}” does not fit here. Join parts with + - * or /, and put # before a label."
