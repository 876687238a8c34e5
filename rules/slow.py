"""Work that would keep tables waiting. It goes to other processes, since a thread would hold the GIL."""

import atexit
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.pool import Pool
from typing import ParamSpec, TypeVar

from rules.refusal import Refusal

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

WORKERS = 2
MOST_WAITING = 8
LONGEST_SECONDS = 20

_pool: Pool | None = None
_starting = threading.Lock()
_places = threading.BoundedSemaphore(MOST_WAITING)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)


def _running_pool() -> Pool:
    global _pool
    with _starting:
        if _pool is None:
            _pool = multiprocessing.get_context("spawn").Pool(WORKERS, _become_worker)
            atexit.register(_pool.terminate)
        return _pool


def _stop(pool: Pool) -> None:
    global _pool
    with _starting:
        if _pool is pool:
            _pool = None
    pool.terminate()


def elsewhere(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Blocks the calling thread until the work is done, so it is for views and never for the event loop."""
    if not _places.acquire(blocking=False):
        raise Refusal("The server is busy with other sums. Try again in a moment.")
    try:
        pool = _running_pool()
        return pool.apply_async(work, args, kwargs).get(LONGEST_SECONDS)
    except multiprocessing.TimeoutError:
        _stop(pool)
        raise Refusal(f"That took more than {LONGEST_SECONDS} seconds to work out, so it was stopped.") from None
    finally:
        _places.release()
