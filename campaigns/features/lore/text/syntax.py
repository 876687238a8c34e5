"""Parses Obsidian's kind of Markdown into tokens. Raw HTML is treated as text."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.features.lore import file_names
from campaigns.features.lore.text.links import Link, anchor, link_to
from campaigns.features.lore.text.obsidian import BLOCK_ID, obsidian_marks
from rules.dice.notation import is_bare_formula

_WIKI_LINK = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]{0,40}\]){1,300}?)\]\]")
_ROLL = re.compile(r"/(?:r|roll|pr|gr|gmr|gmroll|br|broll|blindroll)\s+(\S.*)", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_CALLOUT = re.compile(r"\[!([\w-]{1,30})[^\]\n]{0,60}\]([+-]?)[ \t]*(.*)\n?")
_DICE_CODE = re.compile(r"dice(?:-mod|[+-])?:([^|]+)(?:\|.*)?")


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
            token.meta = {"link": (link := link_to(target))}
            if match[1] and file_names.is_file(link):
                token.content = file_names.description(words, link)
            else:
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
    """Mark each Markdown link or picture whose address has no scheme as a link to something in the lore."""
    for token in inline_tokens(state.tokens):
        if token.type in ("link_open", "image"):
            address = str(token.attrs.get("href") or token.attrs.get("src") or "")
            if not re.match(r"[a-zA-Z][\w+.-]*:|//", address):
                token.meta = {"link": (link := link_to(unquote(address)))}
                if token.type == "image":
                    token.content, token.children = file_names.description(token.content, link), None


def _dice_in_code(state: StateCore) -> None:
    """Turn inline code such as `dice: 2d6` into a roll. Obsidian's Dice Roller plugin writes rolls that way."""
    for token in inline_tokens(state.tokens):
        match = _DICE_CODE.fullmatch(token.content) if token.type == "code_inline" else None
        if match and is_bare_formula(formula := match[1].strip()):
            token.type, token.info, token.content = "roll", f"/r {formula}", formula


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
MARKDOWN.core.ruler.push("dice_in_code", _dice_in_code)
MARKDOWN.use(obsidian_marks)


def inline_tokens(tokens: Sequence[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or ())


def links_in(tokens: Sequence[Token]) -> list[Link]:
    return [link for token in inline_tokens(tokens) if (link := token.meta.get("link")) and link.target]


def tags_in(tokens: Sequence[Token]) -> list[str]:
    return [token.content.removeprefix("#") for token in inline_tokens(tokens) if token.type == "tag"]


def plain_text(tokens: Sequence[Token]) -> str:
    def words(token: Token) -> str:
        if token.children is not None:
            return "".join(map(words, token.children))
        return (
            " " if token.type.endswith("break") else token.content or token.meta.get("title", "") * (token.nesting > 0)
        )

    return " ".join(filter(None, map(words, tokens)))


def section(tokens: list[Token], heading: str) -> list[Token]:
    """Return the tokens from a heading up to the next of the same or a higher level. For `^id`, return that block."""
    if heading.startswith("^"):
        return _block(tokens, heading.lower())
    starts = [index for index, token in enumerate(tokens) if token.type == "heading_open" and not token.level]
    for start in starts:
        if anchor(plain_text(tokens[start + 1 : start + 2])) == anchor(heading):
            return tokens[start : next((i for i in starts if i > start and tokens[i].tag <= tokens[start].tag), None)]
    return []


def _block(tokens: list[Token], block_id: str) -> list[Token]:
    for start, first in enumerate(tokens):
        if first.attrGet(BLOCK_ID) == block_id:
            end = next(index for index in range(start + 1, len(tokens)) if tokens[index].level == first.level)
            block = tokens[start : end + 1]
            if first.type == "list_item_open":
                return [Token("bullet_list_open", "ul", 1), *block, Token("bullet_list_close", "ul", -1)]
            return block
    return []
