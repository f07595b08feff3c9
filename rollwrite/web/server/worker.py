"""A process that answers one request at a time, so that the server can stop it by ending it."""

import os
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from rollwrite.web.interface import all_requests, answer
from rollwrite.web.packets import LENGTH, framed

MORE, LAST = b"+", b"."
MOST_MEMORY = 4 << 30


def main(niceness: int) -> None:
    _restrain(niceness)
    # Whatever a library prints must not get among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def reply(mark: bytes, packet: bytes) -> None:
        try:
            replies.write(mark + framed(packet))
            replies.flush()
        except OSError:
            os._exit(0)

    frames: SimpleQueue[bytes] = SimpleQueue()
    all_requests()
    threading.Thread(target=_listen, args=(frames,), daemon=True).start()
    while True:
        name = frames.get().decode()
        reply(LAST, answer(name, frames.get(), lambda packet: reply(MORE, packet)))


def _listen(frames: SimpleQueue[bytes]) -> None:
    """However the server ends, the pipe closes, and that ends even endless work."""
    try:
        while length := sys.stdin.buffer.read(LENGTH):
            frames.put(sys.stdin.buffer.read(int.from_bytes(length)))
    finally:
        os._exit(0)


def _restrain(niceness: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    with suppress(OSError, ValueError):
        os.nice(niceness)
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
