"""`rollwrite check --ask`: a conversation about finished sheets."""

import sys
from collections.abc import Iterator, Sequence

from rollwrite.cli import console
from rollwrite.cli.showing import show_report
from rollwrite.core.model import Spec
from rollwrite.engine.report import Report
from rollwrite.language import Language, Text
from rollwrite.language.spelling import printable
from rollwrite.referee import Marking
from rollwrite.scoring.ask import Pile

_LONGEST_ANSWER = 9_000


class _Terminal:
    @property
    def language(self) -> Language:
        return console.language()

    def ask(self, question: Text) -> str:
        sys.stdout.write(f"{printable(self.language.show(question))} ")
        sys.stdout.flush()
        try:
            answer = sys.stdin.readline(_LONGEST_ANSWER)
        except KeyboardInterrupt:
            console.say()
            raise
        if not answer:
            console.say()
            raise EOFError
        if not sys.stdin.isatty():
            console.say(answer.rstrip())
        return answer.strip()

    def say(self, text: Text) -> None:
        console.say(text)

    def refuse(self, text: Text) -> None:
        console.say(f"  {self.language.show(text)}", "red")


def ask_for_sheets(
    given: Spec | None,
    names: Sequence[str] = (),
    class_file: str | None = None,
    marking: Marking | None = None,
) -> Iterator[tuple[Report, Spec]]:
    for report, spec in Pile(_Terminal(), given, class_file, marking or Marking()).sheets(names):
        show_report(report, with_place=False)
        yield report, spec
