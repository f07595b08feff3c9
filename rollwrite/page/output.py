"""From pages to the bytes of a format."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import check_writable, is_folder
from rollwrite.language import Listed, Message, Quoted, Text
from rollwrite.language.spelling import printable
from rollwrite.page.mark import marked
from rollwrite.page.shapes import Page

PICTURES = ("pdf", "svg", "png")
MOST_PAGES = 10_000
MOST_FILES = 200


class Document(Struct, frozen=True):
    """One PDF, or a file's content for each page."""

    format: str
    contents: tuple[bytes, ...]
    pages: int
    warnings: tuple[Text, ...] = ()


def format_of(path: str, formats: Sequence[str] = PICTURES) -> str:
    suffix = os.path.splitext(path)[1].lower()
    endings = Listed((f".{name}" for name in formats), "or")
    if is_folder(path):
        raise RollwriteError(Message("printing.is_folder", endings=endings), path)
    if suffix[1:] not in formats:
        key = "printing.wrong_ending" if suffix else "printing.no_ending"
        raise RollwriteError(Message(key, ending=Quoted(suffix), endings=endings), path)
    return suffix[1:]


def writable_format(path: str, formats: Sequence[str] = PICTURES) -> str:
    """Its format. This refuses before a long job what would be refused after it."""
    kind = format_of(path, formats)
    check_writable(path)
    return kind


def refuse_too_many(pages: int, kind: str = "pdf") -> None:
    """Callers ask before any work, with the fewest pages that it could come to."""
    if kind != "pdf" and pages > MOST_FILES:
        raise RollwriteError(Message("printing.too_many_files", kind=kind, most=MOST_FILES))
    if pages > MOST_PAGES:
        raise RollwriteError(Message("printing.too_many_pages", most=MOST_PAGES))


def render(pages: Iterable[Page], kind: str, title: str, dpi: int) -> Document:
    title = printable(title)
    if kind == "pdf":
        from rollwrite.page.pdf import render_pdf

        total = 0

        def tally() -> Iterator[Page]:
            nonlocal total
            for total, page in enumerate(pages, 1):
                refuse_too_many(total)
                yield page

        content = render_pdf(tally(), title)
        return Document(kind, (marked(content, kind),), total)
    all_pages = list(islice(pages, MOST_FILES + 1))
    refuse_too_many(len(all_pages), kind)
    contents = tuple(marked(_render(page, kind, title, dpi), kind) for page in all_pages)
    return Document(kind, contents, len(contents))


def _render(page: Page, kind: str, title: str, dpi: int) -> bytes:
    if kind == "svg":
        from rollwrite.page.svg import render_svg

        return render_svg(page, title)
    if kind == "png":
        from rollwrite.page.png import render_png

        return render_png(page, title, dpi)
    from rollwrite.page.dxf import render_dxf

    return render_dxf(page)
