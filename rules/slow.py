"""Work that would keep tables waiting. It goes to other processes, since a thread would hold the GIL."""

import atexit
import multiprocessing
import os
import queue
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing.pool import AsyncResult, Pool
from typing import Any, ParamSpec, TypeVar

from rules.refusal import Refusal

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Run = Callable[..., Any]
"""Calls a function with arguments: `elsewhere`, or `operator.call` where no table would wait."""

WORKERS = 2
MOST_WAITING = 8
LONGEST_SECONDS = 20
GLANCE_SECONDS = 0.25
BUSY = "The server is busy with other sums. Try again in a moment."

_places = threading.BoundedSemaphore(MOST_WAITING)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.filterwarnings("ignore", "Image size")  # Pillow's own; each kind of picture has its limit.
    if hasattr(os, "nice"):
        os.nice(10)


class _Worker:
    """A process in a pool of its own, so that stopping one job spares the others. It starts with its first job."""

    def __init__(self) -> None:
        self._pool: Pool | None = None

    def start(self, work: Callable[[], Result]) -> "AsyncResult[Result]":
        if self._pool is None:
            self._pool = multiprocessing.get_context("spawn").Pool(1, _become_worker)
            atexit.register(self._pool.terminate)
        return self._pool.apply_async(work)

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.terminate()


# The last one used is taken first, so a second process starts only when two jobs overlap.
_idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
for _ in range(WORKERS):
    _idle.put(_Worker())


@contextmanager
def _worker_within(seconds: int) -> Iterator[_Worker]:
    with ExitStack() as held:
        if not _places.acquire(blocking=False):
            raise Refusal(BUSY)
        held.callback(_places.release)
        try:
            worker = _idle.get(timeout=seconds)
        except queue.Empty:
            raise Refusal(BUSY) from None
        held.callback(_idle.put, worker)
        yield worker


def watched(work: Callable[[], Result], meanwhile: Callable[[], None], seconds: int) -> Result:
    """Blocks the calling thread until the work is done, so it is for views and never for the event loop."""
    deadline = time.monotonic() + seconds
    with _worker_within(seconds) as worker:
        job = worker.start(work)
        try:
            job.wait(GLANCE_SECONDS)
            while not job.ready():
                if time.monotonic() > deadline:
                    raise Refusal(f"That took more than {seconds} seconds to work out, so it was stopped.")
                meanwhile()
                job.wait(GLANCE_SECONDS)
        except BaseException:
            worker.stop()
            raise
        return job.get()


def elsewhere(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    return watched(partial(work, *args, **kwargs), lambda: None, LONGEST_SECONDS)
