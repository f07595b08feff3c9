"""Whatever a user hands in: logs, pictures and folders of both, checked in the order given."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from io import BufferedIOBase, BufferedReader, RawIOBase
from itertools import groupby, islice
from typing import TYPE_CHECKING, NamedTuple, cast

from msgspec import Struct

from rollwrite.bulls.photo.vision.formats import HEAD, PICTURE_ENDINGS, picture_format
from rollwrite.core.decoding import encoding_named
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import is_file, is_folder, open_to_read, read_bytes
from rollwrite.core.model import Spec
from rollwrite.core.progress import Progress, silent
from rollwrite.engine.report import Report
from rollwrite.language import ENGLISH, Language, Message, Text
from rollwrite.referee import Marking
from rollwrite.scoring.logs import Checker

if TYPE_CHECKING:
    from rollwrite.jobs.readings import Reading
    from rollwrite.scoring.pictures import PictureFile

_LARGEST_STREAM = 1_000_000_000


class Checked(NamedTuple):
    report: Report
    spec: Spec | None
    reading: "Reading | None" = None  # if it came from a picture


class Source(NamedTuple):
    path: str
    is_picture: bool
    in_folder: bool


def _raise(error: RollwriteError) -> None:
    raise error


def _ignore(said: object) -> None:
    pass


class Inputs(Struct, dict=True):
    """`tell` gets remarks, and `refuse` each file that cannot be read; the others go on."""

    tell: Callable[[Text], None]
    spec: Spec | None = None
    marking: Marking = Marking()
    encoding: str | None = None
    language: Language = ENGLISH
    refuse: Callable[[RollwriteError], None] = _raise
    cores: int = 1
    progress: Progress = silent
    with_views: bool = False  # keep each picture, to draw on

    def __post_init__(self) -> None:
        encoding = None if self.encoding is None else encoding_named(self.encoding)
        self._logs = Checker(self.tell, self.spec, self.marking, encoding)

    def check(self, paths: Iterable[str]) -> Iterator[Checked]:
        yield from self.check_sources(self.sources(paths))

    def sources(self, paths: Iterable[str], class_list: str | None = None) -> list[Source]:
        """Looking at each file first also keeps any of them from being replaced by an output."""
        found = []
        for path in paths:
            if not is_folder(path):
                found.append(Source(path, _is_picture(path), False))
                continue
            from rollwrite.scoring.folders import games_in

            try:
                games = games_in(path, self.tell, class_list)
                found += [Source(game, _is_picture(game, True), True) for game in games]
            except RollwriteError as error:
                self.refuse(error)
        return found

    def check_sources(self, sources: Sequence[Source]) -> Iterator[Checked]:
        listed = {_spelt_alike(source.path) for source in sources if source.in_folder}
        for are_pictures, group in groupby(sources, lambda source: source.is_picture):
            if are_pictures:
                yield from self._picture_files(list(group), listed)
                continue
            for path, _, _ in group:
                try:
                    with open_to_read(path) as stream:
                        yield from self.check_stream(stream, path, os.path.dirname(path))
                except RollwriteError as error:
                    self.refuse(error)

    def check_stream(
        self, stream: BufferedIOBase, name: str, folder: str = ""
    ) -> Iterator[Checked]:
        if not isinstance(stream, BufferedReader):
            stream = BufferedReader(cast(RawIOBase, stream))
        try:
            if picture_format(stream.peek(HEAD)[:HEAD]):
                from rollwrite.scoring.pictures import PictureFile

                yield from self._pictures([PictureFile(name, stream.read(_LARGEST_STREAM))])
                return
        except OSError:  # the reader of logs meets it again, and words it
            pass
        for report, spec in self._logs.check_stream(stream, name, folder):
            yield Checked(report, spec)

    def count_at_least(self, sources: Sequence[Source], enough: int) -> int:
        """How many games there are at least, before any picture is read."""
        from rollwrite.scoring.pictures import PictureFile, pages_of

        files = [source for source in sources if source.path != "-" and is_file(source.path)]
        pages = sum(len(pages_of(PictureFile(file.path))) for file in files if file.is_picture)
        quiet = Inputs(_ignore, self.spec, self.marking, self.encoding, refuse=_ignore)
        games = quiet.check_sources([file for file in files if not file.is_picture])
        # Not their sum, since a saved log takes its picture's place.
        return max(pages, sum(1 for _ in islice((game for game in games if game.spec), enough)))

    def _picture_files(self, sources: Sequence[Source], listed: set[str]) -> Iterator[Checked]:
        """A fault that is no one picture's, such as a worker's death, ends the whole run."""
        from rollwrite.jobs.readings import reader_for
        from rollwrite.scoring.pictures import PictureFile
        from rollwrite.scoring.saved_readings import saved_beside

        try:
            reader_for(self.spec)
        except RollwriteError as error:
            for source in sources:
                self.refuse(RollwriteError(error.reason, source.path))
            return
        for checked in self._pictures([PictureFile(source.path) for source in sources]):
            report, _, reading = checked
            # The folder's log may hold corrections. One saved since the listing has no turn.
            log = reading and _spelt_alike(report.file) in listed and saved_beside(reading)
            if log and _spelt_alike(log) in listed:
                self.tell(Message("inputs.has_log", picture=report.place, log=log))
            else:
                yield checked

    def _pictures(self, files: Sequence["PictureFile"]) -> Iterator[Checked]:
        from rollwrite.scoring.pictures import PictureJob, pages_of

        job = PictureJob(self.spec, self.marking, self.language, self.with_views)
        pages, stage = (
            [page for file in files for page in pages_of(file)],
            Message("inputs.reading"),
        )
        self.progress(stage, 0, len(pages))
        for reading in job.read_pages(pages, self.cores, lambda *far: self.progress(stage, *far)):
            yield Checked(reading.report, reading.spec, reading)


def _spelt_alike(path: str) -> str:
    return os.path.normpath(path).casefold()


def _is_picture(path: str, in_folder: bool = False) -> bool:
    """By its name only if it has no bytes. A pipe can be read once, so it is told in its turn."""
    if not (in_folder or is_file(path)):
        return False
    head = b""
    with suppress(RollwriteError, OSError):
        head = read_bytes(path, HEAD)
    if head.strip(b"\0"):
        return picture_format(head) is not None
    return bool(re.search(rf"(?i)\.(?:{PICTURE_ENDINGS})$", path))
