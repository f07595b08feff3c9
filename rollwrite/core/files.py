"""Reading and writing users' files, on the disk or as the browser's uploads in memory.

A failed write leaves the old files whole.
"""

import errno
import os
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from io import BufferedIOBase, BytesIO
from typing import Literal

from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Quoted, suggestion

_CAUSES = {
    errno.ENOSPC: "disk_full",
    errno.EFBIG: "too_large",
    errno.EROFS: "read_only_folder",
    errno.EACCES: "denied",
    errno.EPERM: "denied",
    errno.ENOENT: "no_folder",
    errno.ENOTDIR: "not_a_folder",
    errno.EISDIR: "is_folder",
    errno.ENAMETOOLONG: "long_name",
}
_FILES: ContextVar[Mapping[str, bytes] | None] = ContextVar("files", default=None)
_read: ContextVar[set[str] | None] = ContextVar("read", default=None)


def cause_of(error: OSError | ValueError) -> Message:
    """Explain a system error in words that say what to do."""
    if isinstance(error, ValueError):
        return Message("files.bad_name")
    if error.errno in _CAUSES:
        return Message(f"files.{_CAUSES[error.errno]}")
    return Message("files.system", error=Quoted(error.strerror or str(error), 200))


def failure(
    verb: Literal["read", "write"], path: str, error: OSError | ValueError
) -> RollwriteError:
    """Make the error for a file that could not be read or written."""
    return _cannot(verb, path, Message("files.is_folder") if is_folder(path) else cause_of(error))


def _cannot(verb: str, path: str, cause: Message) -> RollwriteError:
    return RollwriteError(Message(f"files.cannot_{verb}", cause=cause), path)


@contextmanager
def guarding_inputs(read: Iterable[str] = ()) -> Iterator[None]:
    """Within this block, refuse to overwrite any file that was read."""
    token = _read.set(set())
    try:
        for path in read:
            _mark_as_input(path)
        yield
    finally:
        _read.reset(token)


def _mark_as_input(path: str) -> None:
    if (read := _read.get()) is not None:
        with suppress(ValueError):
            read.add(identity(path))


def allow_editing(path: str) -> None:
    """Exempt a file from `guarding_inputs`, since the user asked to change it."""
    (_read.get() or set()).discard(identity(path))


def is_file(path: str) -> bool:
    files = uploads()
    return os.path.isfile(path) if files is None else bare_name(path) in files


def is_folder(path: str) -> bool:
    return uploads() is None and os.path.isdir(path)


def identity(path: str) -> str:
    """Return a key that is equal for any two paths to one file."""
    return os.path.normcase(os.path.realpath(path)) if uploads() is None else bare_name(path)


def open_to_read(path: str, is_input: bool = True) -> BufferedIOBase:
    """Open a file, or raise an error that suggests a similar name."""
    try:
        if (files := uploads()) is not None:
            if not is_file(path):
                raise FileNotFoundError
            return BytesIO(files[bare_name(path)])
        if is_input:
            _mark_as_input(path)
        return open(path, "rb")
    except FileNotFoundError:
        folder, name = os.path.split(path)
        if is_file(os.path.join(folder, f".{name}.icloud")):
            raise RollwriteError(Message("files.in_icloud"), path) from None
        hint = suggestion(name, files_beside(path), Message("files.check_name"))
        raise RollwriteError(Message("files.no_such_file", hint=hint), path) from None
    except (OSError, ValueError) as error:
        raise failure("read", path, error) from None


def read_bytes(path: str, most: int = -1) -> bytes:
    with open_to_read(path) as file:
        try:
            return file.read(most)
        except OSError as error:
            raise failure("read", path, error) from None


def files_beside(path: str) -> list[str]:
    """List the names in this path's folder, for "did you mean"."""
    if (files := uploads()) is not None:
        return sorted(files)
    try:
        return sorted(os.listdir(os.path.dirname(path) or "."))[:2000]
    except (OSError, ValueError):
        return []


def refuse_to_overwrite(path: str) -> None:
    if os.path.isfile(path):
        raise RollwriteError(Message("files.already_there"), path)


def check_writable(path: str) -> None:
    """Raise now, before a long job, any error that writing this path would raise."""
    _discard(_stage(path, b""))


def write_text(path: str, text: str) -> None:
    write_files([(path, text.encode(errors="replace"))])


def write_files(
    files: Iterable[tuple[str, bytes]], when_staged: Callable[[], None] | None = None
) -> list[str]:
    """Write all files under temporary names, then move them into place. Return their paths."""
    staged: dict[str, str] = {}
    try:
        for path, content in files:
            staged[path] = _stage(path, content)
        if when_staged:
            when_staged()
        for path, temporary in staged.items():
            try:
                os.replace(temporary, os.path.realpath(path))
            except OSError as error:
                raise failure("write", path, error) from None
    finally:
        for temporary in staged.values():
            _discard(temporary)
    return list(staged)


def _stage(path: str, content: bytes) -> str:
    temporary = ""
    try:
        if uploads() is not None:
            raise PermissionError(errno.EPERM, "")
        # Through a link, so that the link survives and the move stays on one disk.
        target = os.path.realpath(path)
        old = os.stat(target).st_mode if os.path.exists(target) else None
        if old is not None and stat.S_ISDIR(old):
            raise IsADirectoryError
        if old is not None and identity(path) in (_read.get() or ()):
            raise RollwriteError(Message("files.is_input"), path)
        if old is not None and not stat.S_ISREG(old):
            raise _cannot("write", path, Message("files.device"))
        if old is not None and not os.access(target, os.W_OK):
            raise _cannot("write", path, Message("files.read_only"))
        temporary = os.path.join(os.path.dirname(target), f".rollwrite-{os.urandom(6).hex()}.tmp")
        with open(temporary, "xb") as file:
            file.write(content)
        if old is not None:
            os.chmod(temporary, stat.S_IMODE(old))
    except BaseException as error:
        _discard(temporary)
        if isinstance(error, OSError | ValueError):
            raise failure("write", path, error) from None
        raise
    return temporary


def _discard(temporary: str) -> None:
    with suppress(OSError):
        os.unlink(temporary)


@contextmanager
def only_these_files(files: Mapping[str, bytes]) -> Iterator[None]:
    """Within this block, read from these files in place of the disk, and refuse all writing."""
    token = _FILES.set({bare_name(name): content for name, content in files.items()})
    try:
        yield
    finally:
        _FILES.reset(token)


def uploads() -> Mapping[str, bytes] | None:
    """Return the files in memory, or None if the disk is in use."""
    return _FILES.get()


def bare_name(path: str) -> str:
    """Strip the folders from a path, since uploads have none."""
    return os.path.basename(path.replace("\\", "/"))
