import pytest
from markupsafe import escape

from nightlongs.base.rendering.direction import isolated


@pytest.mark.parametrize(
    ("sentence", "markup"),
    [
        ("A clock starts: ليلى, 0 of 8.", "A clock starts: <bdi>ليلى</bdi>, 0 of 8."),
        ("عبد الله 1, דוד 2 appear.", "<bdi>عبد الله 1</bdi>, <bdi>דוד 2</bdi> appear."),
        ("<b>ليلى</b> & 孔明", "&lt;b&gt;<bdi>ليلى</bdi>&lt;/b&gt; &amp; 孔明"),
        ("<b>Mika</b> rolls 2", "&lt;b&gt;Mika&lt;/b&gt; rolls 2"),
    ],
)
def test_a_right_to_left_name_is_kept_apart_and_text_stays_text(sentence, markup):
    assert escape(isolated(sentence)) == markup
