"""The real start command, in a data folder of its own."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Not localhost, where browsers grant features that a phone on the LAN does not get.
HOST = "table.test"


def environment():
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    return inherited | {"NIGHTLONGS_HOSTS": HOST}


def nightlongs(*arguments):
    command = [sys.executable, "-m", "nightlongs", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=environment(), cwd=ROOT, timeout=120)


class Server:
    def __init__(self, data_dir):
        self.data_dir = Path(data_dir)
        self.errors = self.data_dir.parent / f"{self.data_dir.name}-errors.txt"
        self.port = 0
        self.start()

    def start(self):
        command = [ROOT / "scripts/start", "--data-dir", self.data_dir, "--port", str(self.port), "--no-browser"]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True, env=environment()
            )
        self.announcement = ""
        for line in self.process.stdout:
            self.announcement += line
            if found := re.search(r":(\d+)(/host/\S+)", line):
                self.port, self.host_link = int(found[1]), found[2]
                return
        raise AssertionError(f"the server did not start: {self.errors.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def url(self, path="", host=HOST):
        return f"http://{host}:{self.port}{path}"

    def demo(self, *arguments):
        made = nightlongs("demo", "--json", "--data-dir", self.data_dir, *arguments)
        assert made.returncode == 0, made.stderr
        return json.loads(made.stdout)

    def tracebacks(self):
        text = self.errors.read_text()
        return text if "Traceback" in text else ""
