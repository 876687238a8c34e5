"""PostgreSQL and Redis in scratch folders, on free loopback ports.

`python -m tests.services COMMAND...` runs a command with both up, and named in TEST_DATABASE_URL and TEST_REDIS_URL.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def program(name):
    """Debian keeps PostgreSQL's own programs off the path."""
    return shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)


def missing():
    absent = [name for name in ("initdb", "postgres", "pg_isready", "redis-server", "redis-cli") if not program(name)]
    if absent or b"--icu-locale" in subprocess.check_output([program("initdb"), "--help"]):
        return absent
    return ["initdb 15"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Service:
    user = None
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="nightlongs-service-")), free_port()
        self.process = None

    def start(self):
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command(), stdout=output, stderr=output, user=self.user, cwd=self.folder
            )
        deadline = time.monotonic() + 60
        while subprocess.run(self.probe(), capture_output=True).returncode:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"{type(self).__name__} did not start: {log.read_text()}")
            time.sleep(0.05)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *failure):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Service):
    # It refuses to run as root.
    user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
    stop_signal = signal.SIGINT

    def __init__(self):
        super().__init__()
        password = secrets.token_hex(8)
        (self.folder / "password").write_text(password)
        if self.user:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, self.user)
        # A language's order for text, as most installs have, since that is the one that differs from SQLite's.
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-GB"]
        access = ["--username=tests", "--pwfile=password", "--auth=scram-sha-256"]
        command = [program("initdb"), "--no-sync", *locale, *access, "data"]
        subprocess.run(command, stdout=subprocess.DEVNULL, user=self.user, cwd=self.folder, check=True)
        self.url = f"postgres://tests:{password}@127.0.0.1:{self.port}/postgres"

    def command(self):
        options = ["--unix_socket_directories=", "--fsync=off", "--max_connections=200"]
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), *options]

    def probe(self):
        return [program("pg_isready"), "-h", "127.0.0.1", "-p", str(self.port)]


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def probe(self):
        return [program("redis-cli"), "-u", self.url, "ping"]


if __name__ == "__main__":
    if missing():
        sys.exit(f"Install PostgreSQL 15 or later, and Redis. Not found: {', '.join(missing())}.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Postgres() as postgres, Redis() as redis:
        variables = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | variables).returncode)
