"""Call template macros from Python."""

from collections.abc import Callable
from functools import cache

from django.template.loader import get_template
from markupsafe import Markup


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    """Return a template's macro as a function. A macro is much quicker to call than a template is to render."""
    found: Callable[..., Markup] = getattr(get_template(template).template.module, name)  # type: ignore[attr-defined]
    return found
