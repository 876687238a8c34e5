import pytest

from tests.features.recaps.evening import Evening


@pytest.fixture
def evening(at):
    return Evening(at)
