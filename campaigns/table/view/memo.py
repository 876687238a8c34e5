"""Cache values derived from table state. State is immutable, so an unchanged input is the same object."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, TypeVarTuple

Item = TypeVar("Item")
Made = TypeVar("Made")
Sources = TypeVarTuple("Sources")
_NOTHING_KEPT: tuple[Any, Any] = (({}, None), {})


class Memo:
    """Remembers the latest results of functions that read nothing but their arguments. Never alter a result.

    Comparing an object with itself is instant, so a lookup is cheap however large the arguments are.
    Threads can share a memo, because a result and its arguments are stored in one step.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[object, Hashable], tuple[Any, Any]] = {}

    def get(self, whose: Hashable, make: Callable[[*Sources], Made], *sources: *Sources) -> Made:
        """Return `make(*sources)`. One result is kept for each function and each `whose`, such as a seat."""
        kept = self._kept.get((make, whose))
        made = kept[1] if kept and kept[0] == sources else make(*sources)
        self._kept[make, whose] = (sources, made)
        return made

    def each(
        self, whose: Hashable, make: Callable[[Item, *Sources], Made], items: Mapping[str, Item], *sources: *Sources
    ) -> dict[str, Made]:
        """Return `make(item, *sources)` for each item, by its key. Results for items that have gone are dropped."""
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
