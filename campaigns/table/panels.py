"""Parts of the page that are kept up to date. A panel is data, so an unchanged one is never rendered."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup
from msgspec import Struct

from campaigns.table.markup import macro
from campaigns.table.memo import Memo

LONG_LIST = 25


class Panel(Struct, frozen=True):
    id: str
    macro: str
    """FILE.MACRO, by default in templates/table/. It is given the id, any children as markup, then the arguments."""
    arguments: tuple[Any, ...] = ()
    children: "Sequence[Panel] | None" = None
    recurs: bool = False
    """Its arguments are hashable and often come round again, so its markup is worth keeping."""
    kept_for: str = ""
    """For a list that can grow long: which viewers share it."""


def changed(before: Sequence[Panel], after: Sequence[Panel]) -> list[Panel]:
    """The smallest panels that must be sent to turn some panels into as many others, with the same ids."""
    found = []
    for old, new in zip(before, after, strict=True):
        if old is new or old == new:
            continue
        was, now = old.children or (), new.children or ()
        is_same_around = old.macro == new.macro and old.arguments == new.arguments
        if is_same_around and [each.id for each in was] == [each.id for each in now]:
            found += changed(was, now)
        else:
            found.append(new)
    return found


def _render(name: str, *arguments: object) -> Markup:
    file, _, macro_name = name.partition(".")
    return macro(f"{file if '/' in file else f'table/{file}'}.jinja", macro_name)(*arguments)


_render_or_recall = lru_cache(maxsize=2048)(_render)


class Renderer:
    """Renders each distinct panel once, however many viewers share it."""

    def __init__(self, memo: Memo | None = None) -> None:
        """With the table's memo, a long list is not put together again for each page that is opened."""
        self._memo = memo
        self._done: dict[str, list[tuple[Panel, Markup]]] = {}

    def __call__(self, panel: Panel) -> Markup:
        if self._memo and panel.kept_for and len(panel.children or ()) >= LONG_LIST:
            return self._memo.get((panel.id, panel.kept_for), _afresh, panel)
        done = self._done.setdefault(panel.id, [])
        for other, html in done:
            if other == panel:
                return html
        children = () if panel.children is None else (Markup("".join(map(self, panel.children))),)
        html = (_render_or_recall if panel.recurs else _render)(panel.macro, panel.id, *children, *panel.arguments)
        done.append((panel, html))
        return html


def _afresh(panel: Panel) -> Markup:
    return Renderer()(panel)
