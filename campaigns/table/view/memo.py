"""Unchanged values are shared between one state and the next, so what was made from them can be too."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, TypeVarTuple

Item = TypeVar("Item")
Made = TypeVar("Made")
Sources = TypeVarTuple("Sources")
_NOTHING_KEPT: tuple[Any, Any] = (({}, None), {})


class Memo:
    """The latest answers of functions that read nothing but their arguments. Nobody may alter an answer.

    Values that are the same object compare equal at a glance, so asking costs little however large they are.
    Threads can share one, as an answer is stored in one step with what it was made from.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[object, Hashable], tuple[Any, Any]] = {}

    def get(self, whose: Hashable, make: Callable[[*Sources], Made], *sources: *Sources) -> Made:
        kept = self._kept.get((make, whose))
        made = kept[1] if kept and kept[0] == sources else make(*sources)
        self._kept[make, whose] = (sources, made)
        return made

    def each(
        self, whose: Hashable, make: Callable[[Item, *Sources], Made], items: Mapping[str, Item], *sources: *Sources
    ) -> dict[str, Made]:
        """An answer for each item. Those of items that have gone are forgotten."""
        (had, had_sources), made = self._kept.get((make, whose), _NOTHING_KEPT)
        if had_sources != sources:
            made = {key: make(each, *sources) for key, each in items.items()}
        elif had is not items:
            made = {
                key: made[key] if (was := had.get(key)) is each or was == each else make(each, *sources)
                for key, each in items.items()
            }
        self._kept[make, whose] = ((items, sources), made)
        answers: dict[str, Made] = made
        return answers
