"""The archive and the trash look after the rows and files of a feature that they have never heard of."""

from datetime import timedelta

import pytest

from campaigns import uploads
from campaigns.models import Upload
from campaigns.table.installed import declared
from campaigns.trash import purging, sweep
from rules.play.game import new_id
from rules.refusal import Refusal
from tests.archive.everything import exported, imported
from tests.archive.stamps.feature import STAMPS, names


@pytest.fixture(autouse=True)
def with_stamps(settings):
    settings.FEATURES = [*settings.FEATURES, "tests.archive.stamps"]
    declared.cache_clear()
    yield
    declared.cache_clear()
    STAMPS.clear()


def add_stamp(campaign_id):
    STAMPS[campaign_id].append(stamp := new_id())
    uploads.store(campaign_id, {f"stamps/{stamp}": b"Not a picture"})


def test_its_rows_and_files_are_copied_and_purged(at):
    add_stamp(at.id)
    copy = imported(exported(at.id)).id
    assert [uploads.read(copy, name) for name in names(copy)] == [b"Not a picture"]
    assert STAMPS[copy] != STAMPS[at.id]
    purging.campaign(copy)
    assert list(STAMPS) == list(Upload.objects.values_list("campaign", flat=True)) == [at.id]


def test_its_limit_holds_for_an_import(at):
    for _ in range(3):
        add_stamp(at.id)
    with pytest.raises(Refusal, match="more than 2 stamps"):
        imported(exported(at.id))


def test_an_install_without_it_refuses_its_archive_rather_than_lose_the_rows(at, settings):
    archive = exported(at.id)
    settings.FEATURES = settings.FEATURES[:-1]
    declared.cache_clear()
    with pytest.raises(Refusal, match=r"stamps\.jsonl"):
        imported(archive)


def test_the_sweep_removes_only_its_files_that_have_no_row(at, monkeypatch):
    add_stamp(at.id)
    uploads.store(at.id, {"stamps/stray": b"Left by a killed server"})
    monkeypatch.setattr(sweep, "UNFINISHED", timedelta(0))
    sweep.sweep()
    assert list(Upload.objects.values_list("name", flat=True)) == names(at.id)


def test_the_storage_page_tells_of_it(at):
    page = at.gm.get(f"{at.table}storage").text
    assert "Stamps&nbsp;" in page and "<strong>Stamps</strong> &lt;never&gt; come back." in page
    assert f'<a href="{at.table}#lore/?kind=deleted">' in page
