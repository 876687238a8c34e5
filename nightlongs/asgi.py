import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nightlongs.settings")
pages = get_asgi_application()

# These import models, so they wait until Django is set up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.urls import re_path  # noqa: E402

from campaigns.urls import socket_patterns  # noqa: E402
from nightlongs.gate import Gate  # noqa: E402


async def no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


routes: list[Any] = [*socket_patterns, re_path("", no_such_socket)]  # type: ignore[arg-type]
application = Gate(ProtocolTypeRouter({"http": pages, "websocket": CookieMiddleware(URLRouter(routes))}))
