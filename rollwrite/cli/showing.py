"""Reports on the terminal."""

from collections.abc import Sequence

from rollwrite.cli.console import say
from rollwrite.core.phrases import counted, printable
from rollwrite.log.report import MOST_PROBLEMS, Placing, Report
from rollwrite.log.show import HEADINGS, places, problem_lines, table_lines, verdict_line


def show_report(report: Report, with_place: bool = True) -> None:
    for problem in report.problems:
        message, text, marks = problem_lines(report.file, problem)
        say(message)
        if problem.text:
            say(text)
            say(marks, "red")
    if report.more_problems:
        more = counted(report.more_problems, "more problem")
        say(f"… and {more}, past the limit of {MOST_PROBLEMS} shown for one game.")
    if report.problems:
        say()
    place = f" ({report.file}:{report.line})" if with_place else ""
    say(printable(report.heading() + place), "cyan")
    for line in (*report.summary(), *report.notes):
        say(f"  {printable(line)}")
    say(verdict_line(report), "green" if report.legal else "red")


def show_places(placings: Sequence[Placing]) -> None:
    if len(placings) > 1:
        say()
        for line in table_lines([HEADINGS, *places(placings)], right=[0, 2]):
            say(line)
