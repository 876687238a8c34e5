"""What fuzzing, and reading the code around its finds, turned up."""

import zipfile
from io import BytesIO

import pytest

from campaigns.archive.zips import Unpacker
from campaigns.features.lore.text import hidden
from campaigns.features.lore.text.merging import merged
from campaigns.features.lore.vault.files import zip_files
from rules.refusal import Refusal
from tests.features.lore.wiki import zipped


def test_a_zip_with_a_nameless_file():
    data = zipped({"Inn.md": "An inn.", "Nameless": ""}).replace(b"Nameless", b"\0ameless")
    assert [file.path.name for file in zip_files(BytesIO(data)).files] == ["Inn.md"]
    with pytest.raises(Refusal, match="not a campaign’s archive"):
        Unpacker(BytesIO(data), 1000)


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_note_that_python_would_unpack_without_bound(method):
    with zipfile.ZipFile(file := BytesIO(), "w", method) as archive:
        archive.writestr("Inn.md", "An inn.")
    with pytest.raises(Refusal, match="other than Deflate"):
        zip_files(file).files[0].read()


def test_edits_too_tangled_to_compare_are_both_kept():
    """Compared in full, these would hold the database's lock for about a minute."""
    lines = [str(number) for number in range(30_000)]
    theirs = "\n".join(line if index % 2 else "x" for index, line in enumerate(lines))
    text, clashed = merged("\n".join(lines), theirs, "\n".join([*lines, "Mine"]))
    assert (clashed, text.count("x"), text.endswith("29999\nMine")) == (True, 15_000, True)


def test_a_page_of_nothing_but_comments_keeps_them_all():
    """Placing each used to mean reading the page again."""
    body = "\n\n".join(["a%%b%%"] * 25_000)
    assert hidden.with_hidden_from(body, f"{hidden.open_text(body)}\n\nNew").count("%%b%%") == 25_000
