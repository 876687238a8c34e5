import pytest

from tests.lore.wiki import Wiki


@pytest.fixture
def wiki(at):
    return Wiki(at)
