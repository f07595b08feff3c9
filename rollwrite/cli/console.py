"""Writing to the terminal: results on standard output, and everything else on standard error."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, TextIO

from rollwrite.core.errors import RollwriteError
from rollwrite.core.progress import Progress, silent
from rollwrite.language import ENGLISH, Language, Message, Text
from rollwrite.language.spelling import printable

if TYPE_CHECKING:
    from rollwrite.page.output import Document

_status = ""
_language = ENGLISH
_asked_for = False
_has_files_to_write = False
_COLOURS = {"black": 30, "red": 31, "green": 32, "yellow": 33, "cyan": 36, "bright_white": 97}
_BAR = 24  # letters in a progress bar
_LONGEST_ANSWER = 9_000
_VIRTUAL_TERMINAL = 0x0004
_STAND_INS = dict(zip("–—×→█łŁ…±“”„’", [*"--x>#lL", "...", "+/-", *'"""\''], strict=True))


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


def language() -> Language:
    """The language of whoever is at this terminal."""
    return _language


def language_was_asked_for() -> bool:
    """Then it outranks a spec's own, which the system's language does not."""
    return _asked_for


def speak(chosen: Language, asked_for: bool) -> None:
    global _language, _asked_for
    _language, _asked_for = chosen, asked_for


def say(text: Text = "", colour: str | None = None, ground: str | None = None) -> None:
    _write(sys.stdout, printable(_language.show(text)), colour, ground)


def save(text: str) -> None:
    """Text that is being piped to a file keeps every character, whatever the console can show."""
    if sys.stdout.isatty():
        sys.stdout.write(text)
        return
    flush()
    # Without the mark, Excel on Windows misreads UTF-8.
    marked = sys.platform == "win32" and not text.isascii()
    try:
        sys.stdout.buffer.write(text.encode("utf-8-sig" if marked else "utf-8", "replace"))
    except OSError as error:
        _go_on_without(sys.stdout, error)


def flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        _go_on_without(sys.stdout, error)


def will_write(*files: str | None) -> None:
    """If any is named, a closed pipe ends only the printing, and does not cost the file."""
    global _has_files_to_write
    _has_files_to_write = any(files)


def _go_on_without(stream: TextIO, error: OSError) -> None:
    if not (_has_files_to_write and is_closed_pipe(error)):
        raise error
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def tell(text: Text, colour: str | None = None) -> None:
    _write(sys.stderr, printable(_language.show(text)), colour)


def warn(warnings: Iterable[Text | RollwriteError]) -> None:
    for warning in warnings:
        tell(Message("console.warning", warning=warning), "yellow")


def note(text: Text) -> None:
    tell(Message("console.note", note=text))


def complain(error: RollwriteError) -> None:
    tell(error.shown(_language) if error.file else Message("console.error", error=error), "red")


def deliver(
    document: "Document", path: str, beside_data: bool = False, is_default: bool = False
) -> None:
    """Save it, and give its path and pages; on standard error where standard output holds data."""
    from rollwrite.printing import saving

    files, notes = saving.save(document, path, is_default)
    warn(document.warnings)
    for text in notes:
        note(text)
    names = ", ".join(files) if len(files) <= 3 else f"{files[0]}, {files[1]} … {files[-1]}"
    if document.format in ("csv", "xlsx"):
        wrote(names, beside_data)
    else:
        message = Message("console.wrote_pages", files=names, n=document.pages)
        (tell if beside_data else say)(message)


def wrote(what: Text, beside_data: bool = False) -> None:
    (tell if beside_data else say)(Message("console.wrote", what=what))


def _show_status(text: str) -> None:
    """A line that the next one replaces, and that anything printed wipes."""
    global _status
    if text != _status:
        sys.stderr.write(f"\r{text.ljust(len(_status))}\r")
        sys.stderr.flush()
        _status = text


def _write(stream: TextIO, text: str, colour: str | None, ground: str | None = None) -> None:
    if _status:
        _show_status("")
    if colour and _takes_colour(stream):
        codes = f"{_COLOURS[colour]};{_COLOURS[ground] + 10}" if ground else _COLOURS[colour]
        text = f"\x1b[{codes}m{text}\x1b[0m"
    try:
        stream.write(text + "\n")
    except OSError as error:
        _go_on_without(stream, error)


@cache
def _takes_colour(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # cmd shows colour codes as text until it is asked not to.
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        if not kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            return False
        return bool(kernel.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL))
    return True


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or on_windows


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that gives way to whatever else is printed. It shows only on a terminal."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield silent
        return
    try:
        yield _show_progress
    finally:
        _show_status("")


def _show_progress(stage: Text, done: int, total: int) -> None:
    if done >= total:
        _show_status("")
    elif done % max(1, total // 200) == 0:
        bar = ("#" * (_BAR * done // total)).ljust(_BAR, "-")
        _show_status(f"{language().show(stage)}  [{bar}]  {done}/{total}")


def ask(question: Text) -> str:
    """Read one answer. Raises EOFError when no more will come."""
    sys.stdout.write(f"{printable(_language.show(question))} ")
    sys.stdout.flush()
    try:
        answer = sys.stdin.readline(_LONGEST_ANSWER)
    except KeyboardInterrupt:
        say()
        raise
    if not answer:
        say()
        raise EOFError
    if not sys.stdin.isatty():
        say(answer.rstrip())
    return answer.strip()


def refuse_answer(reason: Text) -> None:
    """Say what is wrong with the answer just given."""
    say(f"  {_language.show(reason)}", "red")
