import pytest

from tests.archive.everything import fill


@pytest.fixture
def full(at):
    fill(at)
    return at
