"""The ASGI application: the access check, then Django for pages and Channels for sockets."""

import asyncio
import os
from typing import IO, Any

import django
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nightlongs.settings")
django.setup(set_prefix=False)

# These import models, so they wait until Django is set up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.urls import re_path  # noqa: E402

from campaigns.table.transport.open_tables import open_tables  # noqa: E402
from campaigns.urls import socket_patterns  # noqa: E402
from nightlongs.base.web.gate import Gate  # noqa: E402
from nightlongs.base.web.repeats import FORM_TYPE  # noqa: E402


class Pages(ASGIHandler):
    """Django's handler, changed so that a form post always finishes and an upload is never copied."""

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        has_body = False

        async def receive_without_hang_up() -> Any:
            """Hide a hang-up from Django, which would cancel the view and leave the form half acted on."""
            nonlocal has_body
            if has_body:
                await asyncio.Event().wait()
            message = await receive()
            has_body = not message.get("more_body")
            return message

        is_form = dict(scope["headers"]).get(b"content-type", b"").startswith(FORM_TYPE.encode())
        await super().handle(scope, receive_without_hang_up if is_form else receive, send)

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        """Read the body from the file that our server spooled it to, if there is one."""
        return super().create_request(scope, scope.get("body_file", body_file))


async def no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


if settings.REDIS_URL:
    open_tables.link_up()

routes: list[Any] = [*socket_patterns, re_path("", no_such_socket)]  # type: ignore[arg-type]
application = Gate(ProtocolTypeRouter({"http": Pages(), "websocket": CookieMiddleware(URLRouter(routes))}))
