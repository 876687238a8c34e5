import html
import json

import pytest
from django.template import engines
from hypothesis import given
from hypothesis import strategies as st

from nightlongs.base.rendering.templating import send


@pytest.mark.parametrize("shown", ["text", "plain(text)", "plain(x=text)", "plain('<b>' | safe) and plain(text)"])
def test_text_stays_text_through_macros(shown):
    source = "{% macro plain(x) %}{{ x }}{% endmacro %}{{ " + shown + " }}"
    assert engines.all()[0].from_string(source).render({"text": "<b>"}) == "&lt;b&gt;"


@given(st.text("<>&\"'a ’"))
def test_text_cannot_break_out_of_a_buttons_command(text):
    name, value, after = str(send("say", text=text)).split("'")
    assert (name, json.loads(html.unescape(value)), after) == ("data-send=", {"command": "say", "text": text}, "")
