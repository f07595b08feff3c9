"""`rollwrite check`: it sends each result to the terminal, a table, a drawing and a saved log."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from rollwrite.cli import console, options
from rollwrite.cli.command import Command, Misuse
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import identity
from rollwrite.core.tables import Cell, SignedNumber, cell_text, csv_text
from rollwrite.language import ENGLISH, Message
from rollwrite.page.output import MOST_FILES, refuse_too_many, writable_format
from rollwrite.referee import MOST_PROBLEMS, Marking
from rollwrite.result import Result, Source, exit_code
from rollwrite.scoring import views
from rollwrite.scoring.check import (
    Finding,
    InputFile,
    check_files,
    count_at_least,
    list_files,
    unreadable_file,
)
from rollwrite.scoring.league import absences
from rollwrite.scoring.round import Round, is_scored, was_played
from rollwrite.scoring.settings import Settings
from rollwrite.scoring.tables import COLUMNS, TABLE_FORMATS, round_table, table_document

if TYPE_CHECKING:
    from rollwrite.bulls.review.game_review import Review


@click.command("check", cls=Command)
@click.argument("paths", metavar="FILE...", nargs=-1)
@click.option("--ask", is_flag=True)
@click.option("--spec", "reference", metavar="SPEC")
@click.option("--json", "as_json", is_flag=True)
@click.option("--csv", "as_csv", is_flag=True)
@click.option("-o", "--output", metavar="FILE")
@click.option("--names", "names_file", metavar="FILE")
@click.option("--name-column", metavar="COLUMN")
@options.marking
@click.option("--keep-going", is_flag=True)
@click.option("--review", is_flag=True)
@click.option("--draw", metavar="FILE")
@click.option("--save", metavar="DIR")
@click.option("--encoding", metavar="NAME")
@options.flags(options.PAGE_OPTIONS)
@options.cores
def command(
    paths: tuple[str, ...],
    reference: str | None,
    names_file: str | None,
    name_column: str | None,
    lenient: bool | None,
    keep_going: bool,
    encoding: str | None,
    cores: int,
    **flags: Any,
) -> int:
    if flags["as_json"] and flags["as_csv"]:
        raise Misuse(Message("command-check.json_or_csv"))
    if flags["ask"] and (paths or flags["as_json"] or flags["as_csv"] or flags["save"]):
        raise Misuse(Message("command-check.ask_alone"))
    if not (flags["ask"] or paths):
        raise Misuse(Message("command-check.nothing_named"))
    spec = options.load(reference) if reference else None
    marking = Marking(keep_going, lenient is not False)
    names = options.class_list(names_file, name_column, encoding if names_file else None)
    if flags["ask"]:
        from rollwrite.bulls.referee.ask import Dialog
        from rollwrite.scoring.ask import Pile

        is_log = (flags["output"] or "").lower().endswith((".log", ".txt"))
        outputs = _Outputs(flags | {"output": None} if is_log else flags, ())
        dialog = Dialog(console.language(), console.ask, console.say, console.refuse_answer)
        pile = Pile(dialog, spec, flags["output"] if is_log else None, marking)
        outputs.take_all(pile.sheets(names))
        return outputs.finish()
    keeps_images = flags["draw"] is not None and not flags["draw"].lower().endswith(".pdf")
    settings = Settings(spec, marking, encoding, console.language(), cores, keeps_images)
    files, findings = list_files(paths, names_file)
    outputs = _Outputs(flags, names, files)
    outputs.refuse_too_many_pages(settings)
    with console.progress_bar() as progress:
        outputs.take_all(findings)
        outputs.take_all(check_files(files, settings, progress))
    status = outputs.finish()
    if lenient is not None and not outputs.heeds_marking:
        console.note(Message("command-check.nothing_lenient"))
    return status


class _Outputs:
    """Where the results go. Made before the work, so that a bad output is refused first."""

    def __init__(
        self, flags: dict[str, Any], names: Sequence[str], files: Sequence[InputFile] = ()
    ) -> None:
        self._as_json, self._as_csv = flags["as_json"], flags["as_csv"]
        self._beside_data = self._as_json or self._as_csv
        self._asked, self._with_review = flags["ask"], flags["review"]
        self._table, self._draw, self._save = flags["output"], flags["draw"], flags["save"]
        self._names, self._files = names, files
        self._results: list[Result] = []
        self._reviews: dict[Source, Review] = {}
        self._has_failed = False
        self._is_whole = True
        self.heeds_marking = False
        console.will_write(self._table, self._draw, self._save)
        self._table_format = (
            "" if self._table is None else writable_format(self._table, TABLE_FORMATS)
        )
        has_pages = self._draw is not None or self._table_format == "pdf"
        self._printing = options.take_page_options(flags, has_pages)
        self._draw_format = "" if self._draw is None else writable_format(self._draw)
        self._drawing = self._folder = None
        if self._draw_format:
            from rollwrite.scoring.drawing import Drawing

            if self._table and identity(self._table) == identity(self._draw):
                raise RollwriteError(Message("command-check.one_name_for_two"), self._draw)
            self._drawing = Drawing(self._draw_format, self._printing, console.language())
        if self._save is not None:
            from rollwrite.scoring.saved_readings import ReadingFolder

            self._folder = ReadingFolder(self._save, console.language())

    def refuse_too_many_pages(self, settings: Settings) -> None:
        """Where each page is a file, the limit is low enough to count the games first."""
        if self._draw_format not in ("", "pdf"):
            games = count_at_least(self._files, settings, MOST_FILES + 1)
            refuse_too_many(games, self._draw_format)

    def take_all(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            if isinstance(finding, Result):
                self._take(finding)
            elif isinstance(finding, RollwriteError):
                self._take_unreadable(finding)
            else:
                console.tell(finding)

    def _take_unreadable(self, error: RollwriteError) -> None:
        console.complain(error)
        self.heeds_marking = True
        if result := unreadable_file(error, self._files):
            self._results.append(result)
        else:
            self._is_whole = False

    def _take(self, result: Result) -> None:
        """Keep a result until its round is known, since a later one may be the same sheet."""
        self.heeds_marking |= result.can_be_forgiven is not None or not result.spec
        if self._with_review and was_played(result):
            from rollwrite.bulls.review import game_review

            self._reviews[result.source] = game_review.review(result)
        if self._asked:
            self._show(result)
        if self._drawing and result.images:
            with self._drawing_may_fail():
                self._drawing.add_photos(result)
        self._results.append(replace(result, images=()) if self._drawing else result.brief())

    @contextmanager
    def _drawing_may_fail(self) -> Iterator[None]:
        """That must not cost the table."""
        try:
            yield
        except RollwriteError as error:
            console.complain(RollwriteError(error.reason, self._draw))
            self._drawing, self._has_failed = None, True

    def _show(self, result: Result) -> None:
        language, review = console.language(), self._reviews.get(result.source)
        if self._as_json:
            data = views.as_json(result, language)
            console.say(json.dumps(data | {"review": review.as_json(language)} if review else data))
            return
        if self._as_csv:
            _tell_faults(result)
        else:
            _show_result(result, with_source=not self._asked)
        for line in review.lines(language) if review else ():
            (console.tell if self._as_csv else console.say)(line)

    def finish(self) -> int:
        """Show the results and their table, write the files, and give the exit code."""
        played = Round.of("", self._results)
        shown = [] if self._asked else played.results if self._as_json else played.counted
        # A whole file that could not be read has had its message.
        for index, result in enumerate(one for one in shown if one.source.line):
            if index and not self._beside_data:
                console.say()
            self._show(result)
        for note in played.notes():
            console.note(note)
        self._show_table(played)
        self._write_files(played)
        if played.passed_over and not played.results:
            raise RollwriteError(Message("round.nothing_played"))
        return 2 if self._has_failed or not self._is_whole else exit_code(played.results)

    def _show_table(self, played: Round) -> None:
        say = console.tell if self._beside_data else console.say
        if self._as_csv:
            rows = ([*map(_plain, row)] for row in round_table(played, ENGLISH).rows)
            console.save(csv_text([COLUMNS, *rows]))
        elif len(played.counted) > 1 and not self._as_json:
            for line in ("", *round_table(played, console.language()).lines()):
                console.say(line)
        if any(result.needs_a_look and result.source.is_picture for result in played.results):
            say(Message("round.how_to_settle_saved" if self._folder else "round.how_to_settle"))
        elif any(result.doubts and result.needs_a_look for result in played.results):
            say(Message("round.how_to_settle_saved"))
        if self._names and self._is_whole:
            for remark in absences(played, self._names):
                say(remark)

    def _write_files(self, played: Round) -> None:
        language = console.language()
        for result in played.results if self._folder else ():
            if self._folder and (note := self._folder.save(result)):
                console.note(note)
        if self._folder and self._folder.written:
            logs = Message("command-check.logs", n=self._folder.written, folder=self._save)
            console.wrote(logs, self._beside_data)
        elif self._folder:
            console.note(Message("command-check.nothing_to_save"))
        if not self._is_whole:
            for file in filter(None, (self._table, self._draw)):
                console.tell(Message("files.not_written", file=file))
            return
        if self._table and any(map(is_scored, played.results)):
            table = round_table(played, language, for_wall=self._table_format == "pdf")
            document = table_document(table, self._table_format, language, self._printing)
            console.deliver(document, self._table, self._beside_data)
        elif self._table:
            console.tell(Message("command-check.nothing_to_list", file=self._table))
        if self._drawing:
            with self._drawing_may_fail():
                self._drawing.add_round(played, self._reviews)
        if self._drawing and (drawn := self._drawing.document()):
            console.deliver(drawn, self._draw, self._beside_data)
        elif self._drawing:
            console.tell(Message("command-check.nothing_to_draw", file=self._draw))


def _show_result(result: Result, with_source: bool) -> None:
    say, language = console.say, console.language()
    for problem in result.problems:
        say(views.problem_line(problem, result.source, language))
        if problem.text:
            typed, marks = views.underlined(problem)
            say(typed)
            say(marks, "red")
    if result.more_problems:
        say(Message("report.more_problems", n=result.more_problems, most=MOST_PROBLEMS))
    if result.refusal:
        return
    if result.problems:
        say()
    say(language.show(result.heading) + (f" ({result.source})" if with_source else ""), "cyan")
    for line in (*result.for_people().summary.lines(language), *result.notes):
        say(f"  {language.show(line)}")
    for reason in result.reasons_to_look:
        say(f"  {language('report.doubt', doubt=reason)}", "yellow")
    colour = "yellow" if result.needs_a_look else "red" if result.problems else "green"
    say(views.verdict_line(result), colour)


def _tell_faults(result: Result) -> None:
    """Where standard output holds only the table."""
    language = console.language()
    for problem in result.problems:
        console.tell(views.problem_line(problem, result.source, language))
    for reason in result.reasons_to_look:
        console.tell(f"{result.source}: {language('report.doubt', doubt=reason)}", "yellow")


def _plain(cell: Cell) -> str:
    """For a script, a score stays a number. Its rank and its verdict say what its sign would."""
    return cell_text(cell.number if isinstance(cell, SignedNumber) else cell)
