"""Links for other people's devices."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from msgspec import Struct


class Address(Struct, frozen=True):
    origin: str
    path: str
    only_here: bool
    """No other device can open it."""

    @property
    def url(self) -> str:
        return self.origin + self.path


def shareable(request: HttpRequest, path: str) -> Address:
    """The host's own browser says localhost, which would be no use to a phone."""
    if settings.PUBLIC_ORIGIN:
        return Address(settings.PUBLIC_ORIGIN, path, only_here=False)
    is_loopback = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]")
    if is_loopback and settings.LAN_ORIGIN:
        return Address(settings.LAN_ORIGIN, path, only_here=False)
    return Address(request.build_absolute_uri("/").rstrip("/"), path, is_loopback)
