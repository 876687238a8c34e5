"""How far an import has got. It is in the cache, as the browser may ask another process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.cache import cache

from rules.refusal import Refusal

ReportProgress = Callable[[int, int], None]
"""Is told how much is done, and how much there is in all."""

# After this long with no word, the process that was doing it is taken to have died.
SILENT_SECONDS = 60


def progress_of(key: str) -> dict[str, int]:
    found: dict[str, int] = cache.get(key, {})
    return found


@contextmanager
def reporting(key: str, if_busy: str) -> Iterator[ReportProgress]:
    """One job at a time for each key."""
    if not cache.add(key, {}, SILENT_SECONDS):
        raise Refusal(if_busy)
    try:
        yield lambda done, total: cache.set(key, {"done": done, "total": total}, SILENT_SECONDS)
    finally:
        cache.delete(key)
