import argparse
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

from tests.browser.gallery import site, table
from tests.browser.gallery.sheets import Album
from tests.browser.screens import Screens, chromium
from tests.server import Server

parser = argparse.ArgumentParser("scripts/gallery", description="Saves a contact sheet of each screen.")
parser.add_argument("folder", type=Path)
parser.add_argument("names", nargs="*", default=["*"], help="TOUR or TOUR/SCREEN, with wildcards: 'crowded-*/gm-map'")
parser.add_argument("--no-axe", action="store_true", help="skip the accessibility check, which is half of the time")
options = parser.parse_args()

faults = []
with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    browser, server = chromium(playwright), Server(Path(scratch) / "data")
    try:
        for name, tour in (site.TOURS | table.TOURS).items():
            album = Album(options.folder / name, options.names, with_axe=not options.no_axe)
            if album.wanted:
                screens = Screens(browser, server)
                try:
                    tour(screens, album)
                except (AssertionError, Error) as error:
                    album.note("stopped", "the tour lost its way", str(error).partition("Aria snapshot")[0])
                screens.close()
                faults += album.faults + screens.faults
    finally:
        server.kill()
    faults += filter(None, [server.tracebacks()])
sys.exit("\n".join(map(str, faults)) or None)
