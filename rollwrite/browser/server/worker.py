"""A process that answers one request at a time, so that the server can stop it by ending it."""

import os
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO

from rollwrite.browser.interface import all_requests, answer
from rollwrite.browser.packets import LENGTH, framed

MORE, LAST = b"+", b"."
MOST_MEMORY = 4 << 30


def main(niceness: int) -> None:
    _limit_resources(niceness)
    requests, replies = _take_pipes()

    def reply(mark: bytes, packet: bytes) -> None:
        try:
            replies.write(mark + framed(packet))
            replies.flush()
        except OSError:
            os._exit(0)

    frames: SimpleQueue[bytes] = SimpleQueue()
    all_requests()
    threading.Thread(target=_listen, args=(requests, frames), daemon=True).start()
    while True:
        name = frames.get().decode()
        reply(LAST, answer(name, frames.get(), lambda packet: reply(MORE, packet)))


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the server's pipes off standard input and output, which libraries also touch.

    Whatever a library prints must not get among the replies. And on Windows, loading numpy hangs
    while another thread waits on standard input: https://github.com/numpy/numpy/issues/24290
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return requests, replies


def _listen(requests: BinaryIO, frames: SimpleQueue[bytes]) -> None:
    """Queue requests. Exit when the server's pipe closes, even in the middle of endless work."""
    try:
        while length := requests.read(LENGTH):
            frames.put(requests.read(int.from_bytes(length)))
    finally:
        os._exit(0)


def _limit_resources(niceness: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    with suppress(OSError, ValueError):
        os.nice(niceness)
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
