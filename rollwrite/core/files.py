"""Opening the user's files, and writing ours so that a failed run leaves the old ones whole."""

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from io import BufferedIOBase

from rollwrite.core.errors import RollwriteError
from rollwrite.core.phrases import suggestion

_CAUSES = {
    errno.ENOSPC: "the disk is full. Free some space, or choose another disk.",
    errno.EFBIG: "the file would be larger than this disk allows. Choose another disk.",
    errno.EROFS: "the folder is read-only. Choose another folder.",
    errno.EACCES: "permission is denied. Close any program that has it open, or use another place.",
    errno.EPERM: "permission is denied. Use another place.",
    errno.ENOENT: "its folder does not exist. Make the folder first, or choose another.",
    errno.ENOTDIR: "a part of its path is a file, not a folder. Check the path.",
    errno.EISDIR: "it is a folder. Give the name of a file.",
    errno.ENAMETOOLONG: "its name is too long. Choose a shorter one.",
}


def failure(verb: str, path: str, error: OSError | ValueError) -> RollwriteError:
    """A system error, in words that say what to do."""
    if isinstance(error, ValueError):
        cause = "that is not a possible file name."
    elif os.path.isdir(path):
        cause = _CAUSES[errno.EISDIR]
    else:
        cause = _CAUSES.get(error.errno or 0, f"{error.strerror or error}.")
    return RollwriteError(f"Cannot {verb} this file: {cause}", path)


def open_to_read(path: str) -> BufferedIOBase:
    try:
        return open(path, "rb")
    except FileNotFoundError:
        hint = suggestion(os.path.basename(path), files_beside(path), "Check the name and folder.")
        raise RollwriteError(f"There is no such file. {hint}", path) from None
    except (OSError, ValueError) as error:
        raise failure("read", path, error) from None


def files_beside(path: str) -> list[str]:
    """The names in this path's folder, for "did you mean"."""
    try:
        return sorted(os.listdir(os.path.dirname(path) or "."))[:2000]
    except (OSError, ValueError):
        return []


def refuse_to_overwrite(path: str) -> None:
    if os.path.isfile(path):
        raise RollwriteError(
            "This file is already there. Choose another name, or add --force to replace it.", path
        )


def check_writable(path: str) -> None:
    """Refuse before a long job what would be refused after it."""
    _discard(_stage(path, b""))


def write_text(path: str, text: str) -> None:
    write_files([(path, text.encode(errors="replace"))])


def write_files(files: Iterable[tuple[str, bytes]]) -> list[str]:
    """Write all under temporary names, and only then move them into place."""
    staged: dict[str, str] = {}
    try:
        for path, content in files:
            staged[path] = _stage(path, content)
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
        # Through a link, so that the link survives and the move stays on one disk.
        target = os.path.realpath(path)
        old = os.stat(target).st_mode if os.path.exists(target) else None
        if old is not None and stat.S_ISDIR(old):
            raise IsADirectoryError
        if old is not None and not stat.S_ISREG(old):
            raise OSError("it is a device or a pipe, not an ordinary file")
        if old is not None and not os.access(target, os.W_OK):
            raise OSError("it is read-only. Choose another name")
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
