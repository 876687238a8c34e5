"""Renders Markdown tokens as HTML. A `Reader` decides where each link leads, and whether the viewer may know of it."""

import re
from collections.abc import Sequence
from typing import Any, Protocol
from urllib.parse import urlencode

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from campaigns.features.lore.file_names import is_file
from campaigns.features.lore.text.charts import bars_in
from campaigns.features.lore.text.links import Link, anchor
from campaigns.features.lore.text.syntax import MARKDOWN, is_web_address, plain_text
from campaigns.features.lore.text.tables import random_tables
from campaigns.table.view.markup import macro


class Reader(Protocol):
    """Supplies the parts of a page that depend on who reads it and where: links, pictures and buttons."""

    def address(self, link: Link) -> str | None:
        """Return a link's address. Return None both for a missing page and for one that the viewer may not see."""

    def picture(self, link: Link, words: str) -> Markup | None: ...

    def excerpt(self, link: Link) -> Markup | None:
        """Return the HTML of an embedded page, or None to show a link instead."""

    def roll_button(self, command: str, words: str) -> Markup: ...

    def table_button(self, table_id: str, words: str, /) -> Markup: ...


def _piece(name: str, *arguments: object) -> str:
    return str(macro("features/lore/pieces.jinja", name)(*arguments))


class _Html(RendererHTML):
    """The HTML renderer. Each public method renders the type of token that it is named after."""

    def wiki_link(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        token = tokens[index]
        return self._link_start(env["reader"].address(token.meta["link"])) + f"{escape(token.content)}</a>"

    def link_open(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        token = tokens[index]
        if "link" in token.meta:
            return self._link_start(env["reader"].address(token.meta["link"]))
        return self._outside_link_start(str(token.attrs["href"]))

    def embed(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        token, reader = tokens[index], env["reader"]
        link = token.meta["link"]
        if is_file(link):
            return self._file(token, reader)
        words = link.target if re.fullmatch(r"\d+(x\d+)?", token.content) else token.content
        drawn = reader.excerpt(link)
        return str(drawn) if drawn else f"{self._link_start(reader.address(link))}{escape(words)}</a>"

    def image(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        token = tokens[index]
        if "link" in token.meta:
            return self._file(token, env["reader"])
        # A picture from another site would tell that site who is reading.
        return (
            f"{self._outside_link_start(str(token.attrs['src']))}{escape(token.content or 'A picture elsewhere')}</a>"
        )

    def roll(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        return str(env["reader"].roll_button(tokens[index].info, tokens[index].content))

    def tag(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        tag = tokens[index].content
        address = f"#lore/?{urlencode({'q': tag})}" if env["links_tags"] else None
        return f"{self._link_start(address)}{escape(tag)}</a>"

    def footnote_mark(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        return f"<sup>[{escape(tokens[index].meta['label'])}]</sup>"

    def list_item_open(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        token = tokens[index]
        box = _piece("task_box", token.meta["done"]) if token.meta else ""
        return f"<li{' class=task' if box else ''}{self.renderAttrs(token)}>{box}"

    def fence(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        bars = bars_in(tokens[index].content) if tokens[index].info.strip() == "chart" else []
        return (
            str(macro("features/recaps/chart.jinja", "chart")(bars))
            if bars
            else super().fence(tokens, index, options, env)
        )

    def heading_open(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        name = anchor(plain_text(tokens[index + 1 : index + 2]))
        return f'<{self._heading(tokens[index])} data-heading="{escape(name)}">'

    def heading_close(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        return f"</{self._heading(tokens[index])}>"

    def blockquote_open(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        meta = tokens[index].meta
        if not meta:
            return f"<blockquote{self.renderAttrs(tokens[index])}>"
        return _piece("callout_start", meta["callout"], meta["title"], meta["fold"], tokens[index].attrs)

    def blockquote_close(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        meta = tokens[index].meta
        return "</blockquote>" if not meta else "</details>" if meta["fold"] else "</div>"

    def table_open(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        tables, above = env["tables"].get(index, []), ""
        for table in tables:
            if not table.problem:
                words = f"{table.formula} for {table.title}" if tables[1:] else f"{table.formula} on this table"
                above += str(env["reader"].table_button(table.id, words))
            elif env["explains"]:
                above += _piece("table_problem", table.problem)
        return f'{above}<div class="scrolls" tabindex="0"{self.renderAttrs(tokens[index])}><table class="facts">'

    def table_close(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        return "</table></div>"

    def th_open(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        # The cell's alignment is left out, because it would be an inline style.
        return f"<{tokens[index].tag}>"

    td_open = th_open

    def _file(self, token: Token, reader: Reader) -> str:
        """Render an embedded file. Its name is never shown, because that can give away a secret."""
        drawn = reader.picture(token.meta["link"], token.content or "A picture")
        return str(drawn) if drawn else f"<a>{escape(token.content or 'A file that cannot be shown here')}</a>"

    def _heading(self, token: Token) -> str:
        """Return the tag for a heading, which must rank below the page's own title."""
        return "h3" if token.tag <= "h2" else "h4"

    def _link_start(self, address: str | None) -> str:
        return f'<a href="{escape(address)}">' if address else "<a>"

    def _outside_link_start(self, address: str) -> str:
        return f'<a href="{escape(address)}" target="_blank" rel="noreferrer">' if is_web_address(address) else "<a>"


_html = _Html()


def render(tokens: Sequence[Token], reader: Reader, *, links_tags: bool = False, explains: bool = False) -> Markup:
    """Render tokens as HTML.

    `links_tags` makes each #tag a link, for text in the Lore pane. `explains` tells a writer why a table cannot be
    rolled on.
    """
    env = {"reader": reader, "tables": random_tables(tokens), "links_tags": links_tags, "explains": explains}
    return Markup(_html.render(tokens, MARKDOWN.options, env))
