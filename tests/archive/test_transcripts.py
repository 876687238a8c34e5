import csv
import re
from io import StringIO

from markdown_it import MarkdownIt

from tests.archive.everything import WHISPER
from tests.features.recaps.evening import Evening
from tests.web.visitors import body_of

FORMULAS = ("=1+1", "+SUM(A1)", "-2+cmd", "@SUM(A1)", "＝1+1", "\u200b =1", 'a;"=1', "a\n=1", "a\t=1", 'a",=1')
MARKUP = (
    "<script>x</script>",
    "[a](http://x.test) ![b](c)",
    "a\n\n# b\n- c\n1. d\n---\n=\n    e",
    "*a* `b` ~~c~~ &amp;",
)


def log_of(at, who, suffix, **query):
    return body_of(Evening(at).get(who, f"log.{suffix}", **query)).decode("utf-8-sig")


def test_each_seat_downloads_what_it_may_see_and_no_more(full):
    for who in ("gm", "ana", "ben", "sam"):
        rows = list(csv.DictReader(StringIO(log_of(full, who, "csv"))))
        seen = "\n".join(each["text"] for each in Evening(full).get(who, "log").json())
        assert "\n".join(row["text"] for row in rows) == seen
        markdown = log_of(full, who, "md")
        assert len(re.findall("^- ", markdown, re.MULTILINE)) == len(rows)
        assert (WHISPER in markdown) == (who in ("ana", "ben"))
        assert ("Æsa" in markdown) == ("1d20" in markdown) == (who == "gm")
        assert "*(Undone)*" in markdown and any(row["marks"] == "undone" for row in rows)
    assert WHISPER not in log_of(full, "gm", "md", **{"as": full.seat("Ana").id})
    assert Evening(full).get("stranger", "log.csv").status_code == Evening(full).get("gm", "log.xls").status_code == 404


def test_no_cell_is_a_formula_whatever_the_separator(at):
    evening = Evening(at)
    evening.do("Ben", "rename_seat", seat=at.seat("Ben").id, name="=Ben")
    for text in FORMULAS:
        evening.do("=Ben", "say", text=text)
    text = log_of(at, "gm", "csv")
    assert [row["text"] for row in csv.DictReader(StringIO(text))][-len(FORMULAS) :][:2] == ["'=1+1", "'+SUM(A1)"]
    for separator in ",;\t":
        cells = [cell for row in csv.reader(StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))]


def test_what_people_typed_stays_text_in_markdown(at):
    for text in MARKUP:
        Evening(at).do("Ben", "say", text=text)
    html = MarkdownIt().enable("strikethrough").render(log_of(at, "ana", "md"))
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "p", "h2", "ul", "li", "strong", "br"}
    assert html.count("<h1") == html.count("<ul") == 1 and "*a* `b` ~~c~~ &amp;amp;" in html
