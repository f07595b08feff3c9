"""Imposition: copies of sheets, several sheets to a page, and cut marks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message
from rollwrite.page.output import refuse_too_many
from rollwrite.page.paper import SIZES, Paper
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Page, Shape, Style, lines
from rollwrite.page.text import DoesNotFit

Draw = Callable[[PageSetup], Iterable[Page]]
GUTTER = 7.0
_CUT_MARK = 5.0


def impose(
    draw: Draw, setup: PageSetup, copies: int, per_page: int, fill: bool = True
) -> Iterator[Page]:
    """Lay the drawn sheets out on paper. With `fill`, sheets too few for one page are repeated.

    If they do not fit, the error names a paper size on which they would.
    """
    refuse_too_many(-(-copies // per_page), setup.format)
    try:
        yield from _imposed(draw, setup, copies, per_page, fill)
    except DoesNotFit as error:
        key = "printing.does_not_fit_shared" if per_page > 1 else "printing.does_not_fit"
        remedy = _suggest_paper(draw, setup, per_page)
        raise RollwriteError(
            Message(key, paper=setup.paper.name, share=per_page, reason=error.reason, remedy=remedy)
        ) from None


def _imposed(
    draw: Draw, setup: PageSetup, copies: int, per_page: int, fill: bool
) -> Iterator[Page]:
    if min(setup.area.width, setup.area.height) < 30:
        raise DoesNotFit(Message("printing.margins"))
    if per_page == 1:
        yield from copied(draw(setup), copies, 1)
        return
    sheet = replace(setup, paper=leaf_paper(setup, per_page))
    wide = sheet.paper.width > sheet.paper.height
    columns, rows = (2, 2) if per_page == 4 else (2, 1) if wide else (1, 2)
    cells = sheet.area.cells(columns, rows, GUTTER)
    small = replace(setup, paper=Paper("", *cells[0][2:]), margin=0, shares_paper=True)
    pages = iter(draw(small))
    first = list(islice(pages, per_page))
    if fill and len(first) < per_page and copies == 1:
        copies = per_page // len(first)
    pages = copied(chain(first, pages), copies, per_page)
    while batch := list(islice(pages, per_page)):
        placed: list[Shape] = [
            Group(page.shapes, cell.x, cell.y) for page, cell in zip(batch, cells, strict=False)
        ]
        bookmark = ", ".join(page.bookmark for page in batch if page.bookmark)
        front = sheet.page([*placed, _cut_marks(sheet.area, columns, rows)], bookmark)
        # A leaf is turned over from side to side, so the backs of its pieces change sides.
        backs = [
            Group(_behind(page, page.back), front.width - cell.right, cell.y)
            for page, cell in zip(batch, cells, strict=False)
            if page.back
        ]
        yield replace(front, back=sheet.page(backs)) if backs else front


def leaf_paper(setup: PageSetup, per_page: int) -> Paper:
    """Return the paper as it lies when it holds this many sheets."""
    return setup.paper.turned() if per_page == 2 else setup.paper


def paired(pages: Iterable[Page]) -> Iterator[Page]:
    """Put every second page on the back of the one before it."""
    for front in (rest := iter(pages)):
        back = next(rest, None)
        yield replace(front, back=back and replace(back, bookmark=""))


def both_sides(pages: Iterable[Page], is_wide: bool) -> Iterator[Page]:
    """Follow each page with its back, or a blank one.

    A printer turns all leaves over the same edge, which is the short one if `is_wide`. A leaf that
    lies the other way is so turned head over heels, and its back is drawn upside down to match.
    """
    for page in pages:
        shapes = _behind(page, page.back) if page.back else []
        if shapes and (page.width > page.height) != is_wide:
            shapes = [Group(shapes, page.width, page.height, turn=180)]
        yield from (page, Page(page.width, page.height, shapes))


def _behind(front: Page, back: Page) -> Sequence[Shape]:
    """Return a back's shapes, on their side if it lies the other way than its front."""
    lies_alike = (front.width > front.height) == (back.width > back.height)
    return back.shapes if lies_alike else [Group(back.shapes, front.width, 0, turn=90)]


def copied(pages: Iterable[Page], copies: int, per_page: int) -> Iterator[Page]:
    """Repeat the pages, in their order. A file stores each only once."""
    if copies == 1:
        yield from pages
        return
    once = []
    for page in pages:
        once.append(replace(page, shapes=[Group(page.shapes, shared=True)]))
        refuse_too_many(-(-len(once) * copies // per_page))
    yield from once
    for _ in range(copies - 1):
        yield from (replace(page, bookmark="") for page in once)


def _cut_marks(area: Box, columns: int, rows: int) -> Shape:
    x, y = area.centre
    inner, half = area.inset(0.15), _CUT_MARK / 2
    marks = []
    if columns > 1:
        marks += [
            [(x, at - half), (x, at + half)] for at in (inner.y + half, y, inner.bottom - half)
        ]
    if rows > 1:
        marks += [
            [(at - half, y), (at + half, y)] for at in (inner.x + half, x, inner.right - half)
        ]
    return lines(marks, Style(stroke="#555555", width=0.2))


def _suggest_paper(draw: Draw, setup: PageSetup, per_page: int) -> Message:
    """Suggest the first of the named paper sizes on which the sheets fit."""
    landscape = setup.paper.width > setup.paper.height
    for name, size in SIZES.items():
        paper = Paper(name, *size).oriented("landscape" if landscape else "portrait")
        trial = replace(setup, paper=paper, warnings=[])
        try:
            list(islice(_imposed(draw, trial, 1, per_page, False), 70))
        except RollwriteError:  # or a spec's `areas` do not fit
            continue
        return Message(
            "printing.fits_on_shared" if per_page > 1 else "printing.fits_on", paper=name
        )
    return Message("printing.fits_nowhere")
