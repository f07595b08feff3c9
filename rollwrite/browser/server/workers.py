"""Pools of worker processes, so that slow work can be stopped and quick work never waits."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

from rollwrite.browser.interface import failure
from rollwrite.browser.packets import LENGTH, framed
from rollwrite.browser.server.worker import LAST

Report = Callable[[bytes], Awaitable[None]]
_START = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "from rollwrite.browser.server.worker import main; main(int(sys.argv[2]))"
)
# Work that nobody waits for may go on this long, since a new worker would cost as much.
_GRACE = 1.0


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process

    @classmethod
    async def start(cls, niceness: int) -> "Worker":
        # In a group of its own, so that Ctrl-C reaches the server alone. Not in a session of its
        # own, for which Linux would share out the processor regardless of niceness.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", _START, json.dumps(sys.path), str(niceness)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        return cls(process)

    async def answer(self, name: str, packet: bytes, report: Report) -> bytes:
        requests, replies = self.process.stdin, self.process.stdout
        assert requests and replies
        requests.write(framed(name.encode()) + len(packet).to_bytes(LENGTH))
        requests.write(packet)
        await requests.drain()
        while True:
            start = await replies.readexactly(1 + LENGTH)
            reply = await replies.readexactly(int.from_bytes(start[1:]))
            if start[:1] == LAST:
                return reply
            await report(reply)

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            if sys.platform == "win32":
                self.process.kill()
            elif self.process.returncode is None:
                # `kill()` would collect a dead process before asyncio can, which then complains.
                os.kill(self.process.pid, signal.SIGKILL)
        await self.process.communicate()


class Lane:
    """Up to `most` workers, each of which has `seconds` for a request."""

    def __init__(self, most: int, seconds: float, niceness: int = 0) -> None:
        self._most = most
        self._seconds = seconds
        self._niceness = niceness
        self._slots = asyncio.Semaphore(most)
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []  # the last one has worked last, and is the warmest

    async def keep_one_ready(self) -> None:
        if not self._idle and len(self._all) < self._most:
            self._idle.insert(0, await self._start_worker())

    async def answer(self, name: str, packet: bytes, report: Report, gone: asyncio.Event) -> bytes:
        """Run a request in a worker. `gone` is set when the client no longer waits."""
        async with self._slots:
            if gone.is_set():
                return failure("stopped")
            worker = await self._take()
            work = asyncio.ensure_future(worker.answer(name, packet, report))
            leaving = asyncio.ensure_future(_after(gone))
            try:
                await self.keep_one_ready()
                await asyncio.wait(
                    (work, leaving), timeout=self._seconds, return_when=asyncio.FIRST_COMPLETED
                )
            finally:
                leaving.cancel()
                finished = work.done()
                if answered := finished and not work.exception():
                    self._idle.append(worker)
                else:
                    work.cancel()
                    await asyncio.wait([work])
                    await worker.end()
                    self._all.discard(worker)
            return work.result() if answered else failure("fault" if finished else "slow")

    async def close(self) -> None:
        """End all workers, once the cancelled requests have ended their own."""
        for _ in range(self._most):
            await self._slots.acquire()
        await asyncio.gather(*(worker.end() for worker in self._all))

    async def _take(self) -> Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.process.returncode is None:
                return worker
            self._all.discard(worker)
        return await self._start_worker()

    async def _start_worker(self) -> Worker:
        worker = await Worker.start(self._niceness)
        self._all.add(worker)
        return worker


async def _after(gone: asyncio.Event) -> None:
    await gone.wait()
    await asyncio.sleep(_GRACE)
