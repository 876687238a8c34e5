"""A page and the entry that tells of its change are stored together, or not at all."""

import pytest
from django.db import OperationalError

from campaigns.features.lore import changing, indexing
from campaigns.features.lore.models import Page, Revision, Term
from campaigns.features.lore.text.hidden import parts
from campaigns.models import StoredEntry
from campaigns.table.store import writer

BODY = "Warm.\n\n> [!secret]\n> XYZZY"


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Page, Revision, Term, StoredEntry)]


def set_readers(wiki, page, readers):
    secret = next(part.secret for part in parts(BODY) if part.secret)
    return wiki.post("gm", f"{page}/share", readers=readers, secret=secret)


CHANGES = {
    "reveal": lambda wiki, page: set_readers(wiki, page, ["*"]),
    "hide": lambda wiki, page: set_readers(wiki, page, []),
    "edit": lambda wiki, page: wiki.edit("gm", page, BODY, "Cold."),
    "import": lambda wiki, page: wiki.bring_in({"Inn.md": "Rewritten."}),
    "delete": lambda wiki, page: wiki.post("gm", f"{page}/delete"),
    "create": lambda wiki, page: wiki.post("gm", "new", title="Well", body="Deep."),
}


@pytest.fixture
def inn(wiki):
    page = wiki.write("gm", "Inn", BODY, shared="on")
    wiki.share(page, "Ana", secret=0)
    return page


@pytest.mark.parametrize("half", [(writer, "_store"), (indexing, "insert")], ids=["entry", "page"])
def test_when_either_half_fails_neither_is_stored(wiki, inn, monkeypatch, half):
    def full_disk(*_):
        raise OperationalError("database or disk is full")

    before = stored()
    with monkeypatch.context() as patch:
        patch.setattr(*half, full_disk)
        for name, change in CHANGES.items():
            assert "could not store" in change(wiki, inn).text, name
            assert stored() == before, name
    for name, change in CHANGES.items():
        change(wiki, inn)
        assert stored()[0] != before[0], name
        assert len(stored()[-1]) == len(before[-1]) + 1, name
        before = stored()


def test_an_edit_does_not_bring_back_readers_who_lost_the_page_meanwhile(wiki, inn, monkeypatch):
    merged = changing.merged

    def hidden_meanwhile(*texts):
        Page.objects.filter(id=inn).update(readers="")
        return merged(*texts)

    monkeypatch.setattr(changing, "merged", hidden_meanwhile)
    wiki.edit("gm", inn, BODY, "Cold.")
    assert Page.objects.values_list("body", "readers").get(id=inn) == ("Cold.", "")
    assert Revision.objects.count() == 1
