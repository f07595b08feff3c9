"""What checking one game found. Each game adds its own score to this."""

from typing import TYPE_CHECKING, Any

from rollwrite.engine.places import Placing
from rollwrite.engine.problem import Problem
from rollwrite.language import ENGLISH, Language, Message, Text
from rollwrite.log.lines import Line
from rollwrite.log.syntax import Span, Unreadable, common_slip

if TYPE_CHECKING:
    from rollwrite.engine.pictures import Read

MOST_PROBLEMS = 50


class Report:
    can_be_lenient = False  # whether this game heeds `Marking.lenient`

    def __init__(self, file: str, line: int, game: str | None) -> None:
        self.file = file
        self.line = line
        self.game = game
        self.problems: list[Problem] = []
        self.more_problems = 0
        self.rules_broken: set[str] = set()
        self.notes: list[Text] = []
        self.finished = False
        self.player: str | None = None
        self.read: Read | None = None  # if the game was read from a picture

    @property
    def place(self) -> str:
        """The file, with the line of a log or the page of a scan."""
        return self.read.place(self.file) if self.read else f"{self.file}:{self.line}"

    @property
    def doubts(self) -> list[Text]:
        return [doubt.message for doubt in self.read.doubts] if self.read else []

    @property
    def unreadable(self) -> bool:
        return "syntax" in self.rules_broken or "picture" in self.rules_broken

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def problem_count(self) -> int:
        return len(self.problems) + self.more_problems

    @property
    def provisional(self) -> bool:
        """A wrong claim does not shake the sum; anything else does."""
        return bool(self.rules_broken - {"claim"})

    @property
    def lenience_would_help(self) -> bool:
        return False

    @property
    def full(self) -> bool:
        """Further problems are only counted, so they need no message."""
        return len(self.problems) >= MOST_PROBLEMS

    @property
    def exit_code(self) -> int:
        return 2 if self.unreadable else 1 if self.problems else 0

    def add(self, line: Line, rule: str, message: Text, span: Span | None = None) -> None:
        self.rules_broken.add(rule)
        if self.full:
            self.more_problems += 1
            return
        start, end = span or (0, len(line.text))
        column = max(line.indent + start, 0) + 1  # a key may stand in the row above its value
        self.problems.append(Problem(line.number, column, rule, message, line.raw, end - start))
        self.problems.sort(key=lambda problem: problem.line)

    def add_unreadable(self, line: Line, error: Unreadable) -> None:
        if self.full:
            self.add(line, "syntax", "")
            return
        error = common_slip(line) or error
        self.add(line, "syntax", error.message, error.span)

    def add_last(self, line: Line, message: Text) -> None:
        """Why reading stopped, which must show even after many other problems."""
        if self.full:
            self.problems.pop()
            self.more_problems += 1
        self.add(line, "syntax", message)

    def note(self, text: Text) -> None:
        if len(self.notes) < MOST_PROBLEMS * 3 and text not in self.notes:
            self.notes.append(text)

    def verdict(self) -> Text:
        """A word or two, for the closing table."""
        if self.unreadable:
            return Message("report.unreadable")
        if self.problems:
            return Message("report.illegal" if self.provisional else "report.wrong_claim")
        return Message("report.legal" if self.finished else "report.unfinished")

    def verdict_line(self) -> Text:
        key = "report.verdict_with_problems" if self.problems else "report.verdict"
        return self._with_doubts(Message(key, verdict=self.verdict(), n=self.problem_count))

    def placing_with_doubts(self) -> Placing:
        placing = self.placing()
        return (
            placing._replace(verdict=self._with_doubts(placing.verdict)) if self.read else placing
        )

    def _with_doubts(self, verdict: Text) -> Text:
        count = len(self.doubts)
        return Message("report.with_doubts", verdict=verdict, n=count) if count else verdict

    def details(self) -> dict[str, Any]:
        """The game's own keys of the JSON."""
        return {}

    def heading(self) -> Text:
        """Which game this is, and whose."""
        return Message("report.unknown_game")

    def summary(self, language: Language) -> list[str]:
        """The sum or the standings, as lines for people."""
        return []

    def placing(self) -> Placing:
        return Placing("", self.place, 0, 0, "", self.verdict(), False)

    def players(self) -> list[Placing]:
        """A row for each who played, under their own name, or under none if it is not known."""
        return [self.placing()._replace(player=self.player or "")]

    def as_json(self, language: Language = ENGLISH) -> dict[str, Any]:
        result = {
            "file": self.file,
            "line": self.line,
            "game": self.game,
            "legal": self.legal,
            "finished": self.finished,
            **self.details(),
            "problems": [
                {
                    "line": p.line,
                    "column": p.column,
                    "rule": p.rule,
                    "message": language.show(p.message),
                }
                for p in self.problems
            ],
        }
        if self.more_problems:
            result["more_problems"] = self.more_problems
        if self.read:
            result["read"] = self.read.as_json(language)
        return result
