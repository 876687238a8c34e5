import pytest

from tests.recaps.evening import Evening


@pytest.fixture
def evening(at):
    return Evening(at)
