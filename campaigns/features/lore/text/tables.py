"""Reads random tables: Markdown tables with a column that is headed by a roll and lists its totals."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import pairwise

from markdown_it.token import Token
from msgspec import Struct

from campaigns.features.lore.text.syntax import plain_text
from rules.dice.notation import is_bare_formula
from rules.refusal import Refusal

ENDLESS = 2**53
MOST_COLUMNS = 60

_ROLL_WORDS = re.compile(r"\b(?:dice|die|rolls?|results?|totals?)\b(?: an?\b)?:?")
_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
_NAMES_A_DIE = re.compile(r"\b\d*d(?:\d+\b|%)")
_ONE_DIE = re.compile(r"1?[dw](10+|%)")
_DASHES = str.maketrans("‐‑‒–—−", "------")
_SEPARATOR = re.compile(r"[,/&]|\b(?:or|and)\b(?= *-?\d)")
_NUMBER = r"(-?\d{1,6})"
_RANGE = re.compile(rf"{_NUMBER}(?: *(?:-+|to|\.\.+|…|~) *{_NUMBER})?\.?")
_OR_MORE = re.compile(rf"{_NUMBER} *(?:\+|(?:or|and) (?:more|higher|above|over|up))|(?:>=|≥) *{_NUMBER}")
_OR_LESS = re.compile(rf"{_NUMBER} *(?:-|(?:or|and) (?:less|lower|below|under))|(?:<=|≤|up to) *{_NUMBER}")
_BEYOND = re.compile(rf"([<>]) *{_NUMBER}")

Row = tuple[int, int, str]
"""A row's lowest total, its highest total, and its result."""


class RandomTable(Struct, frozen=True):
    id: str
    formula: str
    title: str
    rows: tuple[Row, ...] = ()
    problem: str = ""
    """Says why the table cannot be rolled on. It is empty if there is no problem."""


class _Columns(Struct):
    """A column of totals, with the columns of results to its right."""

    heading: str
    title: str
    cells: list[tuple[str, str]]


def random_tables(tokens: Sequence[Token]) -> dict[int, list[RandomTable]]:
    """Find the random tables, keyed by the index of each Markdown table's first token.

    One Markdown table can hold several random tables side by side.
    """
    found: dict[int, list[RandomTable]] = {}
    grid: list[list[str]] = []
    start = -1
    for index, token in enumerate(tokens):
        if token.type == "table_open":
            start, grid = index, []
        elif token.type == "tr_open":
            grid.append([])
        elif token.type == "inline" and start >= 0:
            grid[-1].append(plain_text([token]).strip())
        elif token.type == "table_close":
            if tables := _tables_in(grid):
                found[start] = tables
            start = -1
    return found


def _tables_in(grid: list[list[str]]) -> list[RandomTable]:
    """Read the random tables in a grid of cells.

    A long table is often printed in pieces side by side. A piece that continues the one before is joined to it.
    """
    joined: list[_Columns] = []
    try:
        pieces = list(_columns_in(grid))
    except Refusal as problem:
        return [RandomTable("", "", "", problem=str(problem))]
    for columns in pieces:
        if joined and _continues(joined[-1], columns):
            joined[-1].cells += columns.cells
        else:
            joined.append(columns)
    return [_table(columns) for columns in joined]


def _columns_in(grid: list[list[str]]) -> Iterator[_Columns]:
    headings, *body = grid

    def lists_totals(column: int) -> bool:
        heading = headings[column].lower()
        is_roll = _formula_in(heading) or _NAMES_A_DIE.search(heading) or re.fullmatch("roll|dice|die", heading)
        if not is_roll or column == len(headings) - 1:
            return False
        # A heading such as "Damage (d6)" can also stand over words.
        return any(re.search(r"\d", row[0]) for row in body) if column == 0 else _is_totals(body[0][column])

    starts = [column for column in range(len(headings)) if lists_totals(column)] if body else []
    if starts[:1] != [0]:
        return
    if len(headings) > MOST_COLUMNS:
        raise Refusal(f"it has more than {MOST_COLUMNS} columns.")
    # Results need a column of their own, so two columns of totals are never side by side.
    starts = [start for before, start in pairwise([-2, *starts]) if start > before + 1]
    for start, end in pairwise([*starts, len(headings)]):
        cells = [(row[start], " · ".join(filter(None, row[start + 1 : end]))) for row in body]
        filled = [(totals, words) for totals, words in cells if (totals + words).translate(_DASHES).strip("-")]
        yield _Columns(headings[start], headings[start + 1] or "a table", filled)


