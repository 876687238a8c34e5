"""Copy the database while it is in use, and put a copy back."""

import os
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import connection

from nightlongs.base.storage import disk
from rules.refusal import Refusal


class Sqlite:
    def files(self) -> list[Path]:
        """List the files, journals first. A journal left beside another database would be played into it."""
        paths = (Path(f"{connection.settings_dict['NAME']}{suffix}") for suffix in ("-wal", "-shm", ""))
        return [path for path in paths if path.exists()]

    def is_in_use(self) -> bool:
        """Say no, because the data folder's lock already shows who is using an SQLite database."""
        return False

    def dump(self, target: Path) -> None:
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(target)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            # Without this check, copies of a damaged database would in time push out every good backup.
            if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(f"the database is damaged ({' '.join(verdict.split())})")

    def load(self, dump: Path) -> None:
        connection.close()
        for path in self.files():
            path.unlink()
        target = Path(connection.settings_dict["NAME"])
        dump.replace(target)
        disk.sync(target.parent)


class Postgresql:
    def files(self) -> list[Path]:
        return []

    def is_in_use(self) -> bool:
        """Say whether anyone else is connected, from any machine. A closing connection is given a moment to go."""
        backend: Any = connection
        backend.close()
        backend.close_pool()
        others = "datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        with connection.wrap_database_errors, backend.Database.connect(**backend.get_connection_params()) as own:
            for _ in range(20):
                if not own.execute(f"SELECT 1 FROM pg_stat_activity WHERE {others}").fetchone():
                    return False
                own.rollback()
                time.sleep(0.1)
        return True

    def _run(self, program: str, *options: str, connected: bool = True) -> None:
        (_, *address), variables = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
        command = [program, *options, *(["--no-password", *address] if connected else [])]
        try:
            done = subprocess.run(command, env={**os.environ, **(variables or {})}, capture_output=True, text=True)
        except FileNotFoundError as error:
            raise Refusal(f"Backups of PostgreSQL need {program}, which comes with its client programs.") from error
        if done.returncode:
            raise Refusal(f"{program} failed: {' '.join(done.stderr.split())[:400]}")

    def dump(self, target: Path) -> None:
        self._run("pg_dump", "--format=custom", f"--file={target}")

    def load(self, dump: Path) -> None:
        """Replace everything in one transaction. pg_restore alone would fail on a later version's tables."""
        script = f"--file={dump.with_suffix('.sql')}"
        self._run("pg_restore", "--clean", "--if-exists", "--no-owner", "--no-acl", script, str(dump), connected=False)
        tables = map(connection.ops.quote_name, connection.introspection.table_names())
        drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
        connection.close()
        quietly = "--command=SET client_min_messages = error"
        self._run("psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", quietly, *drops, script)


def database() -> Sqlite | Postgresql:
    return Sqlite() if connection.vendor == "sqlite" else Postgresql()
