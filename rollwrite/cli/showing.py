"""Reports on the terminal."""

from collections.abc import Sequence

from rollwrite.cli.console import language, say, tell
from rollwrite.core.tables import table_lines
from rollwrite.engine.places import Placing, headings, places
from rollwrite.engine.report import MOST_PROBLEMS, Report
from rollwrite.language import Message


def show_report(report: Report, with_place: bool = True) -> None:
    for problem in report.problems:
        message, text, marks = problem.lines(report.file, language(), _picture(report))
        say(message)
        if problem.text:
            say(text)
            say(marks, "red")
    if report.more_problems:
        say(Message("report.more_problems", n=report.more_problems, most=MOST_PROBLEMS))
    if "picture" in report.rules_broken:
        return
    if report.problems:
        say()
    place = f" ({report.place})" if with_place else ""
    say(language().show(report.heading()) + place, "cyan")
    for line in (*report.summary(language()), *report.notes):
        say(f"  {language().show(line)}")
    for doubt in report.doubts:
        say(f"  {language()('report.doubt', doubt=doubt)}", "yellow")
    say(report.verdict_line(), "red" if report.problems else "yellow" if report.doubts else "green")


def tell_faults(report: Report) -> None:
    """Where standard output holds only the table."""
    for problem in report.problems:
        tell(problem.lines(report.file, language(), _picture(report))[0])
    for doubt in report.doubts:
        tell(f"{report.place}: {language()('report.doubt', doubt=doubt)}", "yellow")


def show_places(placings: Sequence[Placing]) -> None:
    if len(placings) > 1:
        say()
        rows = [headings(language()), *places(placings, language())]
        for line in table_lines(rows, right=[0, 2]):
            say(line)


def _picture(report: Report) -> str:
    """A picture has no lines to point at."""
    return report.place if report.read else ""
