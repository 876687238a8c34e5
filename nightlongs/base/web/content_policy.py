"""Send the Content-Security-Policy header, with this server's own sockets named in it."""

import re

from csp.constants import SELF
from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

# This leaves out IPv6 addresses, which a policy has no way to write.
_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")


class ContentPolicy(CSPMiddleware):
    """Adds the socket addresses to the policy.

    Safari 15 does not take 'self' to include ws:// and wss://, and would refuse the table's socket.
    """

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            # A proxy may pass on a different host name from the one in the browser's address bar.
            hosts = sorted({request.headers.get("Host", ""), settings.PUBLIC_ORIGIN.partition("://")[2]})
            sockets = [f"{scheme}://{host}" for host in filter(_HOST.fullmatch, hosts) for scheme in ("ws", "wss")]
            parts.update = {"connect-src": [SELF, *sockets]}
        return parts
