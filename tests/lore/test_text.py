import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.lore.shipped import Browser
from campaigns.lore.text.hidden import has_hidden, open_text, parts, with_hidden_from
from campaigns.lore.text.links import Candidate, best, link_to
from campaigns.lore.text.merging import merged
from campaigns.lore.text.note import Labels, Note, read_note, write_note
from campaigns.lore.text.rendering import render
from campaigns.lore.text.syntax import MARKDOWN, links_in, random_tables


def html(text):
    return render(MARKDOWN.parse(text), Browser([]))


@pytest.mark.parametrize(
    "hidden",
    [
        "> [!secret]\n> XYZZY",
        "  >[!SECRET]- XYZZY\nXYZZY lazily",
        "> [!gm] Note\n> one\n>\n> XYZZY",
        "- > [!secret] XYZZY",
        "> > [!secret|wide]\n> > XYZZY",
        "%% XYZZY\n\nXYZZY %%",
        "%% a\n> [!secret]\n> b %% XYZZY",
    ],
)
def test_what_is_hidden_leaves_no_trace(hidden):
    assert open_text(f"Before.\n\n{hidden}\n\nAfter.") == "Before.\n\nAfter."


def test_a_secret_in_a_code_fence_is_still_a_secret():
    assert "XYZZY" not in open_text("```\n> [!secret]\n> XYZZY\n```")


OPEN_LINES = st.lists(st.sampled_from(["", "", "one", "two", "> quote", "```", "- item", "%", "    deep"]), max_size=8)
HIDDEN = ["> [!secret]\n> XYZZY\n", "> [!secret] XYZZY\n", "%%XYZZY%%", "text %%XYZZY\n\nXYZZY%% text"]


@settings(max_examples=300)
@given(st.lists(OPEN_LINES.map("\n".join) | st.sampled_from(HIDDEN), max_size=6), OPEN_LINES.map("\n".join))
def test_no_edit_of_the_open_text_erases_or_exposes_what_is_hidden(pieces, edit):
    body = "\n".join(pieces)
    assert not has_hidden(edit)
    after = with_hidden_from(body, edit)
    assert after.count("XYZZY") == body.count("XYZZY")
    assert open_text(after).split() == edit.split()
    assert [part.secret for part in parts(after) if part.secret] == [part.secret for part in parts(body) if part.secret]


def test_a_secret_stays_after_the_paragraph_that_it_followed():
    after = with_hidden_from("a\n\nb\n\n> [!secret] s\n\nc", "new\n\na\n\nb changed\n\nc")
    assert after == "new\n\na\n\nb changed\n\n> [!secret] s\n\nc"


def test_edits_to_different_lines_merge_and_to_the_same_line_are_both_kept():
    assert merged("a\nb\nc", "A\nb\nc", "a\nb\nC\nd") == ("A\nb\nC\nd", False)
    assert merged("a\nb\nc", "a\nmine\nc", "a\nyours\nc") == ("a\nmine\nyours\nc", True)


@given(*[st.lists(st.sampled_from("abcdef"), max_size=7)] * 3)
def test_a_merge_loses_no_new_line(was, theirs, mine):
    text, _ = merged(*("\n".join(each) for each in (was, theirs, mine)))
    assert {*theirs, *mine} - {*was} <= {*text.split("\n")}


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "[x](javascript:alert(1))",
        '[[a"><script>|<script>]]',
        "> [!tip] <script>",
        "# <script>",
    ],
)
def test_a_writers_text_stays_text(text):
    assert not any(danger in html(text) for danger in ("<script", 'href="javascript'))


def test_a_picture_from_another_site_is_only_a_link():
    assert "<img" not in html("![spy](https://example.com/pixel.png)")


def test_links_are_read_as_obsidian_writes_them():
    text = "[[Inn#Cellar\\|downstairs]] ![[old_town_map.png|300]] [x](Some%20Note.md#Top) `[[code]]` [[/r 2d6[fire]]]"
    found = [(link.target, link.heading) for link in links_in(MARKDOWN.parse(text))]
    assert found == [("Inn", "Cellar"), ("old_town_map.png", ""), ("Some Note.md", "Top")]


@pytest.mark.parametrize(
    ("link", "source", "folder"),
    [
        ("index", "A/B", "A/B"),
        ("index", "Z", ""),
        ("B/index", "", "A/B"),
        ("../index", "A/B", "A"),
        ("Q/index", "", None),
    ],
)
def test_a_repeated_name_means_the_nearest(link, source, folder):
    named = [(Candidate(each), [each]) for each in ("A/B", "A", "")]
    assert best(link_to(link), source, named) == (None if folder is None else [folder])


def test_a_table_headed_by_a_roll_is_a_random_table():
    (table,) = random_tables(
        MARKDOWN.parse("| D100 | Loot |\n|-|-|\n| 01–50 | **Dust** |\n| 51 - 00 | Gold |")
    ).values()
    assert (table.formula, table.rows) == ("d100", ((1, 50, "Dust"), (51, 100, "Gold")))
    assert not random_tables(MARKDOWN.parse("| Name | Age |\n|-|-|\n| 1 | 2 |"))


@pytest.mark.parametrize(
    "front", ["tags: [a, no]\naliases: [Vex]", "Tags: a, no\nalias: Vex", "tags:\n  - '#a'\n  - no\naliases:\n- Vex"]
)
def test_front_matter_as_people_write_it(front):
    note = read_note(f"---\n{front}\n---\n\nBody\n".replace("\n", "\r\n"))
    assert (note.labels, note.body) == (Labels(tags=("a", "no"), aliases=("Vex",)), "Body")


@pytest.mark.parametrize("body", ["Plain", "---\nnot: front\n---\nmatter", ""])
def test_a_note_is_written_and_read_back_with_its_other_properties(body):
    for labels, front in ((Labels(), ""), (Labels("place", ("a",), ("B, the C",)), "cssclass: wide\ntags:\n  - old\n")):
        again = read_note(write_note(Note(body, labels, front)))
        assert (again.body, again.labels, "cssclass" in again.front) == (body, labels, bool(front))
