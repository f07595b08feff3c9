"""Checking logs: from bytes to a report for each game."""

import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from io import BufferedIOBase

from rollwrite.core.decoding import read_lines
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import failure, open_to_read
from rollwrite.core.model import Spec
from rollwrite.core.phrases import listed, nearest, quoted
from rollwrite.games import GAMES, load_spec
from rollwrite.log.lines import LONGEST_LINE, Line, clean_lines
from rollwrite.log.reader import Reader, Record
from rollwrite.log.report import Report
from rollwrite.log.syntax import Unreadable, parse_about
from rollwrite.spec.templates import template_names


class Checker:
    """`tell` gets remarks that belong to no game's result. A `spec` overrides the logs' own."""

    def __init__(
        self, tell: Callable[[str], None], spec: Spec | None = None, keep_going: bool = False
    ) -> None:
        self._tell = tell
        self._spec = spec
        self._keep_going = keep_going
        self._load = lru_cache(maxsize=64)(self._load_afresh)

    def check_file(self, path: str) -> Iterator[tuple[Report, Spec | None]]:
        with open_to_read(path) as stream:
            yield from self.check_stream(stream, path, os.path.dirname(path))

    def check_stream(
        self, stream: BufferedIOBase, name: str, folder: str
    ) -> Iterator[tuple[Report, Spec | None]]:
        """Each game's report, with its spec if that could be read."""
        reader = Reader(
            clean_lines(read_lines(stream, name, LONGEST_LINE)),
            lambda line: bool(self._spec_playing(line)),
            lambda text: _is_like_spec(text) or isinstance(self._load(text, folder), Spec),
        )
        empty = True
        try:
            for record in reader:
                empty = False
                for title in record.titles:
                    self._tell(
                        f"{name}:{title.number}: note: Passed over the title {quoted(title.text)}."
                    )
                yield self._check(record, name, folder)
        except OSError as error:
            raise failure("read", name, error) from None
        if empty:
            raise RollwriteError(
                'There is no game in this file. For a log to fill in, run "rollwrite new '
                f'{next(iter(GAMES))} --log".',
                name,
            )

    def _check(self, record: Record, name: str, folder: str) -> tuple[Report, Spec | None]:
        spec = self._spec or self._spec_of(record, name, folder)
        if isinstance(spec, Spec):
            referee = GAMES[spec.game].referee(spec, name, record.first.number, self._keep_going)
            return referee.check(record.lines), spec
        report = Report(name, record.first.number, None)
        if record.reference is None and not parse_about(record.first):
            report.add_unreadable(record.first, Unreadable(spec))
        else:
            report.add(record.first, "syntax", spec)
        report.note("The rest of this game was not checked.")
        return report, None

    def _spec_of(self, record: Record, name: str, folder: str) -> Spec | str:
        if record.reference:
            return self._load(record.reference, folder)
        if spec := self._spec_playing(record.first):
            self._tell(
                f'{name}:{record.first.number}: note: There is no "game:" line, so this is '
                f"checked as the standard game, {spec.game}."
            )
            return spec
        choices = listed((f'"game: {game}"' for game in GAMES), "or")
        return f"It is not clear which game this is. Start the log with {choices}."

    def _spec_playing(self, line: Line) -> Spec | None:
        """The game to which this line belongs, if that leaves no doubt."""
        specs = [self._spec] if self._spec else [self._load(game, "") for game in GAMES]
        playing = [s for s in specs if isinstance(s, Spec) and GAMES[s.game].is_play(line, s)]
        return playing[0] if len(playing) == 1 else None

    def _load_afresh(self, reference: str, folder: str) -> Spec | str:
        """The spec, or why it cannot be had."""
        try:
            spec = load_spec(reference, folder)
        except RollwriteError as error:
            return f"The spec cannot be used: {error}" if error.file else error.message
        for warning in spec.origin.warnings:
            self._tell(f"warning: {warning}")
        return spec


def _is_like_spec(text: str) -> bool:
    """A file's name, a code or a template's name, even with a slip in it."""
    return bool(
        re.search(r"(?i)\.toml$|(?:\w{4}-){3}", text) or nearest(text, template_names(), 0.8)
    )
