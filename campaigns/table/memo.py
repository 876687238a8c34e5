"""Unchanged values are shared between one state and the next, so what was made from them can be too."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, TypeVarTuple

Made = TypeVar("Made")
Sources = TypeVarTuple("Sources")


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
        self, whose: Hashable, make: Callable[[*Sources], Made], sources: Mapping[str, tuple[*Sources]]
    ) -> dict[str, Made]:
        """An answer for each key. Those of keys that have gone are forgotten."""
        had, made = self._kept.get((make, whose)) or ({}, {})
        if list(had) != list(sources) or had != sources:
            made = {key: made[key] if had.get(key) == each else make(*each) for key, each in sources.items()}
        self._kept[make, whose] = (sources, made)
        answers: dict[str, Made] = made
        return answers
