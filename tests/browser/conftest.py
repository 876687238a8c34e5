import os
import shutil
import warnings

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.screens import Screens
from tests.server import HOST, Server

QUIET = ["--disable-background-networking", f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"]


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        on_path = shutil.which("chromium") or shutil.which("chromium-browser")
        try:
            chromium = playwright.chromium.launch(executable_path=on_path, args=QUIET)
        except Error as error:
            advice = f"NO BROWSER TESTS: install Chromium, or run `.venv/bin/playwright install chromium`. {error}"
            if os.environ.get("CI"):
                pytest.fail(advice)
            warnings.warn(advice, stacklevel=1)
            pytest.skip(advice)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("browser") / "data")
    yield running
    running.kill()


@pytest.fixture
def screens(browser, server):
    opened = Screens(browser, server)
    yield opened
    opened.close()
    assert not opened.faults
    assert not server.tracebacks()
