"""The cells of .xlsx and .ods workbooks, as text.

Both are zipped XML, and are read here with the standard library: openpyxl reads no .ods, and the
libraries that do are compiled, so they would not run in a browser.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from rollwrite.core.decoding import TextFile, refuse_if_not_text
from rollwrite.core.errors import RollwriteError
from rollwrite.core.worksheets import ods, xlsx
from rollwrite.core.worksheets.package import MOST_BYTES, Package, Row, Worksheet
from rollwrite.language import Message

__all__ = ["Row", "Worksheet", "worksheets"]

_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, NotImplementedError, ExpatError),
    *(LookupError, ValueError, OverflowError),
)


def worksheets(file: TextFile, name: str) -> Iterator[Worksheet]:
    """In the order of their tabs. Read one's rows before asking for the next."""
    with _refusing_damage(name):
        content = file.content(MOST_BYTES)
        if len(content) > MOST_BYTES:
            raise Package.too_big(name)
        try:
            package = Package(ZipFile(BytesIO(content)), name)
        except BadZipFile:
            if b"xl/" not in content and b"spreadsheet" not in content[:200]:
                refuse_if_not_text(file.head, name)
            raise
        if xlsx.is_workbook(package):
            sheets = xlsx.worksheets(package)
        elif ods.is_workbook(package):
            sheets = ods.worksheets(package)
        else:
            refuse_if_not_text(file.head[:200] + " ".join(package.parts).encode(), name)
            return
        for sheet in sheets:
            yield sheet._replace(rows=_rows(sheet.rows, name))


def _rows(rows: Iterator[Row], name: str) -> Iterator[Row]:
    with _refusing_damage(name):
        yield from rows


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise RollwriteError(Message("encoding.workbook_damaged"), name) from None
