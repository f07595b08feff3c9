"""Writing to the terminal: results on standard output, and everything else on standard error."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TextIO, TypeVar

import click

from rollwrite.core.errors import RollwriteError
from rollwrite.core.phrases import counted, printable

if TYPE_CHECKING:
    from rollwrite.jobs.build import Printed

T = TypeVar("T")
_STAND_INS = dict(zip("–—×→█łŁ…±“”’", [*"--x>#lL", "...", "+/-", *'""\''], strict=True))


def prepare() -> None:
    """Let a console that lacks a character show a stand-in."""
    codecs.register_error("stand-in", _stand_in)
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if name == "stdin" else "stand-in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _STAND_INS.get(letter) or bare or "?", error.start + 1


def say(text: str = "", colour: str | None = None) -> None:
    _write(sys.stdout, text, colour)


def save(text: str) -> None:
    """Text that is being piped to a file keeps every character, whatever the console can show."""
    if sys.stdout.isatty():
        sys.stdout.write(text)
        return
    sys.stdout.flush()
    # Without the mark, Excel on Windows misreads UTF-8.
    marked = sys.platform == "win32" and not text.isascii()
    sys.stdout.buffer.write(text.encode("utf-8-sig" if marked else "utf-8", "replace"))


def tell(text: str, colour: str | None = None) -> None:
    _write(sys.stderr, printable(text), colour)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(f"warning: {warning}", "yellow")


def complain(error: RollwriteError) -> None:
    tell(str(error) if error.file else f"Error: {error}", "red")


def announce(printed: "Printed", beside_data: bool = False) -> None:
    """The path and the page count; on standard error where standard output holds data."""
    warn(printed.warnings)
    files = printed.files
    names = ", ".join(files) if len(files) <= 3 else f"{files[0]}, {files[1]} … {files[-1]}"
    wrote(f"{names} ({counted(printed.pages, 'page')})", beside_data)


def wrote(what: str, beside_data: bool = False) -> None:
    (tell if beside_data else say)(printable(f"Wrote {what}"))


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    if not sys.stderr.isatty():
        yield from items
        return
    step = max(1, total // 200)
    with click.progressbar(items, total, label, file=sys.stderr, update_min_steps=step) as bar:
        yield from bar


def _write(stream: TextIO, text: str, colour: str | None) -> None:
    if colour and stream.isatty() and not os.environ.get("NO_COLOR"):
        click.secho(text, stream, fg=colour)
    else:
        stream.write(text + "\n")
