import pytest
from django.template import engines
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Environment
from markupsafe import Markup, escape

from nightlongs.base.rendering.compiling import escaped

AWKWARD = st.text("<>&\"'a ’")


@given(st.one_of(AWKWARD, AWKWARD.map(Markup), st.integers(), st.booleans(), st.none(), st.lists(AWKWARD)))
def test_the_short_cut_escapes_as_markupsafe_does(value):
    assert escaped(value) == escape(value)


@pytest.mark.parametrize("shown", ["text", "plain(text)", "kept(text)", "kept('<b>' | safe) and kept(text)"])
def test_text_stays_text_through_macros(shown):
    source = "{% macro plain(x) %}{{ x }}{% endmacro %}{% set kept = remembered(plain) %}{{ " + shown + " }}"
    assert engines.all()[0].from_string(source).render({"text": "<b>"}) == "&lt;b&gt;"


@pytest.mark.parametrize(
    "shown",
    ["m(text)", "m(text, 2)", "m(b=text, a=1)", "m(text, b=text)", "m(text if false)", "m(text) if not text", "m()"],
)
def test_the_short_cuts_draw_what_plain_jinja_does(shown):
    source = "{% macro m(a='&', b=a) %}<i>{{ a }} {{ b }}{{ '!' if a == 1 }}</i>{% endmacro %}{{ " + shown + " }}"
    plain = Environment(autoescape=True).from_string(source).render(text="<b>")
    assert engines.all()[0].from_string(source).render({"text": "<b>"}) == plain
