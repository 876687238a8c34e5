"""What the server asks of the computer. Windows and macOS are simulated."""

import json
import resource
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import wakepy

from campaigns.table.transport.open_tables import open_tables
from nightlongs.server import machine
from tests.access.wire import people_at
from tests.server import ROOT, Server, environment, nightlongs

AS_PIPED_ON_WINDOWS = {"PYTHONIOENCODING": "cp1252"}


def test_the_server_raises_a_low_limit_on_open_files(tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        server = Server(tmp_path / "data")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    try:
        assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (min(10_240, hard), hard)
    finally:
        server.kill()


def test_thirteen_devices_are_served_where_the_limit_cannot_be_raised(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, 256))")
    server = Server(tmp_path / "data", {"PYTHONPATH": str(tmp_path)})
    try:
        (campaign,) = server.demo("--players", 12)
        assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (256, 256)
        devices = people_at(server, campaign)
        sockets = [device.socket(campaign["socket"]) for device in devices]
        # A browser makes six requests at once.
        with ThreadPoolExecutor(6 * len(devices)) as browsers:
            statuses = set(browsers.map(lambda device: device.request(campaign["table"]).status, devices * 12))
        assert (statuses, all(sockets)) == ({200}, True)
    finally:
        server.kill()


def test_a_port_that_answers_is_refused_even_where_the_system_would_share_it(tmp_path):
    """Linux lets two servers have a port on 127.0.0.1 and 127.0.0.2, as macOS does on 127.0.0.1 and 0.0.0.0."""
    second_server = (
        "import sys; from nightlongs.preparation import prepare; prepare(sys.argv[1]); from nightlongs import server;"
        "server.run('127.0.0.2', int(sys.argv[2]), lambda port: sys.exit('It listens.'))"
    )
    with socket.create_server(("127.0.0.1", 0)) as first:
        command = [sys.executable, "-c", second_server, tmp_path, str(first.getsockname()[1])]
        done = subprocess.run(command, env=environment(tmp_path), cwd=ROOT, capture_output=True, text=True)
    assert "already in use. Choose another with --port." in done.stderr


def test_piped_output_is_utf8_whatever_the_code_page():
    rolled = nightlongs("roll", "2d6-1 # Волк", variables=AS_PIPED_ON_WINDOWS)
    assert (rolled.returncode, "Волк" in rolled.stdout) == (0, True)
    assert json.loads(nightlongs("odds", "1d2", "--json", variables=AS_PIPED_ON_WINDOWS).stdout)["odds"]
    assert "волк" in nightlongs("night", "--setting", "волк", variables=AS_PIPED_ON_WINDOWS).stderr


@pytest.mark.parametrize(
    ("online", "silent_for", "stays_awake"), [({"ana"}, 0, True), (set(), 0, False), ({"ana"}, 3 * 60 * 60, False)]
)
def test_the_computer_stays_awake_only_while_people_play(monkeypatch, online, silent_for, stays_awake):
    table = SimpleNamespace(last_used=time.monotonic() - silent_for, screens=SimpleNamespace(online=lambda: online))
    tables, awake = {"campaign": table}, []

    def everyone_leaves(seconds):
        awake.append(wakepy.current_mode().active)
        tables.clear()

    monkeypatch.setattr(open_tables, "tables", tables)
    monkeypatch.setattr(machine, "time", SimpleNamespace(monotonic=time.monotonic, sleep=everyone_leaves))
    machine.stay_awake_during_play()
    assert (awake, wakepy.modecount()) == ([True] * stays_awake, 0)
