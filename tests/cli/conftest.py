import pytest

from tests.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("cli") / "data", from_nothing=True)
    yield running
    running.kill()
    assert not running.tracebacks()
