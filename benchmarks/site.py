"""The static site: what it weighs, and how soon a second visit scores beside bare Pyodide.

Sizes are those of gzip, as a host sends them. Times are by the browser's clock, from the start of
the navigation, so they need a quiet machine.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from browsing import chromium
from helpers import ROOT
from hosting import build_site, compressed_size, hosting
from playwright.sync_api import sync_playwright
from timing import Ratio, Row, against, print_rows

ROUNDS = 7
ONE_PEN = "5,1 3,1 5,6 N3-W4 W2-E3 N1-S3 E2-W5 W1-S1"
# npm's package as it comes, in a worker as ours is, until it has added two numbers.
BARE = {
    "index.html": """<!doctype html><script>
        new Worker("worker.js", {type: "module"}).onmessage = () => window.done = performance.now()
    </script>""",
    "worker.js": """import {loadPyodide} from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1 + 1"))""",
}
NOTE_THE_SCORE = """new MutationObserver(() => {
    const total = document.querySelector(".total .box")?.textContent;
    if (total === "12") window.done ??= performance.now()
}).observe(document, {childList: true, characterData: true, subtree: true})"""


def size_row(work, paths, unit, target):
    size = sum(map(compressed_size, paths)) / {" kB": 1e3, " MB": 1e6}[unit]
    return Row(work, Ratio(size), unit, target, f"{len(paths)} files")


def first_screen(browser, host, locale):
    """All that the gallery fetches, scrolled to its end, while Python is held back."""
    host.served, host.meddle = [], lambda name, content: None if ".bin" in name else content
    page = browser.new_page(viewport={"width": 360, "height": 740}, locale=locale)
    page.goto(host.address)
    page.locator(".shelf img").first.wait_for()
    page.evaluate("""Promise.all([document.fonts.ready, ...[...document.images].map(
        (one) => Object.assign(one, {loading: "eager"}).decode())])""")
    gallery = [host.folder / name for name in set(host.served)]
    gallery.append(host.folder / f"ready/{locale[:2]}/a4/raging-bulls.pdf")
    work = f"first screen, {locale}, with every thumbnail and the standard sheet's PDF"
    yield size_row(work, gallery, " kB", "≤ 300")
    page.context.close()
    host.meddle = lambda name, content: content


def first_visit(page, host):
    """Leaves a sheet with a score in the browser, and gives its address."""
    host.served = []
    page.goto(f"{host.address}#/score/new/raging-bulls")
    for name in re.split("[ -]", ONE_PEN):
        page.locator(f'[data-name="{name}"]').click()
    page.locator(".site-line.good").wait_for(state="attached")
    page.wait_for_function("() => window.done")
    return page.url


def seconds_until_done(context, address):
    page = context.new_page()
    page.goto(address)
    done = page.wait_for_function("() => window.done", polling=200).json_value()
    page.close()
    return done / 1000


def bare_pyodide(folder):
    sys.path.append(str(ROOT / "web"))
    from building.packages import node_modules

    shutil.copytree(node_modules() / "pyodide", folder)
    for name, text in BARE.items():
        (folder / name).write_text(text)
    return folder


def site():
    folder = Path("site").absolute()
    if (built := build_site(folder)).returncode:
        sys.exit(built.stderr)
    with (
        hosting(folder) as host,
        hosting(bare_pyodide(Path("bare").absolute())) as bare,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as profile,
    ):
        browser = playwright.chromium.launch(executable_path=chromium())
        for locale in ("en-GB", "pl-PL"):
            yield from first_screen(browser, host, locale)
        browser.close()

        bare.cache_control = "max-age=3600"
        context = playwright.chromium.launch_persistent_context(profile, executable_path=chromium())
        context.set_default_timeout(300_000)
        context.add_init_script(NOTE_THE_SCORE)
        sheet = first_visit(page := context.new_page(), host)
        page.close()
        python = [folder / name for name in host.served if name.startswith("bundles/")][:4]
        yield size_row("Python, until it can score and print", python, " MB", "≤ 11")
        everything = [path for path in folder.rglob("*") if path.is_file()]
        yield size_row("the whole site", everything, " MB", "≤ 25")

        # They take turns, so that other load hits both alike. The first round warms the caches.
        visits = [sheet, bare.address]
        rounds = [[seconds_until_done(context, one) for one in visits] for _ in range(ROUNDS + 1)]
        assert bare.served.count("pyodide.asm.wasm") == 1, "bare Pyodide must start from its cache"
        context.close()
    ours, theirs = zip(*rounds[1:], strict=True)
    work = "second visit, until the first score, against the start of bare Pyodide"
    yield Row(work, Ratio.of(ours, theirs), "×", "≤ 1.5", against(ours, "bare Pyodide", theirs))


if __name__ == "__main__":
    print_rows(site)
