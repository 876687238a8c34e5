import pytest

from tests.server import Server

pytest.register_assert_rewrite("tests.faults.bots", "tests.faults.invariants", "tests.faults.random_game")


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("faults") / "data")
    yield running
    running.kill()
    assert not running.tracebacks()
