import shutil
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.trash.sweep import sweep
from campaigns.trash.unfinished import LOCK_FILE


@pytest.fixture
def on_disk(settings, tmp_path):
    """Gives the names of the files in the storage, which starts empty."""
    settings.MEDIA_ROOT = root = tmp_path / "uploads"
    yield lambda: sorted(
        path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file() and path.name != LOCK_FILE
    )
    shutil.rmtree(root, ignore_errors=True)


@pytest.fixture
def after(monkeypatch):
    """Moves the clock to that many days from the start of the test, and runs the daily sweep."""
    now = timezone.now

    def wait(days, *, sweeping=True):
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(days=days))
        if sweeping:
            sweep()

    return wait


@pytest.fixture(autouse=True)
def no_failed_sweep(caplog):
    yield
    assert not [each.exc_text for each in caplog.get_records("call") if each.name.endswith("sweep")]
