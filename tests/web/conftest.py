import pytest
from django.core.cache import cache

from tests.web.visitors import Visitors


@pytest.fixture
def at(transactional_db):
    cache.clear()
    return Visitors()
