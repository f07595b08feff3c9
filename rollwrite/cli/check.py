"""`rollwrite check`: it sends each result to the terminal, a table, a drawing and a saved log."""

import json
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

from rollwrite.cli import console, options
from rollwrite.cli.command import Command, Misuse
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import identity
from rollwrite.core.tables import cell_text, csv_text
from rollwrite.language import ENGLISH, Message
from rollwrite.page.output import MOST_FILES, refuse_too_many, writable_format
from rollwrite.referee import MOST_PROBLEMS, Marking
from rollwrite.result import Refusal, Result, Source, refused
from rollwrite.scoring import views
from rollwrite.scoring.check import Finding, InputFile, check_files, count_at_least, list_files
from rollwrite.scoring.players import roll_call
from rollwrite.scoring.round import Round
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
@click.option("--lenient", is_flag=True)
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
    lenient: bool,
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
    marking = Marking(keep_going, lenient)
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
    settings = Settings(spec, marking, encoding, console.language(), cores, bool(flags["draw"]))
    files, findings = list_files(paths, names_file)
    outputs = _Outputs(flags, names, files)
    outputs.refuse_too_many_pages(settings)
    with console.progress_bar() as progress:
        outputs.take_all(findings)
        outputs.take_all(check_files(files, settings, progress))
    if lenient and not outputs.heeds_lenient:
        console.note(Message("command-check.nothing_lenient"))
    return outputs.finish()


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
        self._status = 0
        self._is_whole = True
        self.heeds_lenient = False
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
        """A file that is there gets a row. A name that leads to none may stand for a class."""
        console.complain(error)
        self._status, self.heeds_lenient = 2, True
        file = next((file for file in self._files if file.path == error.file), None)
        if file and (file.in_folder or os.path.exists(file.path)):
            self._results.append(refused(Source(file.path, line=0), Refusal(error.reason)))
        else:
            self._is_whole = False

    def _take(self, result: Result) -> None:
        self._status = max(self._status, result.exit_code)
        self.heeds_lenient |= result.can_be_forgiven is not None or not result.spec
        review = None
        if self._with_review:
            from rollwrite.bulls.review import game_review

            review = game_review.review(result)
        self._show(result, review)
        if self._table or self._names or not self._as_json:
            self._results.append(result.brief())
        try:
            if self._drawing:
                self._drawing.add(result, review)
        except RollwriteError as error:  # which must not cost the table
            console.complain(RollwriteError(error.reason, self._draw))
            self._drawing, self._status = None, 2
        if self._folder and (note := self._folder.save(result)):
            console.note(note)

    def _show(self, result: Result, review: "Review | None") -> None:
        language = console.language()
        if self._as_json:
            data = views.as_json(result, language)
            console.say(json.dumps(data | {"review": review.as_json(language)} if review else data))
            return
        if self._as_csv:
            _tell_faults(result)
        else:
            if not self._asked and any(one.source.line for one in self._results):
                console.say()
            _show_result(result, with_source=not self._asked)
        for line in review.lines(language) if review else ():
            (console.tell if self._as_csv else console.say)(line)

    def finish(self) -> int:
        """Show the table, write the files, and give the exit code."""
        played = Round("", self._results)
        if self._as_csv:
            rows = ([*map(cell_text, row)] for row in round_table(played, ENGLISH).rows)
            console.save(csv_text([COLUMNS, *rows]))
        elif len(played.results) > 1 and not self._as_json:
            console.say()
            for line in round_table(played, console.language()).lines():
                console.say(line)
        if self._names and self._is_whole:
            for remark in roll_call(self._names, (result.player for result in played.results)):
                (console.tell if self._beside_data else console.say)(remark)
        self._write_files(played)
        return self._status

    def _write_files(self, played: Round) -> None:
        language = console.language()
        if self._folder and self._folder.written:
            logs = Message("command-check.logs", n=self._folder.written, folder=self._save)
            console.wrote(logs, self._beside_data)
        elif self._folder:
            console.note(Message("command-check.nothing_to_save"))
        if not self._is_whole:
            for file in filter(None, (self._table, self._draw)):
                console.tell(Message("files.not_written", file=file))
            return
        if self._table and any(result.score for result in played.results):
            table = round_table(played, language)
            document = table_document(table, self._table_format, language, self._printing)
            console.deliver(document, self._table, self._beside_data)
        elif self._table:
            console.tell(Message("command-check.nothing_to_list", file=self._table))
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
    for line in (*result.summary.lines(language), *result.notes):
        say(f"  {language.show(line)}")
    for doubt in result.doubts:
        say(f"  {language('report.doubt', doubt=doubt.text)}", "yellow")
    colour = "red" if result.problems else "yellow" if result.doubts else "green"
    say(views.verdict_line(result), colour)


def _tell_faults(result: Result) -> None:
    """Where standard output holds only the table."""
    language = console.language()
    for problem in result.problems:
        console.tell(views.problem_line(problem, result.source, language))
    for doubt in result.doubts:
        console.tell(f"{result.source}: {language('report.doubt', doubt=doubt.text)}", "yellow")
