"""Going over screens with axe-core, on a small phone whose keyboard is open."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

HERE = Path(__file__).parent
SCRIPTS = ";\n".join((HERE / name).read_text("utf-8") for name in ("axe/axe.min.js", "faults.js"))
ABOVE_THE_KEYBOARD = {"width": 360, "height": 380}


def resize_room(page, size):
    """The room learns its new height from an event, a frame after the window has it."""
    page.set_viewport_size(size)
    expect(page.locator("#room")).to_have_css("height", f"{size['height']}px")


class Inspector:
    """Gathers `faults`, and the names of the `panels` that it has seen."""

    def __init__(self, open_tab, locale):
        self.tab = open_tab(size=ABOVE_THE_KEYBOARD, locale=locale, reduced_motion="reduce")
        self.page, self.faults, self.panels = self.tab.page, [], set()
        self.tab.context.add_init_script(SCRIPTS)

    def _call(self, function, *arguments):
        return self.page.evaluate(f"given => inspection.{function}(...given)", arguments)

    def whole_page(self, name):
        self.part(name, "body")
        self.faults += self._call("axeFaults", name)

    def visit(self, url, status=200):
        assert self.page.goto(url).status == status
        self.whole_page(url.split("/")[3] or "home")

    def part(self, name, selector):
        """Its layout now. axe sees it in `finish`."""
        self.faults += self._call("layoutFaults", name, selector)
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / "inspected" / f"{re.sub(r'[^a-z0-9]+', '-', name)}.png")

    def drawn(self, name, place, html):
        self.part(name, self._call("put", place, html))
        self.panels.add(place.removeprefix("panel "))

    def keep_one_of_each(self, selector):
        """Drops what is styled like an earlier one, since axe is slow on a long page. Returns how many are left."""
        return self._call("keepOneOfEach", selector)

    def every_panel(self, name):
        """One of each kind that can be reached from the page."""
        waiting = self._panels_on_offer()
        while waiting:
            if (kind := (address := waiting.pop(0)).partition("?")[0]) not in self.panels:
                self.panels.add(kind)
                self._call("openPanel", address)
                expect(self.page.locator("#panel .htmx-request")).to_have_count(0)
                self.part(f"{name} panel {kind}", "#panel-body")
                waiting += self._panels_on_offer()
        self.page.keyboard.press("Escape")

    def _panels_on_offer(self):
        offered = self.page.locator("[data-panel]").evaluate_all("all => all.map(each => each.dataset.panel)")
        # The composer's hidden buttons have no character yet.
        return [address for address in offered if not address.endswith("=")]

    def finish(self):
        """The page is of no more use after this."""
        self._call("showCopies")
        self.faults += self._call("axeFaults", "")
