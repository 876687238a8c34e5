"""Finds where a page's code and headings are, as positions in its text, using the Markdown parser."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

from campaigns.features.lore.text.syntax import MARKDOWN

_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "reference"])
_BLOCKS_WITHOUT_CODE = (
    MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "reference", "fence"])
)
_CONTAINERS = ("blockquote", "list_item")


class Fence(Struct, frozen=True):
    """A fenced block that has its closing line."""

    start: int
    end: int
    language: str

    @property
    def is_code(self) -> bool:
        """Whether the block is code. The `ad-` blocks of Obsidian's Admonition plugin hold ordinary Markdown."""
        return not self.language.startswith("ad-")


class OutlineHeading(Struct, frozen=True):
    start: int
    end: int
    text: str
    rank: int
    is_underlined: bool
    container_end: int
    """The end of the quote or list item that holds it, or of the page."""
    depth: int


class Outline:
    """The fenced blocks and headings of a page.

    A fence that is never closed is read as ordinary text, so that it cannot turn later secrets into code.
    """

    def __init__(self, body: str) -> None:
        self.fences: list[Fence] = []
        self.headings: list[OutlineHeading] = []
        self._line_starts = [0, *(newline.end() for newline in re.finditer("\n", body)), len(body) + 1]
        self._inlines: dict[int, list[Token]] = defaultdict(list)
        self._code_spans: dict[int, set[str]] = {}
        self._read(_BLOCKS.parse(body + "\n"), first_line=0, page_end=len(body), depth=0)

    def _read(self, tokens: list[Token], first_line: int, page_end: int, depth: int) -> None:
        container_ends = [page_end]
        for index, token in enumerate(tokens):
            is_container = token.type.rpartition("_")[0] in _CONTAINERS
            if is_container and token.nesting < 0:
                container_ends.pop()
            if not token.map:
                continue
            line, next_line = (first_line + each for each in token.map)
            start, end = self._line_starts[line], self._line_starts[next_line] - 1
            if is_container:
                container_ends.append(end)
            elif token.type == "inline":
                self._inlines[start].append(token)
            elif token.type == "heading_open":
                text, rank, is_underlined = tokens[index + 1].content, int(token.tag[1]), token.markup in "=-"
                self.headings.append(
                    OutlineHeading(start, end, text, rank, is_underlined, container_ends[-1], depth + token.level)
                )
            elif token.type == "fence":
                fence = Fence(start, end, token.info.strip().lower())
                is_closed = token.content.count("\n") == next_line - line - 2
                if is_closed:
                    self.fences.append(fence)
                if not (is_closed and fence.is_code):
                    inner = _BLOCKS_WITHOUT_CODE.parse(token.content)
                    self._read(inner, line + 1, end, depth + token.level + is_closed)

    def fence_at(self, position: int) -> Fence | None:
        index = bisect_right(self.fences, position, key=lambda fence: fence.start)
        return self.fences[index - 1] if index and position < self.fences[index - 1].end else None

    @cached_property
    def _inline_starts(self) -> list[int]:
        return sorted(self._inlines)

    def is_code_span(self, position: int, content: str) -> bool:
        """Say whether the paragraph, heading or table row at that position has `content` as inline code."""
        index = bisect_right(self._inline_starts, position)
        if not index:
            return False
        start = self._inline_starts[index - 1]
        if start not in self._code_spans:
            lines = (line for token in self._inlines[start] for line in MARKDOWN.parseInline(token.content))
            spans = (child for line in lines for child in line.children or () if child.type == "code_inline")
            self._code_spans[start] = {"".join(span.content.split()) for span in spans}
        return "".join(content.split()) in self._code_spans[start]
