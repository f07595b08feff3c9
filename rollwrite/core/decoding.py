"""Bytes to text, however a phone, Notepad or a spreadsheet saved them. chardet tells how."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Quoted

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Python's name for each code page, and the name that users know.
_CODE_PAGES = {"cp1250": "windows-1250", "cp1252": "windows-1252", "iso8859-2": "iso-8859-2"}
# What to call a file that is not plain text: by a part of its MIME type,
_KINDS_BY_TYPE = {
    "pdf": "pdf",
    "image/": "image",
    "wordprocessingml": "word",
    "spreadsheet": "workbook",
    "opendocument": "document",
    "/zip": "zip",
    "gzip": "compressed",
}
# or by how it starts, for the formats that chardet has no type for.
_KINDS_BY_START = {
    rb"\{\\rtf": "rtf",
    rb"(?:<\?xml[^>]*>\s*)?<svg": "image",
    rb"\s*<(?i:!doctype html|html|table|\?xml)": "markup",
    rb"(?is).*<tr\b[^>]{0,200}>\s*<t[dh]\b": "markup",
    rb"\xd0\xcf\x11\xe0": "old_office",
    rb"(?s)PK\x03\x04.*\.iwa": "workbook",
}
_ASCII = bytes(range(32, 127)) + b"\t\r\n"


class TextFile(NamedTuple):
    text: str  # with the file's own line ends
    encoding: str
    is_guess: bool = False  # a code page, which the bytes cannot prove

    def lines(self, longest: int) -> Iterator[str]:
        """Yield each line without its ending, cut to at most `longest` + 1 characters."""
        for line in re.finditer(r"(?!\Z)([^\r\n]*+)\r?\n?", self.text):
            yield line[1][: longest + 1]

    def doubt(self, name: str) -> Message | None:
        """Return a warning if this name from the file may have been decoded wrongly."""
        if "\ufffd" in name:
            return Message("encoding.damaged_name", name=Quoted(name))
        if not self.is_guess or name.isascii():
            return None
        other = "cp1252" if self.encoding == "cp1250" else "cp1250"
        otherwise = name.encode(self.encoding, "replace").decode(other, "replace")
        guess = _CODE_PAGES[self.encoding]
        if otherwise == name:
            return Message("encoding.odd_name", name=Quoted(name), guess=guess)
        names = {"name": Quoted(name), "otherwise": Quoted(otherwise)}
        return Message("encoding.guessed", guess=guess, other=_CODE_PAGES[other], **names)


def decode(content: bytes, name: str, encoding: str | None = None) -> TextFile:
    """Decode the file `name`. The user's `encoding` is used unless the file is in Unicode."""
    import chardet

    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=("ascii", *_UNICODE, *_CODE_PAGES),
        compat_names=False,
    )
    _refuse_other_formats(content, found["mime_type"] or "", name)
    if encoding and found["encoding"] not in _UNICODE:
        codec, is_guess = encoding_named(encoding), False
    elif found["encoding"]:
        codec = found["encoding"].replace("ascii", "utf-8")
        is_guess = codec in _CODE_PAGES
    elif name.lower().endswith((".ods", ".xlsx")):
        raise RollwriteError(Message("encoding.workbook_damaged"), name)
    else:
        raise RollwriteError(Message("encoding.is_binary"), name)
    return TextFile(content.removeprefix(codecs.BOM_UTF8).decode(codec, "replace"), codec, is_guess)


def _refuse_other_formats(content: bytes, mime_type: str, name: str) -> None:
    head = content[:32_000].removeprefix(codecs.BOM_UTF8)
    kinds = [kind for start, kind in _KINDS_BY_START.items() if re.match(start, head)]
    kinds += [kind for part, kind in _KINDS_BY_TYPE.items() if part in mime_type]
    if kinds:
        raise RollwriteError(Message(f"encoding.is_{kinds[0]}"), name)


def encoding_named(text: str) -> str:
    """Return Python's name for an encoding that a user typed."""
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
