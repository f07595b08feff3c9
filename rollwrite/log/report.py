"""What checking one game found. Each game adds its own score to this."""

from typing import Any, NamedTuple

from rollwrite.core.errors import Problem
from rollwrite.log.lines import Line
from rollwrite.log.syntax import Span, Unreadable, common_slip

MOST_PROBLEMS = 50


class Placing(NamedTuple):
    """A game's row in the closing table."""

    game: str
    player: str
    score: int
    tiebreak: int
    rank: str
    verdict: str
    trusted: bool  # no illegal move stands behind the score


class Report:
    def __init__(self, file: str, line: int, game: str | None) -> None:
        self.file = file
        self.line = line
        self.game = game
        self.problems: list[Problem] = []
        self.more_problems = 0
        self.rules_broken: set[str] = set()
        self.notes: list[str] = []
        self.finished = False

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
    def full(self) -> bool:
        """Further problems are only counted, so they need no message."""
        return len(self.problems) >= MOST_PROBLEMS

    @property
    def exit_code(self) -> int:
        return 2 if "syntax" in self.rules_broken else 1 if self.problems else 0

    def add(self, line: Line, rule: str, message: str, span: Span | None = None) -> None:
        self.rules_broken.add(rule)
        if self.full:
            self.more_problems += 1
            return
        start, end = span or (0, len(line.text))
        column = line.indent + start + 1
        self.problems.append(Problem(line.number, column, rule, message, line.raw, end - start))
        self.problems.sort(key=lambda problem: problem.line)

    def add_unreadable(self, line: Line, error: Unreadable) -> None:
        error = (not self.full and common_slip(line)) or error
        self.add(line, "syntax", error.message, error.span)

    def add_last(self, line: Line, message: str) -> None:
        """Why reading stopped, which must show even after many other problems."""
        if self.full:
            self.problems.pop()
            self.more_problems += 1
        self.add(line, "syntax", message)

    def note(self, text: str) -> None:
        if len(self.notes) < MOST_PROBLEMS * 3 and text not in self.notes:
            self.notes.append(text)

    def verdict(self) -> str:
        """A word or two, for the closing table."""
        if "syntax" in self.rules_broken:
            return "unreadable"
        if self.problems:
            return "illegal" if self.provisional else "wrong claim"
        return "legal" if self.finished else "legal, unfinished"

    def details(self) -> dict[str, Any]:
        """The game's own keys of the JSON."""
        return {}

    def heading(self) -> str:
        """Which game this is, and whose."""
        return "Unknown game"

    def summary(self) -> list[str]:
        """The sum or the standings, as lines for people."""
        return []

    def placing(self) -> Placing:
        return Placing("", f"{self.file}:{self.line}", 0, 0, "", self.verdict(), False)

    def as_json(self) -> dict[str, Any]:
        result = {
            "file": self.file,
            "line": self.line,
            "game": self.game,
            "legal": self.legal,
            "finished": self.finished,
            **self.details(),
            "problems": [
                {"line": p.line, "column": p.column, "rule": p.rule, "message": p.message}
                for p in self.problems
            ],
        }
        if self.more_problems:
            result["more_problems"] = self.more_problems
        return result
