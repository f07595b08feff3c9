"""On every page, text is large enough, clear of other text, and inside the safe area."""

from itertools import product

import pages
import pytest
from helpers import EXAMPLES, check, spec_file
from reportlab.pdfgen.canvas import Canvas

import rollwrite
from rollwrite.core.templates import template_names
from rollwrite.language import languages

LONG = "The Very Long Championship of the Whole School and All Its Neighbours "


def assert_legible(path, smallest=6):
    for number, page in enumerate(pages.read(path)):
        safe = pages.safe_area(*pages.size(page))
        assert pages.overlaps(page) == []
        assert all(pages.within(box, safe, 0.05) for box, _, _ in pages.letters(page))
        assert pages.within(pages.ink_box(path, number), safe)
        for _, size, letter in pages.letters(page):
            assert size >= (smallest if letter in "H0123456789" else 6) - 0.01


def smallest_for(spec):
    return 5 if rollwrite.load_spec(spec).game == "wahoo" else 6


def test_the_check_for_overlaps_finds_one():
    canvas = Canvas("out.pdf")
    canvas.drawString(100, 100, "one")
    canvas.drawString(104, 104, "two")
    canvas.save()
    assert pages.overlaps(pages.read("out.pdf")[0])


def printings():
    """Each template on A4 and Letter in each language, and once on every other paper."""
    for row, name in enumerate(template_names()):
        yield from product([name], ["a4", "letter"], languages())
        for column, paper in enumerate(["a5", "a3", "legal", "tabloid"]):
            if (name, paper) != ("wahoo-six-classic", "a5"):  # which is refused as too small
                yield name, paper, list(languages())[(row + column) % len(languages())]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "paper", "lang"), list(printings()))
def test_every_template_paper_and_language(name, paper, lang):
    printed = rollwrite.build(name, "out.pdf", paper=paper, lang=lang)
    assert printed.pages == 1
    assert paper == "a5" or printed.warnings == ()
    assert_legible("out.pdf", smallest_for(name))


@pytest.mark.slow
@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("raging-bulls", {"orientation": "landscape", "log_page": True}),
        ("raging-bulls", {"per_page": 2, "ink_saver": True, "log_page": True}),
        ("raging-bulls", {"per_page": 4, "paper": "a3"}),
        ("raging-bulls", {"rolls": 1}),
        ("raging-bulls", {"rolls": 1, "paper": "a5"}),
        ("broken-posts", {"rolls": 1, "orientation": "landscape"}),
        ("big-ranch", {"rolls": 1}),
        ("wahoo", {"orientation": "landscape", "log_page": True}),
        ("wahoo", {"per_page": 4, "paper": "a3"}),
        ("wahoo", {"coins": True}),
        ("wahoo-six", {"drill": True, "paper": "letter"}),
    ],
)
def test_options(name, options, lang):
    assert "font" not in str(rollwrite.build(name, "out.pdf", lang=lang, **options).warnings)
    assert_legible("out.pdf", smallest_for(name))


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_long_words_and_large_numbers(paper):
    fields = [{"name": f"{n} {LONG[:55]}", "bulls": 30, "value": 1000} for n in range(3)]
    ranks = [{"from": n * 10_000, "name": LONG[:30]} for n in range(9)]
    rules = {"die": 12, "post_gap": 0.5, "hammers": 20, "hammer_points": 1000, "post_points": 1000}
    sheet = spec_file(
        name=f"{'long-' * 12}.toml", title=LONG * 2, fields=fields, ranks=ranks, rules=rules
    )
    rollwrite.build(sheet, "out.pdf", paper=paper)
    assert_legible("out.pdf")
    assert (LONG * 2).strip() in pages.text(pages.read("out.pdf")[0])
    board = spec_file(
        "wahoo", title="W" * 150, board={"seats": ["Abcdefghijklmnopqrstuvwxyz", "b", "c"]}
    )
    rollwrite.build(board, "out.pdf", paper=paper)
    assert_legible("out.pdf", 5)


@pytest.mark.slow
@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_played_games_and_booklets(lang, paper):
    results = [result for log in sorted(EXAMPLES.glob("*.log")) for result in rollwrite.check(log)]
    results.append(check(f"player: {LONG * 30}|field A|bulls: 1,1 2,2 3,3|" + "N1-N2|" * 60))
    rollwrite.draw(results, "out.pdf", lang=lang, paper=paper)
    assert_legible("out.pdf", 5)
    sheets = rollwrite.generate(seed=1, count=2, bulls=[2, 3], ponds=1)
    rollwrite.booklet(sheets, "out.pdf", answers=True, lang=lang, paper=paper)
    assert_legible("out.pdf")
