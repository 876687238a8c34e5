"""Markdown as Obsidian writes it, read into tokens. Raw HTML stays text."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from msgspec import Struct

from campaigns.lore.text.links import Link, anchor, link_to
from rules.dice.notation import is_bare_formula

_WIKI_LINK = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]{0,40}\]){1,300}?)\]\]")
_ROLL = re.compile(r"/(?:r|roll|pr|gr|gmr|gmroll|br|broll|blindroll)\s+(\S.*)", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_CALLOUT = re.compile(r"\[!([\w-]{1,30})[^\]\n]{0,60}\]([+-]?)[ \t]*(.*)\n?")
_TOTALS = re.compile(r"(\d{1,6})(?:\s*(?:[-–—]|to)\s*(\d{1,6})|\s*(\+))?")


class RandomTable(Struct, frozen=True):
    id: str
    formula: str
    title: str
    rows: tuple[tuple[int, int, str], ...]
    """The least and greatest total of each, and its words."""


def _wiki_link(state: StateInline, silent: bool) -> bool:
    match = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        target, _, words = match[2].replace("\\|", "|").partition("|")
        if roll := _ROLL.fullmatch(target.strip()):
            token = state.push("roll", "", 0)
            token.info, token.content = roll[0], words.strip() or roll[1]
        else:
            token = state.push("embed" if match[1] else "wiki_link", "", 0)
            token.meta = {"link": link_to(target)}
            token.content = words.strip() or target.strip().lstrip("#").replace("#", " › ")
    state.pos = match.end()
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    match = _BREAK.match(state.src, state.pos, state.posMax)
    if match:
        state.pos = match.end()
        if not silent:
            state.push("hardbreak", "br", 0)
    return bool(match)


def _callouts(state: StateCore) -> None:
    opened: list[Token] = []
    for index, token in enumerate(state.tokens):
        if token.type == "blockquote_open":
            opened.append(token)
            first = state.tokens[index + 2] if state.tokens[index + 1].type == "paragraph_open" else None
            if first and (match := _CALLOUT.match(first.content)):
                token.meta = {"callout": match[1].lower(), "fold": match[2], "title": match[3].strip("*_ ")}
                first.content = first.content[match.end() :]
        elif token.type == "blockquote_close":
            token.meta = opened.pop().meta


def _local_links(state: StateCore) -> None:
    """A Markdown link or picture with no scheme names something in the vault."""
    for token in inline_tokens(state.tokens):
        if token.type in ("link_open", "image"):
            address = str(token.attrs.get("href") or token.attrs.get("src") or "")
            if not re.match(r"[a-zA-Z][\w+.-]*:|//", address):
                token.meta = {"link": link_to(unquote(address))}


def is_web_address(address: str) -> bool:
    try:
        return urlsplit(address).scheme in ("http", "https", "mailto")
    except ValueError:
        return False


MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
MARKDOWN.inline.ruler.before("link", "wiki_link", _wiki_link)
MARKDOWN.inline.ruler.before("autolink", "line_break", _line_break)
MARKDOWN.core.ruler.after("block", "callouts", _callouts)
MARKDOWN.core.ruler.push("local_links", _local_links)


def inline_tokens(tokens: Sequence[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or ())


def links_in(tokens: Sequence[Token]) -> list[Link]:
    return [link for token in inline_tokens(tokens) if (link := token.meta.get("link")) and link.target]


def plain_text(tokens: Sequence[Token]) -> str:
    def words(token: Token) -> str:
        if token.children is not None:
            return "".join(map(words, token.children))
        return (
            " " if token.type.endswith("break") else token.content or token.meta.get("title", "") * (token.nesting > 0)
        )

    return " ".join(filter(None, map(words, tokens)))


def section(tokens: list[Token], heading: str) -> list[Token]:
    """From that heading to the next one as large."""
    starts = [index for index, token in enumerate(tokens) if token.type == "heading_open" and not token.level]
    for start in starts:
        if anchor(plain_text(tokens[start + 1 : start + 2])) == anchor(heading):
            return tokens[start : next((i for i in starts if i > start and tokens[i].tag <= tokens[start].tag), None)]
    return []


def random_tables(tokens: Sequence[Token]) -> dict[int, RandomTable]:
    """Tables whose first heading is a roll and whose first column is its totals, by the index of their first token."""
    found: dict[int, RandomTable] = {}
    rows: list[list[str]] = []
    start = -1
    for index, token in enumerate(tokens):
        if token.type == "table_open":
            start, rows = index, []
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "inline" and start >= 0:
            rows[-1].append(plain_text([token]).strip())
        elif token.type == "table_close":
            if table := _random_table(rows):
                found[start] = table
            start = -1
    return found


def _random_table(rows: list[list[str]]) -> RandomTable | None:
    (formula, *titles), *body = rows
    formula, results = formula.lower().removeprefix("dice:").strip(), []
    for totals, *cells in body:
        match = _TOTALS.fullmatch(totals)
        if not match:
            return None
        # Percentile tables write 100 as 00.
        least, most = (100 if each == "00" else int(each) for each in (match[1], match[2] or match[1]))
        results.append((least, 2**53 if match[3] else most, " · ".join(filter(None, cells))))
    if not (results and titles and is_bare_formula(formula)):
        return None
    return RandomTable(sha256(repr(rows).encode()).hexdigest()[:16], formula, titles[0], tuple(results))