def _continues(first: _Columns, second: _Columns) -> bool:
    if _formula_in(first.heading) != _formula_in(second.heading):
        return False
    both = _table(_Columns(first.heading, first.title, first.cells + second.cells))
    is_same_list = first.title == second.title and first.cells[:1] != [] and first.cells[0][0] != second.cells[0][0]
    return not both.problem or is_same_list


def _formula_in(heading: str) -> str:
    """Return the roll in a heading such as `d6`, `Roll (d6)`, `dice: 2d6` or `Weather (d8)`, or an empty string."""
    heading = heading.lower()[:200]
    readings = (heading, _ROLL_WORDS.sub("", heading), *_IN_BRACKETS.findall(heading))
    tidied = (re.sub(r"^\(([^()]*)\)$", r"\1", each.strip()) for each in readings)
    return next(filter(is_bare_formula, tidied), "")


def _table(columns: _Columns) -> RandomTable:
    table_id, formula = sha256(repr(columns).encode()).hexdigest()[:16], _formula_in(columns.heading)
    try:
        if not formula:
            raise Refusal(f"its heading “{columns.heading}” is not a roll. Write one such as d6 or 2d6 there.")
        return RandomTable(table_id, formula, columns.title, _rows(columns.cells, formula))
    except Refusal as problem:
        return RandomTable(table_id, formula, columns.title, problem=str(problem))


def _rows(cells: list[tuple[str, str]], formula: str) -> tuple[Row, ...]:
    die = _ONE_DIE.fullmatch(formula)
    top_face = 0 if not die else 100 if die[1] == "%" else int(die[1])
    rows: list[Row] = []
    for totals, words in cells:
        ranges = _ranges(totals, top_face)
        if not ranges:
            raise Refusal(f"“{totals or words}” in its first column is not a total. Write it as 3, 3-5, 3,4 or 10+.")
        for least, most in ranges:
            # "6-" is 6 or less, unless lower totals have come before it: "1-5" and then "6-".
            is_upward = least == -ENDLESS and totals.translate(_DASHES).endswith("-") and rows and rows[-1][1] < most
            rows.append((most, ENDLESS, words) if is_upward else (least, most, words))
    # The top face of a d10 is printed 0, and that of a d100 is 00.
    if top_face and not any(least <= top_face <= most for least, most, _ in rows):
        rows += [(top_face, top_face, words) for least, _, words in rows if least == 0]
    for (_, most, _), (least, next_most, _) in pairwise(sorted(rows)):
        if least <= most:
            raise Refusal(f"two of its rows both have {min(most, next_most) if least == -ENDLESS else least}.")
    return tuple(rows)


def _is_totals(cell: str) -> bool:
    return bool(_ranges(cell, top_face=ENDLESS))


def _ranges(cell: str, top_face: int) -> list[tuple[int, int]]:
    """Return the lowest and highest total of each range in a cell. Return none unless the whole cell can be read."""
    ranges = [_range(piece.strip(), top_face) for piece in _SEPARATOR.split(cell.lower().translate(_DASHES))]
    return [each for each in ranges if each] if all(ranges) else []


def _range(text: str, top_face: int) -> tuple[int, int] | None:
    if match := _RANGE.fullmatch(text):
        least, most = int(match[1]), int(match[2] or match[1])
        if not top_face and (match[2] or match[1]) == "00":
            # A percentile roll with a bonus still prints 100 as 00.
            return least or 100, 100
        if least > 0 and most == 0 and top_face:
            return least, top_face
        return min(least, most), max(least, most)
    if match := _OR_MORE.fullmatch(text):
        return int(match[1] or match[2]), ENDLESS
    if match := _OR_LESS.fullmatch(text):
        return -ENDLESS, int(match[1] or match[2])
    if match := _BEYOND.fullmatch(text):
        return (int(match[2]) + 1, ENDLESS) if match[1] == ">" else (-ENDLESS, int(match[2]) - 1)
    return None
