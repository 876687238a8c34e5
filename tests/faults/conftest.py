import pytest

from tests.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("faults") / "data")
    yield running
    running.kill()
    assert not running.tracebacks()
