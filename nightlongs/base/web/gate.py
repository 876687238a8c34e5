"""Refuse requests that another website has sent here, and find the real address of a client behind a proxy."""

import socket
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port

_UNKNOWN_HOST = b"This server does not answer to that name. Set NIGHTLONGS_PUBLIC_URL, or add it to NIGHTLONGS_HOSTS.\n"


def is_our_host(host: str) -> bool:
    """Whether a Host header names this server. Any other name could be one that an attacker has pointed here."""
    name = split_domain_port(host)[0]
    machine = socket.gethostname().lower()
    if name in ("localhost", machine, f"{machine}.local", *settings.HOST_NAMES):
        return True
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True


def is_same_origin(origin: str, host: str) -> bool:
    try:
        return urlsplit(origin).netloc.lower() == host.lower() or (origin != "" and origin == settings.PUBLIC_ORIGIN)
    except ValueError:
        return False


def real_address(peer: str, forwarded_for: str) -> str:
    """Return the client's address, looking past trusted proxies.

    Each proxy adds to the end of X-Forwarded-For, so only the entries that our own proxies added can be trusted.
    """
    address = ip_address(peer)
    for earlier in reversed(forwarded_for.split(",")):
        if not any(address in network for network in settings.PROXIES):
            break
        try:
            address = ip_address(earlier.strip())
        except ValueError:
            break
    return str(address)


class Gate:
    """ASGI middleware that checks every request's Host and every socket's Origin, and sets the client's address."""

    def __init__(self, application: Any) -> None:
        self._application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        host, is_socket = headers.get(b"host", ""), scope["type"] == "websocket"
        if is_our_host(host) and (not is_socket or is_same_origin(headers.get(b"origin", ""), host)):
            forwarded_for = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
            scope["client"] = (real_address(scope["client"][0], forwarded_for.decode("latin-1")), 0)
            await self._application(scope, receive, send)
        elif is_socket:
            await send({"type": "websocket.close"})
        else:
            await send({"type": "http.response.start", "status": 400, "headers": [(b"content-type", b"text/plain")]})
            await send({"type": "http.response.body", "body": _UNKNOWN_HOST})
