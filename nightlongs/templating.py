"""The Jinja environment, and what every template can call."""

from functools import cache
from typing import Any

import msgspec
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from nightlongs import retention
from nightlongs.icons import icon
from rules.dice.chances import percent
from rules.play.system import AnySystem
from rules.words import counted


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def send(command: str, **fields: object) -> Markup:
    """The attribute that makes a button give a command, along with the fields of any form that it is in."""
    text = msgspec.json.encode({"command": command, **fields}).decode()
    return Markup("data-send='" + text.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;") + "'")


def qr(text: str) -> Markup:
    import segno

    picture = segno.make(text, micro=False).svg_inline(omitsize=True, light="#fff", border=2, svgclass=None)
    return Markup(f'<div class="qr" role="img" aria-label="QR code for {escape(text)}">{picture}</div>')


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja = Environment(**options)

    @cache
    def parts(system: AnySystem, file: str) -> Any:
        """The macros in one of a game system's own templates."""
        return jinja.get_template(f"systems/{system.id}/{file}.jinja").make_module({"rules": system.helpers})

    jinja.globals.update(
        static=static, url=url, icon=icon, send=send, qr=qr, parts=parts, counted=counted, percent=percent
    )
    jinja.globals.update(kept_days=retention.DAYS, days_left=retention.days_left)
    jinja.filters["zip"] = zip
    return jinja
