import pytest
from django.core.cache import cache
from django.db import connection
from hypothesis import settings

from nightlongs.base.web import rates

pytest.register_assert_rewrite("tests.tabletop", "tests.browser.screens", "tests.web.visitors")
pytest.register_assert_rewrite("tests.faults.bots", "tests.faults.invariants", "tests.faults.random_game")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

# A real server or command needs a scratch folder for its data.
DATABASE_FIXTURES = {"db", "transactional_db", "tmp_path_factory"}


@pytest.fixture(autouse=True)
def fresh_rates():
    for rate in rates.ALL:
        rate.forget()


@pytest.fixture
def at(transactional_db):
    # Imported late, so that its assertions are rewritten.
    from tests.web.visitors import Visitors

    cache.clear()
    return Visitors()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    yield
    if connection.vendor == "postgresql":
        # The writer and the readers keep their connections, and a database that is in use cannot be dropped.
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )


def pytest_collection_modifyitems(config, items):
    """On PostgreSQL, only what touches a database is worth running again."""
    if connection.vendor != "postgresql":
        return

    def is_wanted(item):
        uses_one = item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames)
        return uses_one and not item.get_closest_marker("sqlite")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
