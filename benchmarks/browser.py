"""How soon the page shows the result of a tap, on the loopback address. Prints Markdown rows.

Each time runs from the tap to the frame that shows Python's new judgement, in Chromium at a
phone's size. The baseline, in the same run, is a tap that asks Python nothing.
"""

import statistics
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from browsing import App, chromium, serving  # noqa: E402
from playwright.sync_api import sync_playwright  # noqa: E402
from scored_sheets import game, picture  # noqa: E402

TAPS = 40
# Takes a bull's last fence away and puts it back, so that the field's score changes every time.
MEASURE = """async ([first, second, taps]) => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const tap = (name) => document.querySelector(`[data-name="${name}"]`).click();
    const total = () => document.querySelector(".total .box").textContent;
    const times = {post: [], fence: []};
    for (let n = 0; n < taps; n++) {
        await new Promise((done) => setTimeout(done, 60 + (n * 7) % 17));
        let start = performance.now();
        tap(first);
        await frame();
        times.post.push(performance.now() - start);
        await new Promise((done) => setTimeout(done, 60 + (n * 7) % 17));
        const before = total();
        const changed = new Promise((done) => {
            const watch = new MutationObserver(() => total() === before || done());
            watch.observe(document.querySelector(".total"), {subtree: true, characterData: true});
        });
        start = performance.now();
        tap(second);
        await changed;
        await frame();
        times.fence.push(performance.now() - start);
    }
    return times;
}"""


def row(name, app):
    times = app.page.evaluate(MEASURE, ["E2", "W5", TAPS])
    fence, post = (statistics.median(times[kind]) for kind in ("fence", "post"))
    low, *_, high = statistics.quantiles(times["fence"], n=20)
    print(f"| {name} | {fence:.0f} ms | {low:.0f}–{high:.0f} ms | {fence / post:.1f}× |")


def main():
    print("| a fence's tap, to its score on screen | median | 5th–95th | against a post's tap |")
    print("|---|---|---|---|")
    with serving() as (_, home), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        app = App(browser, home).open("#/score/new/raging-bulls")
        for step, (bulls, fences) in enumerate(game(0).fields.values()):
            app.tap(app.page.locator(".steps button").nth(step))
            for name in [*(f"{r},{c}" for r, c in bulls), *"-".join(fences).split("-")]:
                app.tap(name)
        app.tap(app.page.locator(".steps button").first)
        row("a full sheet", app)
        teacher = App(browser, home, "laptop").open("#/score")
        pictures = ((f"{n}.jpg", "image/jpeg", picture(1)) for n in range(30))
        teacher.choose("score.choose_files", *pictures)
        teacher.page.locator(".places").wait_for()
        row("while another browser has 30 pictures read", app)
        if not teacher.page.locator("progress").count():
            print("The pictures were read before the taps had ended.", file=sys.stderr)


if __name__ == "__main__":
    main()
