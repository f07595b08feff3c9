"""Bytes to lines of text, however a phone, Notepad or a spreadsheet saved them."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from io import BufferedIOBase
from itertools import chain

from rollwrite.core.errors import RollwriteError

_BLOCK = 1 << 15
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_AS_TEXT = "Save it as plain text (.txt) and try again."
_AS_CSV = "Save it as CSV and try again."
_RETYPE = "rollwrite reads typed text only. To enter a finished sheet, run: rollwrite check --ask"
_NOT_TEXT = (
    (rb"%PDF-", "a PDF file", _RETYPE),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP", "an image", _RETYPE),
    (rb"BM....\0\0\0\0|\0...ftyp(?:hei|mif|avif)|(?:<\?xml[^>]*>\s*)?<svg", "an image", _RETYPE),
    (rb"\{\\rtf", "an RTF (rich text) file", _AS_TEXT),
    (rb"PK\x03\x04.*word/", "a Word document", _AS_TEXT),
    (rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet)", "an Excel or other workbook", _AS_CSV),
    (rb"PK\x03\x04.*opendocument", "a word processor's document", _AS_TEXT),
    (rb"PK\x03\x04", "a Word, Excel or zip file", _AS_TEXT),
    (rb"\xd0\xcf\x11\xe0", "an old Word or Excel file", _AS_TEXT),
    (rb"\x1f\x8b", "a compressed file", "Unpack it and try again."),
    (rb"\s*<(?i:!doctype html|html|\?xml)", "a web page or XML file", _AS_TEXT),
)
# A byte in a word that is a Polish letter in Windows-1250 and makes no sense there in 1252.
_POLISH = (
    rb"[\xa3\xa5\xaf\xb3\xb9\x8f\x9f][A-Za-z\xd3\xf3\xea\xca\xb9]"
    rb"|[A-Za-z\xd3\xf3\xea\xca](?:[\xa3\xa5\xaf\xbf\x8f\x9f]|(?<![ c]m)[\xb3\xb9])"
    rb"|\xbf[a-z\xf3](?![^?\r\n]{0,200}\?)"  # a Spanish question opens with the same byte
    # ś, but not the French œu and œi
    rb"|[\x8c\x9c](?![uiUI])[A-Za-z\xe6\xc6]|[A-Za-z\xea\xca][\x8c\x9c](?![uiUI])"
    rb"|[A-Za-z][\xd1\xf1](?![aeiouAEIOU\xc1-\xfa])"  # Spanish ñ stands before a vowel
)
# Capital Ó before another Polish capital happens to be valid UTF-8.
_POLISH_LIKE_UTF8 = rb"[A-Z]\xd3[\xa3\x8c\x8f\xaf]"


def read_lines(stream: BufferedIOBase, name: str, longest: int) -> Iterator[str]:
    """Every line, without its ending. A line past `longest` comes cut to one character more."""
    unfinished = ""
    after_return = False
    for text in _decoded(stream, name):
        if after_return:
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        lines = (unfinished + text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
        unfinished = lines.pop()[: longest + 1]
        if lines and max(map(len, lines)) > longest:
            lines = [line[: longest + 1] for line in lines]
        yield from lines
    if unfinished:
        yield unfinished


def _decoded(stream: BufferedIOBase, name: str) -> Iterator[str]:
    head = stream.read1(_BLOCK)
    while 0 < len(head) < 16 and (more := stream.read1(_BLOCK)):
        head += more
    blocks = iter(partial(stream.read1, _BLOCK), b"")
    if encoding := _wide_encoding(head):
        return codecs.iterdecode(chain([head], blocks), encoding, "replace")
    head = head.removeprefix(codecs.BOM_UTF8)
    _refuse_if_not_text(head, name)
    return _narrow(chain([head], blocks), stream)


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    start = head[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 3 and min(even, odd) <= len(start) / 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _refuse_if_not_text(head: bytes, name: str) -> None:
    if b"\0" not in head[:512] and head[:1] not in b"%{< \r\n\x89\xff":
        return
    for signature, kind, remedy in _NOT_TEXT:
        if re.match(signature, head, re.DOTALL):
            raise RollwriteError(f"This is {kind}, not plain text. {remedy}", name)
    if head[:512].count(0) > min(len(head), 512) / 16:
        raise RollwriteError(f"This is a binary file, not plain text. {_AS_TEXT}", name)


def _narrow(blocks: Iterator[bytes], stream: BufferedIOBase) -> Iterator[str]:
    """UTF-8, and a Windows code page for each line that is not UTF-8."""
    code_page = ""
    for block in _whole_lines(blocks):
        if _is_utf8(block):
            yield block.decode()
            continue
        if re.search(_POLISH, _without_utf8(block)) or (not code_page and _polish_ahead(stream)):
            code_page = "cp1250"
        code_page = code_page or "cp1252"
        yield "".join(_decode_line(line, code_page) for line in block.splitlines(True))


def _whole_lines(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """The same bytes, cut at line ends where there are any, and never inside a character."""
    rest = b""
    for block in blocks:
        block = rest + block
        cut = max(block.rfind(b"\n"), block.rfind(b"\r")) + 1
        if not cut and len(block) > _BLOCK:
            cut = len(block) - 4 + max(len(block[-4:].rstrip(bytes(range(0x80, 0xC0)))) - 1, 0)
        if cut:
            yield block[:cut]
        rest = block[cut:]
    if rest:
        yield rest


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return b"\xd3" not in line or not re.search(_POLISH_LIKE_UTF8, line)


def _without_utf8(block: bytes) -> bytes:
    if block.isascii():
        return b""
    return b"".join(line for line in block.splitlines(True) if not _is_utf8(line))


def _decode_line(line: bytes, code_page: str) -> str:
    return line.decode() if _is_utf8(line) else line.decode(code_page, "replace")


def _polish_ahead(stream: BufferedIOBase) -> bool:
    """Look on through the file, since one telling name decides how all the others read."""
    if not stream.seekable():
        return False
    here = stream.tell()
    blocks = _whole_lines(iter(partial(stream.read1, _BLOCK), b""))
    found = any(re.search(_POLISH, _without_utf8(block)) for block in blocks)
    stream.seek(here)
    return found
