"""Contact sheets. The dark row shows the top of a screen, and the light row what is a screenful further down."""

from fnmatch import fnmatch
from io import BytesIO

from PIL import Image

from tests.browser.gallery.shortcuts import open_dialog
from tests.browser.screens import DESK, PHONE

TABLET = {"width": 768, "height": 1024}
SCALED = [(PHONE, 1), (TABLET, 0.7), (DESK, 0.75)]
GAP = 8

_SCROLL = """async ([screenfuls, start]) => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  document.querySelector("[data-map=fit]")?.click();
  const open = document.querySelectorAll("dialog[open]");
  for (const each of open.length ? open : document.querySelectorAll("html, .pane, .column")) {
    each.scrollTop = 0;
    if (start) each.querySelector(start)?.scrollIntoView();
    each.scrollTop += screenfuls * each.clientHeight * 0.9;
  }
}"""


class Album:
    """The sheets of one tour. Each way of reaching a screen does nothing unless that screen is wanted."""

    def __init__(self, folder, names, with_axe):
        self.folder, self.with_axe, self.faults = folder, with_axe, []
        parts = [name.partition("/") for name in names]
        self.wanted = [screen or "*" for tour, _, screen in parts if fnmatch(folder.name, tour)]

    def wants(self, name):
        return any(fnmatch(name, pattern) for pattern in self.wanted)

    def page(self, name, screen, address):
        if self.wants(name):
            with screen.page.context.new_page() as page:
                page.goto(screen.page.evaluate("(address) => new URL(address, location).href", address))
                self.look(name, type(screen)(page))

    def tab(self, name, screen, tab, start=""):
        if self.wants(name):
            screen.page.locator(f'.tabs [data-show="{tab}"]').dispatch_event("click")
            self.look(name, screen, start)

    def unfolded(self, name, screen, tab, start=""):
        folds = screen.page.locator(f'[data-pane="{tab}"] details')
        folds.evaluate_all("(all) => all.forEach((fold) => { fold.open = true })")
        self.tab(name, screen, tab, start)
        folds.evaluate_all("(all) => all.forEach((fold) => { fold.open = false })")

    def lore(self, name, screen, address):
        if self.wants(name):
            with screen.page.expect_response("**/lore/**"):
                screen.page.evaluate("(address) => { location.hash = `lore/${address}` }", address)
            self.look(name, screen)

    def dialog(self, name, screen, address):
        if self.wants(name):
            open_dialog(screen, address)
            self.look(name, screen)
            screen.close_dialog()

    def look(self, name, screen, start=""):
        if not self.wants(name):
            return
        screen.settle()
        page, size_before = screen.page, screen.page.viewport_size
        width = sum(round(size["width"] * scale) + GAP for size, scale in SCALED) - GAP
        sheet, left = Image.new("RGB", (width, PHONE["height"] * 2 + GAP), "grey"), 0
        for size, scale in SCALED:
            page.set_viewport_size(size)
            for row, scheme in enumerate(("dark", "light")):
                page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
                page.evaluate(_SCROLL, [row, start])
                picture = Image.open(BytesIO(page.screenshot(type="jpeg", quality=92)))
                picture = picture.resize((round(picture.width * scale), round(picture.height * scale)))
                sheet.paste(picture, (left, row * (PHONE["height"] + GAP)))
                if self.with_axe and size is (DESK if row else PHONE):
                    self.note(name, f"axe, {scheme}", screen.grave_faults())
            self.note(name, f"too wide at {size['width']}", screen.too_wide())
            left += picture.width + GAP
        page.set_viewport_size(size_before)
        self.folder.mkdir(parents=True, exist_ok=True)
        sheet.save(self.folder / f"{name}.png", compress_level=1)
        print(f"{self.folder.name}/{name}", flush=True)

    def note(self, name, check, found):
        if found:
            self.faults.append(f"{self.folder.name}/{name}: {check}: {found}")
            print(self.faults[-1], flush=True)
