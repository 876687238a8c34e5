"""A full disk, and a backup that is killed. A limit on the size of files stands in for the full disk."""

import resource
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError

from nightlongs.base.accounts.links import host_link
from tests.access.wire import Visitor, people_at
from tests.faults.test_crashes import no_file_past
from tests.hosting.test_restored_access import path_shown
from tests.server import ROOT, Server, environment
from tests.trash.test_backups import campaigns_in, run

PASSWORD = "a quiet owl flew"


@pytest.mark.sqlite
def test_every_way_in_says_that_the_disk_is_full_and_works_once_there_is_room(tmp_path):
    server = Server(tmp_path / "data")
    try:
        (campaign,) = server.demo("--players", 1)
        gm, ana = people_at(server, campaign)
        assert ana.post("/account", username="ana", password=PASSWORD).status == 302
        invite, as_a_page = path_shown(gm.request(f"{campaign['table']}invite")), {"Accept": "text/html"}

        def ways_in():
            return [
                Visitor(server).post(invite, as_a_page, name="Nia"),
                Visitor(server).post("/sign-in", as_a_page, username="ana", password=PASSWORD),
                Visitor(server).request(campaign["gm"]["sign_in"], headers=as_a_page),
                Visitor(server).request(server.host_link),
            ]

        with no_file_past(server, 0):
            assert [(each.status, "disk may be full" in each.text) for each in ways_in()] == [(507, True)] * 4
        assert [each.status for each in ways_in()] == [302] * 4
    finally:
        server.kill()


def test_a_disk_that_fills_just_as_the_session_is_saved_is_named_too(client, transactional_db, monkeypatch):
    save = Session.save

    def save_only_new(session, **options):
        if options["force_insert"]:
            return save(session, **options)
        cause = sqlite3.OperationalError("database or disk is full")
        cause.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise OperationalError from cause

    monkeypatch.setattr(Session, "save", save_only_new)
    response = client.get(host_link())
    assert (response.status_code, "disk may be full" in response.text) == (507, True)


def back_up_with(change, folder, target, **options):
    """Runs `nightlongs backup` after a line of Python, which has the module that makes backups as `making`."""
    code = f"import os, resource, sys; from nightlongs import cli; from nightlongs.backups import making\n{change}\n"
    command = [sys.executable, "-B", "-c", f"{code}cli.main()", "backup", target, "--data-dir", folder]
    return subprocess.run(command, env=environment(folder), cwd=ROOT, capture_output=True, text=True, **options)


@pytest.fixture
def folders(tmp_path):
    run(tmp_path / "data", "demo", "--players", 0)
    (tmp_path / "stick").mkdir()
    return tmp_path / "data", tmp_path / "stick"


@pytest.mark.sqlite
def test_a_backup_to_another_disk_needs_no_room_in_the_data_folder(folders, tmp_path):
    """No file can grow until the zip is begun, and from then on nothing can be made in the data folder."""
    data, stick = folders
    only_room_on_the_stick = f"""
def refuse(event, arguments):
    is_write = event == "os.mkdir" or (event == "open" and arguments[2] & os.O_CREAT)
    if is_write and str(arguments[0]).startswith("{data}"):
        raise OSError(28, "No space left on device")
def make_zip(path, make_zip=making.make_zip):
    resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
    sys.addaudithook(refuse)
    make_zip(path)
making.make_zip = make_zip"""
    done = back_up_with(
        only_room_on_the_stick, data, stick, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, -1))
    )
    assert done.returncode == 0, done.stderr
    run(tmp_path / "new", "restore", *stick.iterdir())
    assert campaigns_in(tmp_path / "new") == 1


def test_a_killed_backup_leaves_nothing_hidden_and_the_next_clears_up(folders):
    data, stick = folders

    def left_after(how):
        assert back_up_with(f"making._add_to_zip = lambda *_: os.kill(os.getpid(), {how})", data, stick).returncode
        return [path.name.rpartition("-")[0] for path in stick.iterdir()]

    assert (left_after(signal.SIGTERM.value), left_after(signal.SIGKILL.value)) == ([], ["nightlongs-unfinished"])
    made = Path(run(data, "backup", stick).split()[-1])
    assert list(stick.iterdir()) == [made]
