"""Keeping data safe on each platform. Windows and macOS are simulated."""

import fcntl
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import platformdirs
import pytest
from django.db import connection

from nightlongs.base.accounts.models import User
from nightlongs.base.storage import checkpoints, data_folder, database, disk

STORE = "Packages/PythonSoftwareFoundation.Python.{}_qbz5n2kfra8p0/LocalCache/Local/nightlongs"


def pragma(text):
    with connection.cursor() as cursor:
        return cursor.execute(f"PRAGMA {text}").fetchone()[0]


def another_connection():
    return closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0, isolation_level=None))


def can_another_connection_write():
    with another_connection() as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


@pytest.fixture
def seen_at_checkpoints(transactional_db, monkeypatch):
    """For each checkpoint on the test's connection, whether anything else could have written meanwhile."""
    seen = []
    monkeypatch.setattr(database, "_checkpoint_due", 0)
    monkeypatch.setattr(checkpoints, "LOCK_WAIT_SECONDS", 0)
    connection.ensure_connection()
    connection.connection.set_trace_callback(
        lambda sql: "wal_checkpoint" in sql and seen.append(can_another_connection_write())
    )
    yield seen
    connection.close()


@pytest.mark.sqlite
def test_nothing_can_write_during_an_imports_checkpoint(seen_at_checkpoints):
    with database.giving_way():
        User.objects.guest()
    assert (seen_at_checkpoints, can_another_connection_write()) == ([False], True)


@pytest.mark.sqlite
def test_there_is_no_checkpoint_while_something_else_writes(seen_at_checkpoints):
    with another_connection() as other:
        other.execute("BEGIN IMMEDIATE")
        checkpoints.run()
    assert (seen_at_checkpoints, pragma("wal_autocheckpoint")) == ([], 0)


@pytest.mark.sqlite
def test_play_keeps_the_log_short(at, monkeypatch):
    monkeypatch.setattr(checkpoints, "LOOK_SECONDS", 0)
    monkeypatch.setattr(checkpoints, "_next_look", 0)
    User.objects.filter(pk=User.objects.guest().pk).update(password="x" * checkpoints.LONGEST_LOG)
    assert checkpoints.is_due()
    for _ in range(3):
        at.gm.post(f"{at.table}invite")
    assert Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size <= checkpoints.LONGEST_LOG


@pytest.mark.sqlite
def test_commits_ask_a_mac_to_empty_its_drives_cache(db):
    assert (pragma("fullfsync"), pragma("synchronous")) == (1, 2)


def test_files_ask_a_mac_to_empty_its_drives_cache(monkeypatch, tmp_path):
    flushed = []
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        mac.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        mac.setattr(fcntl, "fcntl", lambda descriptor, command: flushed.append((os.fstat(descriptor).st_ino, command)))
        disk.write(tmp_path / "map", b"tiles")
    assert flushed == [((tmp_path / "map").stat().st_ino, 51), (tmp_path.stat().st_ino, 51)]


@pytest.fixture
def on_windows(monkeypatch, tmp_path):
    """Gives the data folder that Windows would have, with `tmp_path` as the home folder."""

    def location():
        with monkeypatch.context() as windows:
            windows.delenv(data_folder.VARIABLE)
            windows.setattr(sys, "platform", "win32")
            windows.setattr(Path, "home", lambda: tmp_path)
            windows.setattr(platformdirs, "user_data_path", lambda: tmp_path / "AppData/Local")
            return data_folder.location()

    return location


def old_install(home, place, last_played=1):
    folder = home / "AppData/Local" / place
    folder.mkdir(parents=True)
    for name in ("secret-key", "nightlongs.sqlite3"):
        (folder / name).write_text(place)
        os.utime(folder / name, (last_played, last_played))
    return folder


def test_on_windows_new_data_is_kept_out_of_app_data(on_windows, tmp_path):
    assert on_windows() == tmp_path / "nightlongs-data"


@pytest.mark.parametrize("place", [STORE.format("3.12"), "nightlongs"])
def test_on_windows_the_data_last_played_moves_out_of_app_data_once(on_windows, tmp_path, place, capsys):
    abandoned, in_use = old_install(tmp_path, STORE.format("3.11")), old_install(tmp_path, place, last_played=2)
    assert on_windows() == on_windows() == tmp_path / "nightlongs-data"
    assert (on_windows() / "nightlongs.sqlite3").read_text() == place
    assert (abandoned.exists(), in_use.exists(), capsys.readouterr().err.count("has moved")) == (True, False, 1)


def test_on_windows_data_that_cannot_be_moved_is_used_where_it_is(on_windows, tmp_path, monkeypatch):
    def in_use(*paths):
        raise PermissionError

    folder = old_install(tmp_path, STORE.format("3.12"))
    monkeypatch.setattr(Path, "rename", in_use)
    assert on_windows() == folder
