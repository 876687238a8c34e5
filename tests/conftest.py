import pytest
from django.core.cache import cache
from hypothesis import settings

pytest.register_assert_rewrite("tests.tabletop", "tests.browser.screens", "tests.web.visitors")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture
def at(transactional_db):
    # Imported late, so that its assertions are rewritten.
    from tests.web.visitors import Visitors

    cache.clear()
    return Visitors()
