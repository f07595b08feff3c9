"""Rendering pages to files' bytes, and the mark by which rollwrite recognises those files."""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from io import BufferedIOBase
from itertools import islice
from typing import Literal

from msgspec import Struct

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import check_writable, is_folder
from rollwrite.language import Listed, Message, Quoted, Text
from rollwrite.language.spelling import printable
from rollwrite.page.shapes import Page

PICTURES = ("pdf", "svg", "png")
# What a PDF asks of the printer, by the names in its viewer preferences.
Sides = Literal["Simplex", "DuplexFlipLongEdge", "DuplexFlipShortEdge"]
MOST_PAGES = 10_000
MOST_FILES = 200
_MARK_TEXT = b"Made with rollwrite "
_NEAR = 1024  # the mark is within this many bytes of a PDF's end, and of any other file's start
_PNG_HEADER = 33  # the signature and the IHDR chunk
# What opens and closes a comment in each format.
_COMMENTS = {
    "pdf": (b"% ", b"\n"),
    "svg": (b"<!-- ", b" -->\n"),
    "dxf": (b"999\n", b"\n"),
}


class Document(Struct, frozen=True):
    """Rendered output: the bytes of one PDF, or of one file for each page."""

    format: str
    contents: tuple[bytes, ...]
    pages: int
    warnings: tuple[Text, ...] = ()


def format_of(path: str, formats: Sequence[str] = PICTURES) -> str:
    """Return the format that a file name's ending asks for, or refuse the name."""
    suffix = os.path.splitext(path)[1].lower()
    endings = Listed((f".{name}" for name in formats), "or")
    if is_folder(path):
        raise RollwriteError(Message("printing.is_folder", endings=endings), path)
    if suffix[1:] not in formats:
        key = "printing.wrong_ending" if suffix else "printing.no_ending"
        raise RollwriteError(Message(key, ending=Quoted(suffix), endings=endings), path)
    return suffix[1:]


def writable_format(path: str, formats: Sequence[str] = PICTURES) -> str:
    """Return the file's format, and check before a long job that it can be written."""
    kind = format_of(path, formats)
    check_writable(path)
    return kind


def refuse_too_many(pages: int, kind: str = "pdf") -> None:
    """Raise an error if there are more pages than the format's limit."""
    if kind != "pdf" and pages > MOST_FILES:
        raise RollwriteError(Message("printing.too_many_files", kind=kind, most=MOST_FILES))
    if pages > MOST_PAGES:
        raise RollwriteError(Message("printing.too_many_pages", most=MOST_PAGES))


def render(
    pages: Iterable[Page], kind: str, title: str, dpi: int, sides: Sides = "Simplex"
) -> Document:
    """Render pages in the format `kind`. Each format's library is loaded only when needed."""
    title = printable(title)
    if kind == "pdf":
        from rollwrite.page.pdf import render_pdf

        total = 0

        def tally() -> Iterator[Page]:
            nonlocal total
            for total, page in enumerate(pages, 1):
                refuse_too_many(total)
                yield page

        content = render_pdf(tally(), title, sides)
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
        from rollwrite.page.pdf import render_png

        return render_png(page, title, dpi)
    from rollwrite.page.dxf import render_dxf

    return render_dxf(page)


def marked(content: bytes, kind: str) -> bytes:
    """Add a comment with a checksum, by which `is_ours` later recognises the unedited file."""
    at = _mark_offset(content, kind)
    return content[:at] + _mark(kind, zlib.crc32(content)) + content[at:]


def is_ours(file: BufferedIOBase) -> bool:
    """Say whether this is a PDF, SVG, PNG or DXF exactly as rollwrite wrote it."""
    length = file.seek(0, os.SEEK_END)
    for kind in ("png", *_COMMENTS):
        size = len(_mark(kind, 0))
        start = file.seek(max(0, length - _NEAR) if kind == "pdf" else 0)
        near = file.read(_NEAR)
        at = _mark_offset(near, kind) - (size if kind == "pdf" else 0)
        if _MARK_TEXT in (found := near[at : at + size]):
            file.seek(0)
            before = _checksum(file, start + at, 0)
            file.seek(size, os.SEEK_CUR)
            if found == _mark(kind, _checksum(file, length, before)):
                return True
    return False


def _checksum(file: BufferedIOBase, most: int, so_far: int) -> int:
    while piece := file.read(min(most, 1_000_000)):
        so_far, most = zlib.crc32(piece, so_far), most - len(piece)
    return so_far


def _mark_offset(content: bytes, kind: str) -> int:
    """Return the offset at which the mark goes in a file of this format."""
    if kind == "pdf":  # after the last object, so that no offset moves
        return content.rfind(b"startxref")
    if kind == "svg":  # after the XML declaration
        return content.find(b"\n") + 1
    return _PNG_HEADER if kind == "png" else 0


def _mark(kind: str, checksum: int) -> bytes:
    words = _MARK_TEXT + b"%08x" % checksum
    if kind != "png":
        return words.join(_COMMENTS[kind])
    chunk = b"tEXtSoftware\0" + words
    return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
