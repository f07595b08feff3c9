"""Remake docs/browser.png: four of the page's screens at a phone's size, with simulated games."""

import sys
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from browsing import App, chromium, serving  # noqa: E402
from PIL import Image, ImageDraw  # noqa: E402
from playwright.sync_api import sync_playwright  # noqa: E402
from scored_sheets import picture  # noqa: E402

GAP, ROUNDING = 24, 26


def screens(app):
    def shot():
        app.page.evaluate("Promise.all([...document.images].slice(0, 5).map((i) => i.decode()))")
        app.page.wait_for_timeout(1000)
        return Image.open(BytesIO(app.page.screenshot()))

    app.open()
    yield shot()
    app.open("#/print/wahoo")
    yield shot()
    app.open("#/score")
    files = [(f"{n}.jpg", "image/jpeg", picture(n, f"Table {n + 1}", "phone")) for n in range(3)]
    app.choose("score.choose_files", *files)
    app.page.locator(".places a").nth(2).wait_for()
    table = shot()
    app.tap(app.page.locator(".places a").first)
    app.page.locator(".field.photo").wait_for()
    yield shot()
    yield table


def main():
    with serving() as (_, home), sync_playwright() as playwright:
        shots = list(screens(App(playwright.chromium.launch(executable_path=chromium()), home)))
    width, height = shots[0].size
    whole = Image.new("RGB", (GAP + len(shots) * (width + GAP), height + 2 * GAP), "#cfe0c2")
    shape = Image.new("L", (4 * width, 4 * height))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, *shape.size), 4 * ROUNDING, 255)
    for index, shot in enumerate(shots):
        whole.paste(shot, (GAP + index * (width + GAP), GAP), shape.reduce(4))
    small = whole.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
    small.save(ROOT / "docs/browser.png", optimize=True)


if __name__ == "__main__":
    main()
