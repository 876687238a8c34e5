import pytest
from django.template import engines
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup, escape

from nightlongs.rendering.compiling import escaped

AWKWARD = st.text("<>&\"'a ’")


@given(st.one_of(AWKWARD, AWKWARD.map(Markup), st.integers(), st.booleans(), st.none(), st.lists(AWKWARD)))
def test_the_short_cut_escapes_as_markupsafe_does(value):
    assert escaped(value) == escape(value)


@pytest.mark.parametrize("shown", ["text", "plain(text)", "kept(text)", "kept('<b>' | safe) and kept(text)"])
def test_text_stays_text_through_macros(shown):
    source = "{% macro plain(x) %}{{ x }}{% endmacro %}{% set kept = remembered(plain) %}{{ " + shown + " }}"
    assert engines.all()[0].from_string(source).render({"text": "<b>"}) == "&lt;b&gt;"
