"""Writing pages to the file whose suffix picks their format."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import write_files
from rollwrite.core.phrases import listed, printable, quoted
from rollwrite.page.shapes import Page

PICTURES = ("pdf", "svg", "png")
MOST_PAGES = 10_000
MOST_FILES = 200


def format_of(path: str, formats: Sequence[str] = PICTURES) -> str:
    suffix = os.path.splitext(path)[1].lower()
    endings = listed((f".{name}" for name in formats), "or")
    if os.path.isdir(path):
        raise RollwriteError(f"This is a folder. Give a file name that ends in {endings}.", path)
    if suffix[1:] not in formats:
        cause = f"{quoted(suffix)} is not a format for this." if suffix else "It has no ending."
        raise RollwriteError(f"{cause} Give a file name that ends in {endings}.", path)
    return suffix[1:]


def refuse_too_many(pages: int) -> None:
    if pages > MOST_PAGES:
        raise RollwriteError(
            f"That is past the limit of {MOST_PAGES:,} pages for one PDF. "
            "Ask for fewer, or use larger paper."
        )


def write_pages(pages: Iterable[Page], path: str, title: str, dpi: int) -> tuple[list[str], int]:
    """The files written and the page count. Other formats than PDF take a file a page."""
    kind, title = os.path.splitext(path)[1][1:].lower(), printable(title)
    if kind == "pdf":
        from rollwrite.page.pdf import render_pdf

        total = 0

        def tally() -> Iterator[Page]:
            nonlocal total
            for total, page in enumerate(pages, 1):
                refuse_too_many(total)
                yield page

        return write_files([(path, render_pdf(tally(), title))]), total
    all_pages = list(islice(pages, MOST_FILES + 1))
    if len(all_pages) > MOST_FILES:
        raise RollwriteError(
            f"A .{kind} file holds one page, and this is past the limit of {MOST_FILES} such "
            "files in one run. Write a PDF instead."
        )
    stem, suffix = os.path.splitext(path)
    written = write_files(
        (f"{stem}-{number}{suffix}" if number > 1 else path, _render(page, kind, title, dpi))
        for number, page in enumerate(all_pages, 1)
    )
    return written, len(written)


def _render(page: Page, kind: str, title: str, dpi: int) -> bytes:
    if kind == "svg":
        from rollwrite.page.svg import render_svg

        return render_svg(page, title)
    if kind == "png":
        from rollwrite.page.png import render_png

        return render_png(page, title, dpi)
    from rollwrite.page.dxf import render_dxf

    return render_dxf(page)
