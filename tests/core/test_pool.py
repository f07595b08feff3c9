"""Workers neither outlive their parent nor complain about its Ctrl-C."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import write

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and /proc"),
    pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"]),
]
PROGRAM = """
import multiprocessing, os, signal, sys, time
from rollwrite.core.pool import parallel_map

def work(item):
    open(f"{os.getpid()}.working", "w").close()
    time.sleep(0.05)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method(sys.argv[1])
    try:
        list(parallel_map(work, range(2000), 2, 1))
    except KeyboardInterrupt:
        sys.exit(130)
else:
    open(f"{os.getpid()}.loading", "w").close()
    time.sleep(0.4)
"""


def started(method):
    command = [sys.executable, write("program.py", PROGRAM), method]
    return subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True)


def comes_true(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_workers_end_when_their_parent_is_killed(method):
    with started(method) as parent:
        assert comes_true(lambda: len(list(Path().glob("*.working"))) == 2)
        parent.kill()
        workers = [path.stem for path in Path().glob("*.working")]
        assert comes_true(lambda: not any(map(is_running, workers)))


@pytest.mark.slow
def test_ctrl_c_while_the_workers_load_is_quiet(method):
    with started(method) as parent:
        assert comes_true(lambda: any(Path().glob("*ing")))
        os.killpg(parent.pid, signal.SIGINT)
        assert (parent.stderr.read(), parent.wait()) == (b"", 130)
