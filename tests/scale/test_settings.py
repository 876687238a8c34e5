import pytest

from tests.server import nightlongs
from tests.services import free_port


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/games", "must begin with postgres://"),
        ("DATABASE_URL", " postgres://me:hunter2@127.0.0.1:{port}/games\n", "Connection refused"),
        ("REDIS_URL", "127.0.0.1:{port}", "must begin with redis://"),
        ("NIGHTLONGS_SECRET_KEY", "hunter2", "at least 50"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_password(tmp_path, name, value, reason):
    result = nightlongs("demo", "--data-dir", tmp_path, variables={name: value.format(port=free_port())})
    (line,) = result.stderr.splitlines()
    assert (result.returncode, name in line, reason in line, "hunter2" in line) == (1, True, True, False), line
