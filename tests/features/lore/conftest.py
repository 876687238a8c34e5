import pytest

from tests.features.lore.wiki import Wiki


@pytest.fixture
def wiki(at):
    return Wiki(at)
