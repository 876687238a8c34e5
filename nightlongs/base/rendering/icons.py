"""Puts every vendored icon in one sprite, so that a page needs a single request for them."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from markupsafe import Markup


@cache
def _drawings() -> dict[str, str]:
    paths = sorted((Path(settings.ASSETS) / "static/vendor/lucide").glob("*.svg"))
    return {path.stem: " ".join(re.split(r"<svg[^>]*>|</svg>", path.read_text())[1].split()) for path in paths}


def icon_names() -> frozenset[str]:
    return frozenset(_drawings())


@cache
def sprite() -> str:
    symbols = "".join(f'<symbol id="{name}" viewBox="0 0 24 24">{each}</symbol>' for name, each in _drawings().items())
    return f'<svg xmlns="http://www.w3.org/2000/svg"><!-- Lucide icons, ISC licence -->{symbols}</svg>'


@cache
def icon(name: str) -> Markup:
    if name not in _drawings():
        raise LookupError(f"static/vendor/lucide has no {name}.svg")
    address = reverse("icons", args=[sha256(sprite().encode()).hexdigest()[:8]])
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>').format(address, name)
