"""Deals with the computer that the server runs on: its limit on open files, its ports, its terminal and sleep."""

import asyncio
import signal
import socket
import sys
import time
from contextlib import nullcontext, suppress
from typing import Any

from campaigns.table.transport.open_tables import open_tables

OPEN_FILES = 10_240
"""This is the most that every version of macOS allows. Each device takes several, for its sockets and the database."""
FILES_A_REQUEST = 12
"""A request that is being answered holds about four files. The rest are for sockets and waiting requests."""
# On Windows, a port that nothing listens on is slow to refuse.
PORT_SECONDS = 0.3
LOOK_SECONDS = 15
AWAKE_SECONDS = 2 * 60 * 60
"""How long a silent table keeps the computer awake. After that, its open page is taken to be forgotten."""


def raise_open_file_limit() -> int:
    """Return the new limit. macOS starts programs with 256, which a dozen phones loading a map can reach."""
    if sys.platform == "win32":
        return OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return OPEN_FILES
    limit = max(soft, OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    return limit


def within_file_limit(application: Any, open_files: int) -> Any:
    """Wrap an ASGI application so that, where the limit could not be raised, requests wait instead of failing."""
    turns = asyncio.Semaphore(open_files // FILES_A_REQUEST)

    async def take_turns(scope: dict[str, Any], receive: Any, send: Any) -> None:
        async with turns if scope["type"] == "http" else nullcontext():
            await application(scope, receive, send)

    return take_turns if open_files < OPEN_FILES else application


def is_port_in_use(port: int) -> bool:
    """Say whether a program on this computer answers at the port.

    Listening is not enough to find out. macOS and Windows let one server listen on 127.0.0.1 and another on every
    address, so the host would reach one of them and the phones the other.
    """
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), PORT_SECONDS):
        return True
    return False


def stop_when_terminal_closes() -> None:
    """Make closing the terminal's window stop the server as Ctrl+C does, unless `nohup` has said to carry on."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def is_anyone_playing() -> bool:
    since = time.monotonic() - AWAKE_SECONDS
    return any(table.last_used > since and table.screens.online() for table in list(open_tables.tables.values()))


def stay_awake_during_play() -> None:
    """Keep the computer from going to sleep while people are seated. This returns once they have gone."""
    if is_anyone_playing():
        from wakepy import keep

        # A server with no desktop has nothing to ask, and does not sleep.
        with keep.running(on_fail="pass"):
            while is_anyone_playing():
                time.sleep(LOOK_SECONDS)
