"""Where `check` sends each game: the terminal, the table, the drawing and the saved logs."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from rollwrite.cli import console
from rollwrite.cli.showing import show_places, show_report, tell_faults
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import identity
from rollwrite.engine.places import COLUMNS, Placing, places
from rollwrite.engine.report import Report
from rollwrite.language import ENGLISH, Message
from rollwrite.scoring.check import Checked

if TYPE_CHECKING:
    from rollwrite.engine.review import Review


class Outputs:
    """Made before the work, so that what would be refused after it is refused first."""

    def __init__(
        self, flags: dict[str, Any], asked: bool = False, counts_players: bool = False
    ) -> None:
        self._as_json, self._as_csv = flags.get("as_json"), flags.get("as_csv")
        self._beside_data = bool(self._as_json or self._as_csv)
        self._asked, self._with_review = asked, flags.get("review")
        self._table, self._draw = flags.get("output"), flags.get("draw")
        self._save = flags.get("save")
        console.will_write(self._table, self._draw, self._save)
        self._status, self._is_whole = 0, True
        self.heeds_lenient = False
        self._placings: list[Placing] = []
        self._players: list[str | None] | None = [] if counts_players else None
        self._table_format = self._drawing = self._folder = None
        if self._table is not None:
            from rollwrite.page.output import writable_format
            from rollwrite.scoring.tables import TABLE_FORMATS

            self._table_format = writable_format(self._table, TABLE_FORMATS)
        has_pages = self._draw is not None or self._table_format == "pdf"
        if has_pages or self._table or flags.get("paper") is not None or flags.get("font"):
            from rollwrite.cli.options import take_page_options

            self._printing = take_page_options(flags, has_pages)
        if self._draw is not None:
            from rollwrite.jobs.played import Drawing
            from rollwrite.page.output import writable_format

            kind = writable_format(self._draw)
            if self._table and identity(self._table) == identity(self._draw):
                raise RollwriteError(Message("command-check.one_name_for_two"), self._draw)
            self._drawing = Drawing(kind, self._printing, console.language())
        if self._save is not None:
            from rollwrite.scoring.saved_readings import ReadingFolder

            self._folder = ReadingFolder(self._save, console.language())

    def refuse_too_many(self, count_up_to: Callable[[int], int]) -> None:
        if self._drawing:
            self._drawing.refuse_early(count_up_to)

    def take_refused(self, file: str | None) -> None:
        """A file that could not be read, or with None a part of the run that is missing."""
        if file is None:
            self._is_whole = False
        else:
            self._placings.append(Placing("", file, 0, 0, "", Message("report.unreadable"), False))
            if self._players is not None:
                self._players.append(None)

    def take_all(self, games: Iterable[Checked]) -> None:
        for checked in games:
            report = checked.report
            self._status = max(self._status, report.exit_code)
            self.heeds_lenient |= report.can_be_lenient or not report.game
            review = self._review(report) if self._with_review else None
            self._show(report, review)
            if self._table or not self._as_json:
                self._placings.append(report.placing_with_doubts())
            if self._players is not None:
                self._players.append(report.player)
            try:
                if self._drawing:
                    self._drawing.add(checked, review)
            except RollwriteError as error:  # which must not cost the table
                console.complain(RollwriteError(error.reason, self._draw))
                self._drawing, self._status = None, 2
            if self._folder and checked.reading and (note := self._folder.save(checked.reading)):
                console.note(note)

    def _review(self, report: Report) -> "Review":
        from rollwrite.jobs.review import review

        return review(report)

    def _show(self, report: Report, review: "Review | None") -> None:
        language = console.language()
        if self._as_json:
            import json

            data = report.as_json(language)
            if review:
                data["review"] = review.as_json(language)
            console.say(json.dumps(data, check_circular=False))
            return
        if self._as_csv:
            tell_faults(report)
        elif not self._asked:
            if self._placings:
                console.say()
            show_report(report)
        if review:
            from rollwrite.jobs.review import lines

            for line in lines(review, language):
                (console.tell if self._as_csv else console.say)(line)

    def finish(self, names: Sequence[str]) -> int:
        """The exit code."""
        if self._as_csv:
            from rollwrite.core.tables import csv_text

            console.save(csv_text([COLUMNS, *places(self._placings, ENGLISH)]))
        elif not self._as_json:
            show_places(self._placings)
        if self._players is not None and self._is_whole:
            from rollwrite.scoring.players import roll_call

            for line in roll_call(names, self._players):
                (console.tell if self._beside_data else console.say)(line)
        self._write_files()
        return self._status

    def _write_files(self) -> None:
        if self._folder and self._folder.written:
            logs = Message("command-check.logs", n=self._folder.written, folder=self._save)
            console.wrote(logs, self._beside_data)
        elif self._folder:
            console.note(Message("command-check.nothing_to_save"))
        if not self._is_whole:
            for file in filter(None, (self._table, self._draw)):
                console.tell(Message("files.not_written", file=file))
            return
        if self._table and self._table_format and any(row.game for row in self._placings):
            from rollwrite.scoring.tables import places_table, table_document

            language = console.language()
            table = places_table(self._placings, language)
            document = table_document(table, self._table_format, language, self._printing)
            console.deliver(document, self._table, self._beside_data)
        elif self._table:
            console.tell(Message("command-check.nothing_to_list", file=self._table))
        if self._draw and self._drawing and (drawn := self._drawing.document()):
            console.deliver(drawn, self._draw, self._beside_data)
        elif self._drawing:
            console.tell(Message("command-check.nothing_to_draw", file=self._draw))
