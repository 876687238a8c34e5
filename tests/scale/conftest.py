import warnings

import pytest

from tests import services
from tests.scale.cluster import Cluster


@pytest.fixture(scope="package")
def postgres():
    """A server of these tests' own, since they restart it."""
    if missing := services.missing():
        advice = f"NO TESTS OF SEVERAL PROCESSES: install PostgreSQL 15 or later, and Redis. Not found: {missing}"
        warnings.warn(advice, stacklevel=1)
        pytest.skip(advice)
    with services.Postgres() as running:
        yield running


@pytest.fixture(scope="package")
def cluster(postgres, tmp_path_factory):
    with services.Redis() as redis:
        running = Cluster(postgres, redis, tmp_path_factory.mktemp("cluster"))
        yield running
        for server in running.servers:
            server.kill()
        assert not "".join(server.tracebacks() for server in running.servers)
