"""Which scripts a page will need. A browser would otherwise find them out one round trip at a time."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static

_IMPORT = re.compile(r'^import\s[^;]*?"(\.[^"]+)";', re.MULTILINE)


@cache
def modules_of(script: str) -> tuple[str, ...]:
    """The addresses of a script in static/js, and of all that it imports at once."""
    paths = [f"js/{script}.js"]
    for path in paths:
        for relative in _IMPORT.findall((Path(settings.ASSETS) / "static" / path).read_text("utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            if imported not in paths:
                paths.append(imported)
    return tuple(map(static, paths))
