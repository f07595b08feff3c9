"""Starting the page's server, and driving the page in a real browser."""

import base64
import mimetypes
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from helpers import ROOT, slow

from rollwrite.browser.interface import answer
from rollwrite.browser.packets import pack, unpack
from rollwrite.language import built_in

SIZES = {"phone": (360, 640), "laptop": (1366, 650)}
AXE = ROOT / "node_modules/axe-core/axe.min.js"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PATIENCE = 90_000  # milliseconds; a busy machine is no fault
# Each visit to the static site starts Python anew, so mark only a test for which the home matters.
in_both_homes = pytest.mark.parametrize("home", ["server", *slow("site")], indirect=True)
at_both_sizes = pytest.mark.parametrize("app", ["phone", *slow("laptop")], indirect=True)
# A test taps faster than anyone can read, so the page is told how long passed between its taps.
TAP_CLOCK = """{
    let clock = 0;
    window.betweenTaps = 2000;
    addEventListener("click", () => { clock += window.betweenTaps; }, true);
    Object.defineProperty(MouseEvent.prototype, "timeStamp", { get: () => clock });
}"""
IN_SIGHT = """(element) => {
    const { left, width, top, bottom } = element.getBoundingClientRect();
    const at = (y) => document.elementFromPoint(left + width / 2, y);
    return [top + 2, bottom - 2].every((y) => element.contains(at(y)));
}"""


def ask(name, values, files=None, lang="en"):
    """A request in this process: the reply's head, and its files."""
    return unpack(answer(name, pack({"lang": lang, "values": values}, files)))


def lacking(what):
    if os.environ.get("ROLLWRITE_BROWSER_TESTS") == "required":
        pytest.fail(what)
    pytest.skip(what)


def chromium():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def serving(*arguments, folder=None, python=sys.executable, path=str(ROOT)):
    """A server on the loopback address: its process and its address."""
    command = [python, *(arguments or ("-m", "rollwrite", "serve", "--port", "0", "--no-open"))]
    environment = os.environ | {"PYTHONPATH": path}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=folder, env=environment
    ) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGTERM)
            try:
                process.wait(30)
            finally:
                process.kill()


class App:
    """The page in one browser profile. Things are found by their words, in the page's language."""

    def __init__(self, browser, home, size="phone", locale="en-GB"):
        width, height = SIZES[size]
        touch = size == "phone"
        self.home, self.size, self.language = home, size, built_in(locale[:2])
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            locale=locale,
            has_touch=touch,
            is_mobile=touch,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(TAP_CLOCK)
        self.faults = []
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._heard)
        self.page.on("request", self._requested)

    def _heard(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith((self.home, "blob:")):
            self.faults.append(f"a request left the page: {request.url}")

    def words(self, key, **values):
        return self.language(f"web-{key}", **values)

    def open(self, place=""):
        self.page.goto(self.home + place)
        self.page.evaluate("new Promise((resolve) => setTimeout(resolve))")
        self.page.locator('.screen[aria-busy="false"] h1').wait_for()
        return self

    def button(self, key, **values):
        return self.page.get_by_role("button", name=self.words(key, **values), exact=True)

    def link(self, key, **values):
        return self.page.get_by_role("link", name=self.words(key, **values))

    def control(self, key, **values):
        return self.page.get_by_label(re.compile(f"^{re.escape(self.words(key, **values))}(?!:)"))

    def text(self, key, **values):
        return self.page.locator("main").get_by_text(self.words(key, **values))

    def tap(self, target):
        """Something on the screen, or by its name a post or a spot of the field."""
        if isinstance(target, str):
            target = self.page.locator(f'[data-name="{target}"]')
        (target.tap if self.size == "phone" else target.click)()

    def double_tap(self, target, between=lambda: None):
        """Two quick taps on one place, however long the page takes over what comes `between`."""
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        at = box["x"] + box["width"] * 0.9, box["y"] + box["height"] / 2
        tap = self.page.touchscreen.tap if self.size == "phone" else self.page.mouse.click
        tap(*at)
        between()
        self.page.evaluate("betweenTaps = 150")
        tap(*at)
        self.page.evaluate("betweenTaps = 2000")

    def in_sight(self, target):
        """Wait until all of this is in the window, with nothing over it."""
        self.page.wait_for_function(IN_SIGHT, arg=target.element_handle())

    def choose(self, key, *files):
        """Each file is a name, a type and its bytes."""
        given = [{"name": name, "mimeType": kind, "buffer": bytes_} for name, kind, bytes_ in files]
        self.control(key).set_input_files(given)

    def download(self, target):
        """The name and the bytes of what a tap on this downloads."""
        with self.page.expect_download() as coming:
            self.tap(target)
        return coming.value.suggested_filename, Path(coming.value.path()).read_bytes()

    def audit(self, name):
        """No fault that axe-core knows, and nothing wider than the screen.

        With ROLLWRITE_SCREENSHOTS set to a folder, it also keeps a picture to look at.
        """
        page = self.page
        page.evaluate("""async () => {
            await document.fonts.ready;
            const pictures = [...document.images].map((one) => Object.assign(one, {loading: ""}));
            await Promise.allSettled(pictures.map((one) => one.decode()));
        }""")
        if folder := os.environ.get("ROLLWRITE_SCREENSHOTS"):
            file = f"{folder}/{name}-{self.language.code}-{self.size}.png"
            page.screenshot(path=file)
            page.screenshot(path=file.replace(".png", "-whole.png"), full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= SIZES[self.size][0], name
        assert not self.accessibility_faults(), name

    def accessibility_faults(self):
        if not AXE.exists():
            lacking('axe-core is not installed: run "npm ci"')
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("axe.run({preload: false}).then((all) => all.violations)")
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]


def drop(app, files):
    """Drop files on the page at once, given as their bytes by their names."""
    sent = [
        [name, mimetypes.guess_type(name)[0] or "", base64.b64encode(content).decode()]
        for name, content in files.items()
    ]
    app.page.evaluate(
        """(sent) => {
            const dataTransfer = new DataTransfer();
            for (const [name, type, text] of sent) {
                const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
                dataTransfer.items.add(new File([bytes], name, {type}));
            }
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        sent,
    )


def league_from_files(app, files: dict[str, bytes]) -> list[list[str]]:
    """Drop files of several printed rounds into an empty Score, and read the league.

    Each row is a place, a player, each round and the total, as in the terminal's table.
    """
    drop(app.open("#/score"), files)
    # The link comes once every picture has been read and sorted.
    app.link("score.league").click(timeout=PATIENCE + 20_000 * len(files))
    rows = app.page.locator(".league tbody tr")
    rows.first.wait_for()
    shown = (row.locator("th, td").all_inner_texts() for row in rows.all())
    return [[place, player, *rounds, total] for place, player, total, *rounds in shown]
