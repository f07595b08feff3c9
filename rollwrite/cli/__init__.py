"""The `rollwrite` command: how it starts, and how it ends."""

import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from rollwrite.cli import console
from rollwrite.cli.speaking import choose_language
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import cause_of, guarding_inputs
from rollwrite.language import Message

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def run() -> NoReturn:
    console.prepare()
    try:
        try:
            with guarding_inputs():
                status = _dispatch(_expanded(sys.argv[1:]))
        finally:
            sys.stdout.flush()
    except RollwriteError as error:
        console.complain(error)
        status = 2
    except KeyboardInterrupt:
        _leave(_INTERRUPTED)
    except MemoryError:
        console.complain(RollwriteError(Message("command.out_of_memory")))
        status = 2
    except OSError as error:
        if console.is_closed_pipe(error):
            _leave(_PIPE_CLOSED)
        console.complain(RollwriteError(Message("command.cannot_write", cause=cause_of(error))))
        _leave(2)
    sys.exit(status)


def _dispatch(arguments: list[str]) -> int:
    choose_language(arguments)
    paths = [argument for argument in arguments[1:] if argument != "--json"]
    # The commonest run has nothing to parse, and loading click would be a quarter of its time.
    if arguments[:1] == ["check"] and paths and not any(path.startswith("-") for path in paths):
        from rollwrite.cli.check_files import check_files

        return check_files(paths, {"as_json": "--json" in arguments})
    from rollwrite.cli.group import dispatch

    return dispatch(arguments)


def _expanded(arguments: Sequence[str]) -> list[str]:
    """Windows leaves `*.jpg` and `~` to each program."""
    if sys.platform != "win32":
        return list(arguments)
    from glob import glob

    paths = map(os.path.expanduser, arguments)
    return [name for path in paths for name in sorted(glob(path, recursive=True)) or [path]]


def _leave(status: int) -> NoReturn:
    """Exit without Python's own complaint about output that can no longer be written."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
