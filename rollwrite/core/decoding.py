"""Bytes to lines of text, however a phone, Notepad or a spreadsheet saved them."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from io import BufferedIOBase
from itertools import chain
from typing import NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Quoted

_BLOCK = 1 << 15
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = (
    (rb"%PDF-", "pdf"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP", "image"),
    (rb"BM....\0\0\0\0|\0...ftyp(?:hei|mif|avif)|(?:<\?xml[^>]*>\s*)?<svg", "image"),
    (rb"\{\\rtf", "rtf"),
    (rb"PK\x03\x04.*word/", "word"),
    (rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet|\.iwa)", "workbook"),
    (rb"PK\x03\x04.*opendocument", "document"),
    (rb"PK\x03\x04", "zip"),
    (rb"\xd0\xcf\x11\xe0", "old_office"),
    (rb"\x1f\x8b", "compressed"),
    (rb"\s*<(?i:!doctype html|html|table|\?xml)", "markup"),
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
# Polish keys and headings, which tell where the only accents are an ę or a ć.
_POLISH_WORDS = (
    rb'(?im)(?:^|[\r,;\t"]|: )(?:(?:gra|gracze?|byki) *[:,;\t]|nazwisko\b|imi[\xea\xca](?![a-z]))'
    rb"|\bporzu[\xe6\xc6]"
)
_CONTROL_CODE = rb"[\0-\x08\x0e-\x1a\x1c-\x1f]"
_LINE = r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++"
_ASCII = bytes(range(32, 127)) + b"\t\r\n"


class TextFile:
    """A stream that may hold text. `encoding` is for where the bytes themselves do not tell."""

    def __init__(self, stream: BufferedIOBase, name: str, encoding: str | None = None) -> None:
        self._stream = stream
        self._name = name
        self._given = encoding_named(encoding) if encoding else ""
        self.guess = ""  # the code page, once a line has needed one
        self.head = stream.read1(_BLOCK)
        while 0 < len(self.head) < 16 and (more := stream.read1(_BLOCK)):
            self.head += more

    @property
    def is_zip(self) -> bool:
        return self.head.startswith(b"PK\x03\x04")

    def content(self, most: int) -> bytes:
        """All the bytes, or more than `most` of them."""
        return self.head + self._stream.read(most)

    def lines(self, longest: int) -> Iterator[str]:
        """Every line, without its ending. A line past `longest` comes cut to one character more."""
        return chain.from_iterable(self._line_lists(longest))

    def doubt(self, name: str) -> Message | None:
        """A note, if this name from the file could have been meant otherwise."""
        if "\ufffd" in name:
            return Message("encoding.damaged_name", name=Quoted(name))
        if not self.guess or name.isascii():
            return None
        other = "cp1250" if self.guess == "cp1252" else "cp1252"
        try:
            otherwise = name.encode(self.guess).decode(other, "replace")
        except UnicodeEncodeError:  # from a line in UTF-8
            return None
        guess, other = (page.replace("cp", "windows-") for page in (self.guess, other))
        if re.search(r"[^\0-\x7f]{4}|[a-z][ŠŽŚŹ‚„…†‡ˆ‰‹‘“•™›]", name) and self.guess == "cp1252":
            return Message("encoding.odd_name", name=Quoted(name), guess=guess)
        if otherwise == name:
            return None
        names = {"name": Quoted(name), "otherwise": Quoted(otherwise)}
        return Message("encoding.guessed", guess=guess, other=other, **names)

    def _line_lists(self, longest: int) -> Iterator[list[str]]:
        unfinished = ""
        after_return = False
        for text in self._decoded():
            if after_return:
                text = text.removeprefix("\n")
            after_return = text.endswith("\r")
            lines = (unfinished + text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
            unfinished = lines.pop()[: longest + 1]
            if lines and max(map(len, lines)) > longest:
                lines = [line[: longest + 1] for line in lines]
            yield lines
        if unfinished:
            yield [unfinished]

    def _decoded(self) -> Iterator[str]:
        blocks = iter(partial(self._stream.read1, _BLOCK), b"")
        if encoding := _wide_encoding(self.head):
            return codecs.iterdecode(chain([self.head], blocks), encoding, "replace")
        if self._given.startswith(("utf-16", "utf-32")):
            encoding = self._given if self._given.endswith("e") else f"{self._given}-le"
            return codecs.iterdecode(chain([self.head], blocks), encoding, "replace")
        head = self.head.removeprefix(codecs.BOM_UTF8)
        refuse_if_not_text(head, self._name)
        return self._narrow(chain([head], blocks))

    def _narrow(self, blocks: Iterator[bytes]) -> Iterator[str]:
        """UTF-8, and a code page for each line that is not UTF-8."""
        for block in _whole_lines(blocks):
            if _is_utf8(block):
                yield block.decode()
                continue
            if not self._given:
                polish = _is_polish(block) or (not self.guess and _polish_ahead(self._stream))
                self.guess = "cp1250" if polish else self.guess or "cp1252"
            code_page = self._given or self.guess
            yield "".join(_decode_line(line, code_page) for line in block.splitlines(True))


class Editable(NamedTuple):
    """A file's text with its own line ends, and the way back to its bytes."""

    text: str
    mark: bytes
    encoding: str
    originals: dict[str, list[bytes]]

    def encode(self, text: str) -> bytes:
        """Lines that were there keep their bytes. New ones are in the file's encoding if it can."""
        unused = {line: iter(forms) for line, forms in self.originals.items()}
        parts = [self.mark]
        for line in re.findall(_LINE, text):
            body = line.rstrip("\r\n")
            if body in unused:
                parts.append(next(unused[body], self.originals[body][-1]))
                line = line[len(body) :]
            try:
                parts.append(line.encode(self.encoding, "surrogatepass"))
            except UnicodeEncodeError:  # each line is tried as UTF-8 when it is read
                parts.append(line.encode(errors="replace"))
        return b"".join(parts)


