"""Checking logs: from bytes to a report for each game."""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache
from io import BufferedIOBase, BytesIO

from rollwrite.core.decoding import decode
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import failure, open_to_read
from rollwrite.core.model import Spec
from rollwrite.core.worksheets import is_workbook, worksheets
from rollwrite.engine.report import Report
from rollwrite.games import GAMES, KNOWN_BY_CONTENT, STANDARD
from rollwrite.language import Listed, Message, Quoted, Text
from rollwrite.log.lines import LONGEST_LINE
from rollwrite.log.reader import Reader, Record
from rollwrite.log.syntax import Unreadable, note_at, parse_about, refused
from rollwrite.referee import Marking
from rollwrite.scoring.log_specs import LogSpecs

MOST_BYTES = 200_000_000

Checked = tuple[Report, Spec | None]


class Checker:
    """`tell` gets remarks that belong to no game's result. A `spec` overrides what the logs name.

    `encoding` is for files whose bytes do not tell theirs.
    """

    def __init__(
        self,
        tell: Callable[[Text], None],
        spec: Spec | None = None,
        marking: Marking | None = None,
        encoding: str | None = None,
    ) -> None:
        self._tell = tell
        self._spec = spec
        self._marking = marking or Marking()
        self._encoding = encoding
        self._specs_in = lru_cache(maxsize=8)(lambda folder: LogSpecs(folder, spec, tell))

    def check_file(self, path: str) -> Iterator[Checked]:
        with open_to_read(path) as stream:
            yield from self.check_stream(stream, path, os.path.dirname(path))

    def check_stream(self, stream: BufferedIOBase, name: str, folder: str) -> Iterator[Checked]:
        """Each game's report, with its spec if that could be read. Text, .xlsx or .ods."""
        specs = self._specs_in(folder)
        empty = True
        try:
            content = _read_log(stream, name)
            read = self._in_workbook if is_workbook(content) else self._in_text
            for checked in read(content, name, specs):
                empty = False
                yield checked
        except OSError as error:
            raise failure("read", name, error) from None
        if empty:
            raise RollwriteError(Message("log.no_game", template=STANDARD), name)

    def _in_text(self, content: bytes, name: str, specs: LogSpecs) -> Iterator[Checked]:
        file = decode(content, name, self._encoding)
        rows = enumerate(file.lines(LONGEST_LINE), 1)
        for record in Reader(rows, specs, self._teller(name), file.doubt):
            yield self._check(record, name, specs)

    def _in_workbook(self, content: bytes, name: str, specs: LogSpecs) -> Iterator[Checked]:
        tell = self._teller(name)
        earlier = ""  # the spec of the last game, which the user may mean to go on
        for index, sheet in enumerate(worksheets(content, name)):
            title = Quoted(sheet.name)
            reader = Reader(_as_lines(sheet.rows), specs, tell)
            for record in reader:
                if reader.only_titles:
                    earlier = " ".join(
                        [earlier[:1000], *(line.text for line in reader.only_titles)]
                    )
                    tell(record.first.number, Message("log.no_game_on", sheet=title))
                    continue
                if record.is_guess and (used := record.reference) and not record.refusal:
                    named = specs.named_in(sheet.name, used) or specs.named_in(earlier, used)
                    if named:
                        why = Message("log.other_game_in_book", name=Quoted(named), used=used)
                        record.refusal = refused(record.first, why)
                report, spec = self._check(record, name, specs)
                if spec and not record.is_guess:
                    earlier = "" if spec.origin.reference in GAMES else spec.origin.reference
                if index:
                    report.note(Message("log.worksheet", sheet=title))
                yield report, spec

    def _teller(self, name: str) -> Callable[[int, Text], None]:
        return lambda line, text: self._tell(note_at(name, line, text))

    def _check(self, record: Record, name: str, specs: LogSpecs) -> Checked:
        first = record.refusal or record.first
        spec: Spec | Text
        if record.refusal:
            spec = record.refusal.why.message
        elif self._spec or record.reference:
            spec = specs.used(record.reference or "")
        else:
            choices = Listed(
                (Message("log.game_line", spec=game) for game in KNOWN_BY_CONTENT), "or"
            )
            spec = Message("log.which_game", choices=choices)
        if isinstance(spec, Spec):
            if record.is_guess and not self._spec:
                self._teller(name)(first.number, Message("log.standard_game", game=spec.game))
            referee = GAMES[spec.game].referee(spec, name, first.number, self._marking)
            return referee.check(record.lines), spec
        report = Report(name, first.number, None)
        if record.refusal or (record.reference is None and not parse_about(first)):
            report.add_unreadable(first, Unreadable(spec))
        else:
            report.add(first, "syntax", spec)
        report.note(Message("log.not_checked"))
        return report, None


def _read_log(stream: BufferedIOBase, name: str) -> bytes:
    """A block at a time, since one read would set aside memory for the largest log."""
    content = BytesIO()
    while block := stream.read(1 << 20):
        content.write(block)
        if content.tell() > MOST_BYTES:
            raise RollwriteError(Message("log.too_big", most=MOST_BYTES // 10**6), name)
    return content.getvalue()


def _as_lines(rows: list[tuple[int, list[str]]]) -> Iterator[tuple[int, str]]:
    """A worksheet as it would be pasted: tabs between cells, and a cell's lines one by one."""
    last = 0
    for number, cells in rows:
        if number > last + 1:
            yield number - 1, ""
        last = number
        for line in "\t".join(cells).replace("\r\n", "\n").replace("\r", "\n").split("\n"):
            yield number, line[: LONGEST_LINE + 1]
