"""Whatever is within a limit in characters also fits the limits in bytes that it has to pass."""

from urllib.parse import urlencode

import pytest
from django.urls import resolve

from campaigns.features.lore.models import Page
from campaigns.features.lore.text.hidden import MOST_SECRETS
from campaigns.features.lore.text.note import BODY_LENGTH, MOST_LABELS, Labels, Note, read_note, write_note
from campaigns.features.lore.titles import TITLE_LENGTH
from campaigns.table.transport.consumer import LONGEST_FRAME
from nightlongs.base.accounts.uploading import LARGEST_BODY, upload_taken_by
from nightlongs.base.web import rates
from nightlongs.server.sockets import LARGEST_INCOMING

WIDEST = "𠮷"
"""Four bytes in UTF-8, and twelve in a form."""


def largest_body_at(address):
    upload = upload_taken_by(resolve(address).func)
    return upload.largest if upload else LARGEST_BODY


def test_the_editors_largest_form_is_taken(wiki):
    page = wiki.write("gm", "Inn", "")
    labels = ";".join(chr(ord(WIDEST) + number) * 120 for number in range(MOST_LABELS))
    fields = {"title": WIDEST * TITLE_LENGTH, "tags": labels, "aliases": labels}
    fields["body"] = f"%%{WIDEST * (BODY_LENGTH - 4)}%%"
    form = urlencode(fields | {f"was_{name}": value for name, value in fields.items()})
    for path in (f"{page}/edit", "new"):
        assert len(form) <= largest_body_at(wiki.root + path)
        response = wiki.at.gm.post(wiki.root + path, form, content_type="application/x-www-form-urlencoded")
        assert response.status_code == 204


def test_previews_do_not_use_up_what_a_save_needs(wiki, monkeypatch):
    monkeypatch.setattr(rates.UPLOADS, "burst", 1)
    rates.UPLOADS.forget()
    assert [wiki.post("gm", "preview", body="Warm.").status_code for _ in range(3)] == [200] * 3
    assert wiki.post("gm", "new", title="Inn", body="Warm.").status_code == 204


def test_the_longest_command_fits_a_sockets_frame():
    assert len((WIDEST * LONGEST_FRAME).encode()) <= LARGEST_INCOMING


def test_line_breaks_and_front_matter_do_not_count_twice_or_against_the_text():
    body = "\n".join(["a" * 99] * (BODY_LENGTH // 100)) + "a"
    written = write_note(Note(body, Labels(tags=("long",))))
    assert (len(body), read_note(written.replace("\n", "\r\n")).body) == (BODY_LENGTH, body)


@pytest.mark.parametrize(
    ("piece", "what"),
    [("> [!secret] {}", "secrets"), ("<gm>{}</gm>", "secrets"), ("%%{}%%", "comments"), ("<!--{}-->", "comments")],
)
def test_a_page_has_a_limit_of_secrets_and_of_comments(wiki, piece, what):
    full, over = ("\n\n".join(map(piece.format, range(count))) for count in (MOST_SECRETS, MOST_SECRETS + 1))
    page = wiki.write("gm", "Full", full)
    for response in (wiki.post("gm", "new", title="Over", body=over), wiki.edit("gm", page, full, over)):
        assert f"300 {what} at most; this has 301" in response.text
    assert Page.objects.get().body == full
