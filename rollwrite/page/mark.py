"""The mark by which rollwrite knows a file as its own.

It holds a checksum of the rest, so a file that somebody has since edited is no longer ours.
"""

import os
import zlib
from io import BufferedIOBase

_WORDS = b"Made with rollwrite "
_NEAR = 1024  # the mark is within this many bytes of a PDF's end, and of any other file's start
_PNG_HEADER = 33  # the signature and the IHDR chunk
# What stands before and after the words, in each format's way of writing a comment.
_COMMENTS = {
    "pdf": (b"% ", b"\n"),
    "svg": (b"<!-- ", b" -->\n"),
    "dxf": (b"999\n", b"\n"),
}


def marked(content: bytes, kind: str) -> bytes:
    at = _place(content, kind)
    return content[:at] + _mark(kind, zlib.crc32(content)) + content[at:]


def is_ours(file: BufferedIOBase) -> bool:
    """Whether this whole file is a PDF, SVG, PNG or DXF just as rollwrite wrote it."""
    length = file.seek(0, os.SEEK_END)
    for kind in ("png", *_COMMENTS):
        size = len(_mark(kind, 0))
        start = file.seek(max(0, length - _NEAR) if kind == "pdf" else 0)
        near = file.read(_NEAR)
        at = _place(near, kind) - (size if kind == "pdf" else 0)
        if _WORDS in (found := near[at : at + size]):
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


def _place(content: bytes, kind: str) -> int:
    if kind == "pdf":  # after the last object, so that no offset moves
        return content.rfind(b"startxref")
    if kind == "svg":  # after the XML declaration
        return content.find(b"\n") + 1
    return _PNG_HEADER if kind == "png" else 0


def _mark(kind: str, checksum: int) -> bytes:
    words = _WORDS + b"%08x" % checksum
    if kind != "png":
        return words.join(_COMMENTS[kind])
    chunk = b"tEXtSoftware\0" + words
    return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
