"""Track how far an import has got. This is kept in the cache, because the browser may ask another process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.cache import cache

from rules.refusal import Refusal

ReportProgress = Callable[[int, int], None]
"""A function that is called with the amount done and the total."""

# If a job reports nothing for this long, its process is assumed to have died.
SILENT_SECONDS = 60


def progress_of(key: str) -> dict[str, int]:
    found: dict[str, int] = cache.get(key, {})
    return found


@contextmanager
def reporting(key: str, if_busy: str) -> Iterator[ReportProgress]:
    """Yield a function that records a job's progress. Refuse with `if_busy` if a job with this key is running."""
    if not cache.add(key, {}, SILENT_SECONDS):
        raise Refusal(if_busy)
    try:
        yield lambda done, total: cache.set(key, {"done": done, "total": total}, SILENT_SECONDS)
    finally:
        cache.delete(key)
