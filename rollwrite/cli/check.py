"""`rollwrite check`."""

import sys
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from typing import Any, cast

import click

from rollwrite.cli import console, options
from rollwrite.cli.showing import show_places, show_report
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import check_writable
from rollwrite.core.model import Spec
from rollwrite.jobs.check import Checker
from rollwrite.log.report import Placing, Report
from rollwrite.log.show import HEADINGS, csv_text, places, problem_lines

Checked = tuple[Report, Spec | None]


@click.command("check", short_help="Check that a game was legal, and score it.")
@click.argument("logs", metavar="LOG...", nargs=-1)
@click.option("--ask", is_flag=True, help="No file: answer questions about a finished sheet.")
@click.option("--spec", "reference", metavar="SPEC", help='Use this in place of the "game:" lines.')
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each game.")
@click.option("--csv", "as_csv", is_flag=True, help="The table of places alone, for a spreadsheet.")
@click.option("--keep-going", is_flag=True, help="Wahoo: play illegal moves as written, and go on.")
@click.option("--draw", metavar="FILE", help="Draw the game as played, to a .pdf, .svg or .png.")
@options.paper
@options.lang
@options.font
def command(
    logs: tuple[str, ...],
    ask: bool,
    reference: str | None,
    as_json: bool,
    as_csv: bool,
    keep_going: bool,
    draw: str | None,
    **printing: Any,
) -> int:
    """Check that every move of a game was legal, and score it.

    LOG is a text or CSV file with one game or many; - is standard input. The exit code is 0 if
    every game is legal, 1 if a rule was broken, and 2 if something could not be read.

    \b
    Examples:
      rollwrite check --ask
      rollwrite check game.log --draw played.pdf
    """
    if as_json and as_csv:
        raise click.UsageError("Choose one of --json and --csv.")
    if ask and (logs or as_json or as_csv):
        raise click.UsageError("--ask takes no LOG, --json or --csv. It offers to save a log.")
    if not (ask or logs):
        raise click.UsageError('Name a log to check, or run "rollwrite check --ask".')
    if draw:
        from rollwrite.page.output import format_of

        format_of(draw)
        check_writable(draw)
    spec = options.load(reference) if reference else None
    run = _Run(keep_games=bool(draw))
    if ask:
        from rollwrite.cli.ask import ask_for_sheets

        show_places([report.placing() for report in run.reports(ask_for_sheets(spec))])
    else:
        checked = run.read(Checker(console.tell, spec, keep_going), logs)
        (_as_json if as_json else _as_csv if as_csv else _as_text)(run.reports(checked))
    if draw and run.games:
        from rollwrite.jobs.build import Printing, draw_played

        console.announce(draw_played(run.games, draw, Printing(**printing)), as_json or as_csv)
    elif draw:
        console.tell(f"There is no game to draw, so {draw} was not written.")
    return run.status


class _Run:
    """The exit code so far, and the games to draw."""

    def __init__(self, keep_games: bool) -> None:
        self.status = 0
        self.games: list[tuple[Report, Spec]] = []
        self._keep_games = keep_games

    def read(self, checker: Checker, logs: Iterable[str]) -> Iterator[Checked]:
        for log in logs:
            try:
                if log == "-":
                    stream = cast(BufferedIOBase, sys.stdin.buffer)
                    for checked in checker.check_stream(stream, "-", ""):
                        yield checked
                        sys.stdout.flush()
                else:
                    yield from checker.check_file(log)
            except RollwriteError as error:
                console.complain(error)
                self.status = 2

    def reports(self, checked: Iterable[Checked]) -> Iterator[Report]:
        for report, spec in checked:
            self.status = max(self.status, report.exit_code)
            if self._keep_games and spec:
                from rollwrite.page.output import refuse_too_many

                self.games.append((report, spec))
                refuse_too_many(len(self.games))
            yield report


def _as_json(reports: Iterable[Report]) -> None:
    import json

    for report in reports:
        console.say(json.dumps(report.as_json(), check_circular=False))


def _as_csv(reports: Iterable[Report]) -> None:
    placings: list[Placing] = []
    for report in reports:
        placings.append(report.placing())
        for problem in report.problems:
            console.tell(problem_lines(report.file, problem)[0])
    console.save(csv_text([HEADINGS, *places(placings)]))


def _as_text(reports: Iterable[Report]) -> None:
    placings: list[Placing] = []
    for report in reports:
        if placings:
            console.say()
        show_report(report)
        placings.append(report.placing())
    show_places(placings)
