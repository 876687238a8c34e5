"""What is taken as a secret or a comment, and that none of it is in the players' text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.features.lore.text.hidden import Part, describe_hidden, has_hidden, open_text, parts, with_hidden_from
from rules.refusal import Refusal

SECRETS = [
    "> [!secret]\n> XYZZY",
    "  >[!SECRET]- XYZZY\nXYZZY lazily\n\u3000XYZZY",
    "> [!gm] Note\n> one\n>\n> XYZZY",
    "- > [!secret] XYZZY",
    "> > [!secret|wide]\n> > XYZZY",
    "> [!gm_only]\n> XYZZY",
    "> [!secrets] XYZZY",
    "> [!DM-notes]+\n> XYZZY",
    "> [!warning]- GM only\n> XYZZY",
    '<section class="secret">XYZZY</section>',
    '<section id="s1" class="big secret">\n<section>\n\nXYZZY\n\n</section>\n\nXYZZY `</section>` XYZZY\n</section>',
    "<DIV class='gm-only'><p>XYZZY</p></DIV>",
    '<span style="display: none">XYZZY</span>',
    "<p hidden>XYZZY</p>",
    "```ad-secret\ntitle: XYZZY\nXYZZY\n\nXYZZY\n```",
    "````ad-gm\n```js\nXYZZY\n```\nXYZZY\n````",
    "~~~ secret\nXYZZY\n~~~",
    "> ## GM Notes\n> XYZZY",
]
COMMENTS = [
    "%% XYZZY %%",
    "%% XYZZY\n\nXYZZY %%",
    "%%\nXYZZY `%%` XYZZY\n\n```mermaid\n%% XYZZY\n```\n\nXYZZY %% XYZZY %% XYZZY\n%%",
    "%% a\n> [!secret]\n> b %% XYZZY",
    "<!-- XYZZY -->",
    "<!--\nXYZZY %% XYZZY\n\n# XYZZY\n-->",
    "%% XYZZY <!-- XYZZY %%",
    "[//]: # (XYZZY)",
    '<img class="secret" src="XYZZY.png">',
]
# Each has a mark that is no mark, or words that only resemble one.
OPEN = [
    "Plain words.",
    "Type `%%` to begin.",
    "Type `` `%%` `` or `<!--` or `<section class=secret>`.",
    "`%% an example %%`",
    "```\n%%\n```",
    "```html\n<!-- shown -->\n## GM Notes\n```",
    "- item\n\n  ```\n  100%%\n  ```",
    "> ```\n> %%\n> ```",
    "| a | b |\n|---|---|\n| `%%` | c |",
    r"Escaped \%% and \<!-- marks.",
    "A lone ` backtick.",
    "> [!tip] The secret of good soup\n> Salt.",
    "> [!secretary]\n> Mr Dunn.",
    '<div class="secretary">Mr Dunn</div>',
    "# The Secret Garden",
    "# Secrets of the deep",
    "# Тайна GM",
]


@pytest.mark.parametrize("hidden", SECRETS + COMMENTS)
def test_what_is_hidden_leaves_no_trace(hidden):
    assert open_text(f"Before.\n\n{hidden}\n\nAfter.") == "Before.\n\nAfter."


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_is_one_part_that_the_gm_can_read(secret):
    (part,) = parts(secret)
    assert part.secret and (part.title + part.text).count("XYZZY") == secret.count("XYZZY")


@pytest.mark.parametrize("comment", COMMENTS)
def test_a_comment_is_in_no_part_even_of_a_revealed_secret(comment):
    assert parts(f"## GM Notes\n\nOne.\n\n{comment}\n\nTwo.")[0].text.startswith("One.")
    assert not any("XYZZY" in part.text for part in parts(f"## GM Notes\n\n{comment.removesuffix(' XYZZY')}"))


@pytest.mark.parametrize("text", OPEN)
def test_a_mark_in_code_opens_nothing(text):
    assert not has_hidden(text)
    assert open_text(f"{text}\n\nPublic.\n\n%% XYZZY %%\n\nEnd.") == f"{text}\n\nPublic.\n\nEnd."


def test_a_diagrams_comment_ends_with_its_line():
    body = "```mermaid\ngraph TD\n%% XYZZY\nA-->B\n```\n\nPublic.\n\n%% XYZZY %%\n\nEnd."
    assert open_text(body) == "```mermaid\ngraph TD\nA-->B\n```\n\nPublic.\n\nEnd."


@pytest.mark.parametrize(
    "heading",
    [
        "## GM Notes",
        "## **DM’s notes:** ##",
        "## 🔒 GM only",
        "## For the GM",
        "## The cellar (GM only)",
        "## Secrets",
        "GM Notes\n---",
    ],
)
def test_a_gms_section_runs_to_the_next_heading_as_large(heading):
    inside = "XYZZY\n\n### XYZZY\n\n```\n# XYZZY\n```\n\n%%\n# XYZZY\n%%\n\n> # XYZZY\n\nXYZZY"
    assert open_text(f"# Inn\n\nWarm.\n\n{heading}\n{inside}\n\n## Menu\n\nAle.") == "# Inn\n\nWarm.\n\n## Menu\n\nAle."


def test_a_callout_in_a_gms_section_is_revealed_by_itself():
    body = "## GM Notes\n\nOuter.\n\n> [!secret] Rats\n> Inner.\n\nMore."
    section, callout, _ = (part.secret for part in parts(body))
    assert parts(body, section.__eq__) == [Part("Outer.\n\nMore.", section, "GM Notes")]
    assert parts(body, callout.__eq__) == [Part("Inner.", callout, "Rats")]


@pytest.mark.parametrize(
    "body",
    [
        "```\n> [!secret]\n> XYZZY\n```",
        "```statblock\nhp: 9 %% XYZZY %%\n```",
        "```\nnever closed\n\n%%\nXYZZY\n%%\n\n<!-- XYZZY -->\n\n## GM Notes\nXYZZY",
        "```ad-note\n%%\nXYZZY\n%%\n<!-- XYZZY -->\n```",
        "````ad-note\n```ad-secret\nXYZZY\n```\n````",
        "```ad-secret\nXYZZY",
        '<section class="secret">XYZZY\n\nXYZZY',
        "<!-- XYZZY\n\nXYZZY",
        "<!--\n```\n-->\n\n<!-- XYZZY -->\n\n```\ncode\n```",
        "50%% off\n\n%% XYZZY %%\n\n20%% off",
        "50%% off\n\n%%\nXYZZY\n%%",
        "50%% off %% XYZZY %%",
        "If a <b then %% XYZZY %% else c> d",
        "## The inn: GM notes\nXYZZY",
        "Don`t %% XYZZY %% won`t",
        "A ` here.\n\n%% XYZZY %%\n\nA ` there.",
        "| a | b | c |\n|-|-|-|\n| ` | %% XYZZY %% | ` |",
        "\t%% XYZZY\n\nXYZZY %%",
        "## GM Notes\n\nXYZZY\n---\nXYZZY",
        "Open.[^a]\n\n> [!secret] Rats[^b]\n\n[^a]: Fine.\n[^b]: XYZZY\n\n    XYZZY",
    ],
)
def test_marks_that_could_be_read_two_ways_hide_more_rather_than_less(body):
    assert "XYZZY" not in open_text(body)


def test_a_comment_between_rows_does_not_split_a_table():
    assert open_text("|a|\n|-|\n|1|\n<!-- x -->\n|2|") == "|a|\n|-|\n|1|\n|2|"


def test_what_is_hidden_is_described():
    body = "> [!gm_only] a\n\n> [!gm_only] b\n\n<!-- c --> %% d %%\n\n```ad-secret\ne\n```\n\n# GM Notes\n\n%% open"
    assert describe_hidden(body) == [
        "a [!gm_only] callout (2 times)",
        "the ad-secret block",
        "the section “GM Notes”",
        "2 comments",
        "everything from “%% open” on, because a comment is not closed",
    ]
    assert describe_hidden("Nothing.") == []


SECTION = "# GM Notes\n\nXYZZY\n\n## XYZZY\n\n# Next"
BLOCKS = st.lists(st.sampled_from([*OPEN, *SECRETS, *COMMENTS, SECTION]), max_size=8)


@settings(max_examples=300)
@given(BLOCKS)
def test_players_get_all_of_the_open_text_and_nothing_else(blocks):
    # The rule keeps one block from continuing the list or quote before it.
    shown = open_text("\n\n***\n\n".join(blocks))
    expected = ["# Next" if block == SECTION else block for block in blocks if block in (*OPEN, SECTION)]
    assert shown.replace("***", "").split() == " ".join(expected).split()


STRAYS = st.lists(st.sampled_from(["`", "``", "<", "<div>", "</div>", "-->", "> ", "- ", "\n", "\t", "a", "%", "\\a"]))


@settings(max_examples=300)
@given(STRAYS, st.sampled_from(["", "%%", "\n```\n", "<!--"]), STRAYS, st.sampled_from(SECRETS[:12] + COMMENTS[:2]))
def test_no_stray_mark_earlier_on_the_page_exposes_a_secret(before, unclosed, after, hidden):
    assert "XYZZY" not in open_text(f"{''.join(before)} {unclosed} {''.join(after)}\n\n{hidden}\n\nEnd.")


OPEN_LINES = st.lists(st.sampled_from(["", "", "one", "two", "> quote", "```", "- item", "%", "# Top"]), max_size=8)


@settings(max_examples=300)
@given(BLOCKS, OPEN_LINES.map("\n".join))
def test_no_edit_of_the_open_text_erases_or_exposes_what_is_hidden(blocks, edit):
    body = "\n\n***\n\n".join(blocks)
    try:
        after = with_hidden_from(body, edit)
    except Refusal:
        assert "```" in edit
    else:
        assert (after.count("XYZZY"), open_text(after).split()) == (body.count("XYZZY"), edit.split())


def test_a_secret_stays_after_the_paragraph_that_it_followed():
    after = with_hidden_from("a\n\nb\n\n> [!secret] s\n\nc", "new\n\na\n\nb changed\n\nc")
    assert after == "new\n\na\n\nb changed\n\n> [!secret] s\n\nc"


@pytest.mark.parametrize(
    ("body", "edit", "after"),
    [
        ("a\n\n<!-- s -->\n\nb", "```\n\na\n\nb\n\n```", "```\n\na\n\nb\n\n```\n\n<!-- s -->"),
        ("a\n\n# GM Notes\ns", "a\n\nb", "a\n\nb\n\n# GM Notes\ns"),
        ("```mermaid\n%% s\n```", "b", "b\n\n%% s %%"),
    ],
)
def test_what_is_hidden_moves_to_the_end_if_an_edit_would_change_its_meaning(body, edit, after):
    assert with_hidden_from(body, edit) == after
