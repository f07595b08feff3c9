"""What passes between the page and Python: a JSON head, and files. `page/packets.js` is its twin.

4 bytes: the head's length | the head | each file's bytes, in the order of the head's `files`
"""

from collections.abc import Mapping
from typing import Any

import msgspec

LENGTH = 4
MOST_FILES = 2000


class BadPacket(ValueError):
    """A malformed request, which our own page never sends."""


def framed(content: bytes) -> bytes:
    """Put the content's length in front of it."""
    return len(content).to_bytes(LENGTH) + content


def pack(head: Mapping[str, object], files: Mapping[str, bytes] | None = None) -> bytes:
    files = files or {}
    sizes = [(name, len(content)) for name, content in files.items()]
    return b"".join([framed(msgspec.json.encode({**head, "files": sizes})), *files.values()])


def unpack(packet: bytes) -> tuple[dict[str, Any], dict[str, bytes]]:
    at = LENGTH + int.from_bytes(packet[:LENGTH])
    try:
        head = msgspec.json.decode(packet[LENGTH:at], type=dict[str, Any])
        sizes = msgspec.convert(head.pop("files", []), list[tuple[str, int]])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadPacket(str(error)) from None
    lengths = [size for _, size in sizes]
    if len(sizes) > MOST_FILES or min(lengths, default=0) < 0 or at + sum(lengths) != len(packet):
        raise BadPacket("the files do not fill the packet")
    files = {}
    for name, size in sizes:
        files[name] = packet[at : at + size]
        at += size
    return head, files