def editable(content: bytes, name: str) -> Editable:
    if encoding := _wide_encoding(content):
        mark = next((mark for mark, _ in _BYTE_ORDER_MARKS if content.startswith(mark)), b"")
        if mark:
            encoding += "-le" if mark.startswith(b"\xff") else "-be"
        try:
            text = content[len(mark) :].decode(encoding, "surrogatepass")
        except UnicodeDecodeError:
            raise RollwriteError(Message("encoding.cut_short"), name) from None
        return Editable(text, mark, encoding, {})
    mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
    content = content[len(mark) :]
    refuse_if_not_text(content, name)
    encoding = "utf-8" if _is_utf8(content) else "cp1250" if _is_polish(content) else "cp1252"
    lines = []
    originals: dict[str, list[bytes]] = {}
    for line in content.splitlines(True):
        lines.append(_decode_line(line, encoding))
        originals.setdefault(lines[-1].rstrip("\r\n"), []).append(line.rstrip(b"\r\n"))
    return Editable("".join(lines), mark, encoding, originals)


def read_lines(stream: BufferedIOBase, name: str, longest: int) -> Iterator[str]:
    return TextFile(stream, name).lines(longest)


def encoding_named(text: str) -> str:
    """The codec that a user means."""
    name = re.sub(r"(?i)^(?:win(?:dows)?|cp)?[-_ ]?(?=[0-9]{3,4}$)", "cp", text.strip())
    try:
        codec = codecs.lookup(name).name.removesuffix("-sig")
        if codec.startswith(("utf-16", "utf-32")) or (
            not re.search("escape|idna|puny|2022|charmap", codec)
            and _ASCII.decode(codec) == _ASCII.decode()
        ):
            return codec
    except (LookupError, ValueError):
        pass
    raise RollwriteError(Message("encoding.unknown", name=Quoted(text)))


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    start = head[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 3 and min(even, odd) <= len(start) / 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def refuse_if_not_text(head: bytes, name: str) -> None:
    # A tenth of compressed bytes are control codes. Text has a stray one at most.
    is_binary = len(re.findall(_CONTROL_CODE, head[:2048])) > 1 + len(head[:2048]) / 32
    if not is_binary and b"\0" not in head[:512] and head[:1] not in b"%{< \r\n\x89\xff":
        return
    for signature, kind in _NOT_TEXT:
        if re.match(signature, head, re.DOTALL):
            raise RollwriteError(Message(f"encoding.is_{kind}"), name)
    if is_binary:
        is_workbook = name.lower().endswith((".ods", ".xlsx"))
        key = "encoding.workbook_damaged" if is_workbook else "encoding.is_binary"
        raise RollwriteError(Message(key), name)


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


def _is_polish(block: bytes) -> bool:
    if block.isascii():
        return False
    others = b"".join(line for line in block.splitlines(True) if not _is_utf8(line))
    return bool(re.search(_POLISH, others) or re.search(_POLISH_WORDS, block))


def _decode_line(line: bytes, code_page: str) -> str:
    return line.decode() if _is_utf8(line) else line.decode(code_page, "replace")


def _polish_ahead(stream: BufferedIOBase) -> bool:
    """Look on through the file, since one telling name decides how all the others read."""
    if not stream.seekable():
        return False
    here = stream.tell()
    blocks = _whole_lines(iter(partial(stream.read1, _BLOCK), b""))
    found = any(map(_is_polish, blocks))
    stream.seek(here)
    return found
