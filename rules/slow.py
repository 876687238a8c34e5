"""Work that would keep tables waiting. It goes to other processes, since a thread would hold the GIL."""

import atexit
import multiprocessing
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable
from functools import partial
from multiprocessing.pool import Pool
from typing import ParamSpec, TypeVar

from rules.refusal import Refusal

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

WORKERS = 2
MOST_WAITING = 8
LONGEST_SECONDS = 20
GLANCE_SECONDS = 0.25

_pool: Pool | None = None
_starting = threading.Lock()
_places = threading.BoundedSemaphore(MOST_WAITING)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.filterwarnings("ignore", "Image size")  # Pillow's own; each kind of picture has its limit.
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


def watched(work: Callable[[], Result], meanwhile: Callable[[], None], seconds: int) -> Result:
    """Blocks the calling thread until the work is done, so it is for views and never for the event loop."""
    if not _places.acquire(blocking=False):
        raise Refusal("The server is busy with other sums. Try again in a moment.")
    try:
        pool, deadline = _running_pool(), time.monotonic() + seconds
        job = pool.apply_async(work)
        job.wait(GLANCE_SECONDS)
        while not job.ready():
            if time.monotonic() > deadline:
                _stop(pool)
                raise Refusal(f"That took more than {seconds} seconds to work out, so it was stopped.")
            meanwhile()
            job.wait(GLANCE_SECONDS)
        return job.get()
    finally:
        _places.release()


def elsewhere(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    return watched(partial(work, *args, **kwargs), lambda: None, LONGEST_SECONDS)
