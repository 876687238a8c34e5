"""Checks on the templates' source that djLint does not make."""

from pathlib import Path

TEMPLATES = Path(__file__).parent.parent / "templates"
LONGEST_LINE = 120


def test_no_line_of_a_template_is_too_long():
    paths = sorted(TEMPLATES.rglob("*.jinja"))
    too_long = [
        f"{path.relative_to(TEMPLATES)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > LONGEST_LINE
    ]
    assert paths
    assert too_long == []
