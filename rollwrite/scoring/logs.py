"""From the bytes of a log, as text or as a workbook, to a result for each game."""

import hashlib
from collections.abc import Iterator

from msgspec.structs import replace

from rollwrite.core.decoding import decode
from rollwrite.core.errors import RollwriteError
from rollwrite.core.model import Spec
from rollwrite.core.worksheets import is_workbook, worksheets
from rollwrite.games import GAMES, KNOWN_BY_CONTENT, STANDARD
from rollwrite.language import Listed, Message, Quoted, Text
from rollwrite.log.lines import LONGEST_LINE
from rollwrite.log.reader import Reader, Record
from rollwrite.log.specs import LogSpecs
from rollwrite.log.syntax import Unreadable, note_at, parse_about, refused
from rollwrite.referee import Report
from rollwrite.result import Provenance, Result, Source
from rollwrite.scoring.saved_readings import provenance_of
from rollwrite.scoring.settings import Settings


def check_log(
    content: bytes, name: str, specs: LogSpecs, settings: Settings
) -> Iterator[Result | Text]:
    """Each game's result, after any remarks on the lines before it."""
    log = _Log(name, specs, settings)
    round_name, is_empty = None, True
    for result in log.in_workbook(content) if is_workbook(content) else log.in_text(content):
        # A `round:` line holds for the games below it too, as a title would.
        round_name = result.round or round_name
        provenance = log.saved_from if is_empty else Provenance()
        provenance = provenance._replace(content=f"{log.digest}.{log.count}")
        result, is_empty = replace(result, round=round_name, provenance=provenance), False
        yield from log.take_remarks()
        yield result
    yield from log.take_remarks()
    if is_empty:
        raise RollwriteError(Message("log.no_game", template=STANDARD), name)


class _Log:
    def __init__(self, name: str, specs: LogSpecs, settings: Settings) -> None:
        self._name = name
        self._specs = specs
        self._settings = settings
        self._remarks: list[Text] = []
        self.count = 0
        self.digest = ""  # of a text, whatever its encoding and its line ends
        self.saved_from = Provenance()

    def take_remarks(self) -> list[Text]:
        remarks, self._remarks = self._remarks, []
        return remarks

    def _remark(self, line: int, text: Text) -> None:
        self._remarks.append(note_at(self._name, line, text))

    def in_text(self, content: bytes) -> Iterator[Result]:
        file = decode(content, self._name, self._settings.encoding)
        self.saved_from = provenance_of(file.text)
        self.digest = _digest(file.text.strip().replace("\r\n", "\n").encode(errors="replace"))
        rows = enumerate(file.lines(LONGEST_LINE), 1)
        return map(self._check, Reader(rows, self._specs, self._remark, file.doubt))

    def in_workbook(self, content: bytes) -> Iterator[Result]:
        specs, self.digest = self._specs, _digest(content)
        earlier = ""  # the spec of the last game, which the user may mean to go on
        for index, sheet in enumerate(worksheets(content, self._name)):
            title = Quoted(sheet.name)
            reader = Reader(_as_lines(sheet.rows), specs, self._remark)
            for record in reader:
                if reader.only_titles:
                    titles = (line.text for line in reader.only_titles)
                    earlier = " ".join([earlier[:1000], *titles])
                    self._remark(record.first.number, Message("log.no_game_on", sheet=title))
                    continue
                if record.is_guess and (used := record.reference) and not record.refusal:
                    named = specs.named_in(sheet.name, used) or specs.named_in(earlier, used)
                    if named:
                        why = Message("log.other_game_in_book", name=Quoted(named), used=used)
                        record.refusal = refused(record.first, why)
                result = self._check(record)
                if result.spec and not record.is_guess:
                    reference = result.spec.origin.reference
                    earlier = "" if reference in GAMES else reference
                notes = [Message("log.worksheet", sheet=title)] if index else []
                yield replace(result, notes=[*result.notes, *notes])

    def _check(self, record: Record) -> Result:
        self.count += 1
        first, given = record.refusal or record.first, self._settings.spec
        source = Source(self._name, first.number)
        spec: Spec | Text
        if record.refusal:
            spec = record.refusal.why.message
        elif given or record.reference:
            spec = self._specs.used(record.reference or "", self._remarks)
        else:
            lines = (Message("log.game_line", spec=game) for game in KNOWN_BY_CONTENT)
            spec = Message("log.which_game", choices=Listed(lines, "or"))
        if isinstance(spec, Spec):
            if record.is_guess and not given:
                self._remark(first.number, Message("log.standard_game", game=spec.game))
            referee = GAMES[spec.game].referee(spec, source, self._settings.marking)
            return referee.check(record.lines)
        report = Report(source)
        if record.refusal or (record.reference is None and not parse_about(first)):
            report.add_unreadable(first, Unreadable(spec))
        else:
            report.add(first, "syntax", spec)
        report.note(Message("log.not_checked"))
        return report.result(None)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _as_lines(rows: list[tuple[int, list[str]]]) -> Iterator[tuple[int, str]]:
    """A worksheet as it would be pasted: tabs between cells, and a cell's lines one by one."""
    last = 0
    for number, cells in rows:
        if number > last + 1:
            yield number - 1, ""
        last = number
        for line in "\t".join(cells).replace("\r\n", "\n").replace("\r", "\n").split("\n"):
            yield number, line[: LONGEST_LINE + 1]
