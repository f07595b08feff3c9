"""From whatever a user hands in to results: logs, pictures and folders of both, in their order."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from heapq import merge
from io import BytesIO
from itertools import islice
from typing import IO, NamedTuple

from rollwrite.bulls.photo.vision.formats import HEAD, PICTURE_ENDINGS, picture_format
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import failure, is_file, is_folder, open_to_read, read_bytes
from rollwrite.core.progress import Progress, silent
from rollwrite.games import log_specs
from rollwrite.language import Message, Text
from rollwrite.log.specs import LogSpecs
from rollwrite.result import Refusal, Result, Source, refused
from rollwrite.scoring.logs import check_log
from rollwrite.scoring.settings import Settings

STANDARD_INPUT = "-"
LARGEST_LOG = 200_000_000  # bytes
_LARGEST_PICTURE = 1_000_000_000  # bytes, where it comes through a pipe

# What checking gives: a game's result, a file that cannot be read, or a remark on neither.
Finding = Result | RollwriteError | Text


class InputFile(NamedTuple):
    """A file to check."""

    path: str
    is_picture: bool
    in_folder: bool  # it was found in a folder, and not named by the user


def list_files(
    paths: Iterable[str], class_list: str | None = None
) -> tuple[list[InputFile], list[Finding]]:
    """The files that these paths stand for, and what there is to say of the folders among them.

    Looking at each file now also keeps it from being replaced by an output.
    """
    files: list[InputFile] = []
    findings: list[Finding] = []
    for path in paths:
        if not is_folder(path):
            files.append(InputFile(path, is_file(path) and _is_picture(path), False))
            continue
        from rollwrite.scoring.folders import games_in

        try:
            games = games_in(path, findings.append, class_list)
            files += [InputFile(game, _is_picture(game), True) for game in games]
        except RollwriteError as error:
            findings.append(error)
    return files, findings


def _is_picture(path: str) -> bool:
    """By its first bytes, or by its name if it has none."""
    head = b""
    with suppress(RollwriteError):
        head = read_bytes(path, HEAD)
    if head.strip(b"\0"):
        return picture_format(head) is not None
    return bool(re.search(rf"(?i)\.(?:{PICTURE_ENDINGS})$", path))


def check_paths(
    paths: Iterable[str], settings: Settings, class_list: str | None = None
) -> Iterator[Finding]:
    """Check files and folders."""
    files, findings = list_files(paths, class_list)
    yield from findings
    yield from check_files(files, settings)


def check_files(
    files: Sequence[InputFile], settings: Settings, progress: Progress = silent
) -> Iterator[Finding]:
    """Check each file. Only a fault that is no one file's, such as a worker's death, is raised."""
    specs_in = cache(partial(log_specs, spec=settings.spec))
    place_of = {file.path: place for place, file in enumerate(files)}

    def logs() -> Iterator[tuple[int, Finding]]:
        for path in (file.path for file in files if not file.is_picture):
            try:
                for finding in _check(_read(path), path, specs_in(os.path.dirname(path)), settings):
                    yield place_of[path], finding
            except RollwriteError as error:
                yield place_of[path], error

    def pictures() -> Iterator[tuple[int, Finding]]:
        """All at once, since a saved log may lie between the pages of one sheet."""
        paths = [file.path for file in files if file.is_picture]
        for one in _check_pictures(paths, settings, progress) if paths else ():
            yield place_of[one.source.file if isinstance(one, Result) else one.file or ""], one

    return (finding for _, finding in merge(logs(), pictures(), key=lambda placed: placed[0]))


def check_bytes(content: bytes, name: str, settings: Settings) -> Iterator[Finding]:
    """Check one file that is in memory. If it cannot be read, that is raised."""
    return _check(content, name, log_specs(os.path.dirname(name), settings.spec), settings)


def _check(content: bytes, name: str, specs: LogSpecs, settings: Settings) -> Iterator[Finding]:
    if picture_format(content[:HEAD]):
        from rollwrite.scoring.pictures import PictureFile, check_pictures

        yield from check_pictures([PictureFile(name, content)], settings)
    elif len(content) > LARGEST_LOG:
        raise RollwriteError(Message("log.too_big", most=LARGEST_LOG // 10**6), name)
    else:
        yield from check_log(content, name, specs, settings)


def _read(path: str) -> bytes:
    """A file's bytes, or enough of them to show that it is too large."""
    try:
        if path == STANDARD_INPUT:
            return _read_stream(sys.stdin.buffer)
        with open_to_read(path) as stream:
            return _read_stream(stream)  # type: ignore[arg-type]
    except OSError as error:
        raise failure("read", path, error) from None


def _read_stream(stream: IO[bytes]) -> bytes:
    """A block at a time, since one read would set aside memory for the largest file."""
    content = BytesIO()
    content.write(head := stream.read(HEAD))
    most = _LARGEST_PICTURE if picture_format(head) else LARGEST_LOG
    while content.tell() <= most and (block := stream.read(1 << 20)):
        content.write(block)
    return content.getvalue()


def _check_pictures(
    paths: Sequence[str], settings: Settings, progress: Progress
) -> Iterator[Result | RollwriteError]:
    from rollwrite.scoring.pictures import PictureFile, check_pictures, sheet_spec

    try:
        sheet_spec(settings)
    except RollwriteError as error:
        yield from (RollwriteError(error.reason, path) for path in paths)
    else:
        yield from check_pictures([*map(PictureFile, paths)], settings, progress)


def unreadable_file(error: RollwriteError, files: Sequence[InputFile]) -> Result | None:
    """A row for a file that is there. A name that leads to none may stand for a whole class."""
    for file in files:
        if file.path == error.file and (file.in_folder or os.path.exists(file.path)):
            return refused(Source(file.path, line=0), Refusal(error.reason))
    return None


def count_at_least(files: Sequence[InputFile], settings: Settings, enough: int) -> int:
    """How many games these files hold at least, found without reading a picture."""
    from rollwrite.scoring.pictures import PictureFile, pages_of

    files = [file for file in files if file.path != STANDARD_INPUT and is_file(file.path)]
    pages = sum(len(pages_of(PictureFile(file.path))) for file in files if file.is_picture)
    findings = check_files([file for file in files if not file.is_picture], settings)
    games = (one for one in findings if isinstance(one, Result) and one.spec)
    # Not their sum, since a saved log takes its picture's place.
    return max(pages, sum(1 for _ in islice(games, enough)))


def results_in(findings: Iterable[Finding], tell: Callable[[Text], None]) -> Iterator[Result]:
    """The results alone. Remarks go to `tell`, and an unreadable file is raised."""
    for finding in findings:
        if isinstance(finding, RollwriteError):
            raise finding
        if isinstance(finding, Result):
            yield finding
        else:
            tell(finding)
