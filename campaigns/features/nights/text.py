"""An adventure's Markdown: drawn for the GM, and as bare words for the players."""

from functools import lru_cache
from urllib.parse import quote

from markupsafe import Markup, escape

from campaigns.features.lore.public_text import MARKDOWN, Link, open_text, plain_text, render


class _ByName:
    """Links go through an address that looks the name up, since a panel cannot query the database."""

    def __init__(self, table: str) -> None:
        self._table = table

    def address(self, link: Link) -> str | None:
        return f"{self._table}#lore/by/name?name={quote(link.target)}" if link.target else None

    def picture(self, link: Link, words: str) -> None:
        return None

    def excerpt(self, link: Link) -> None:
        return None

    def roll_button(self, command: str, words: str) -> Markup:
        return escape(words)

    def table_button(self, table_id: str, formula: str) -> Markup:
        return Markup()


@lru_cache(maxsize=256)
def drawn(text: str, table: str = "") -> Markup:
    """`table` is the table's address, for a page that is not the table. A lone paragraph fits within a line."""
    tokens = MARKDOWN.parse(text)
    if [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]:
        return render(tokens[1:2], _ByName(table))
    return Markup('<div class="article"><div>%s</div></div>') % render(tokens, _ByName(table)) if tokens else Markup()


@lru_cache(maxsize=1024)
def spoken(text: str) -> str:
    """Without marks, secret callouts, or the names of the pages behind links."""
    tokens = MARKDOWN.parse(open_text(text))
    return "\n\n".join(plain_text([token]) for token in tokens if token.type == "inline")
