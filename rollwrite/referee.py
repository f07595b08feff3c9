"""What the referees of both games share: the loop over a log's lines, and the report they fill."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from rollwrite.core.model import Spec
from rollwrite.language import Message, Quoted, Text
from rollwrite.log.lines import Line, fold
from rollwrite.log.reader import LONGEST_GAME
from rollwrite.log.syntax import About, Span, Unreadable, common_slip, parse_round_or_doubt
from rollwrite.result import Doubt, Problem, Result, Source, Standing

MOST_PROBLEMS = 50


class Marking(NamedTuple):
    """How strictly a game is judged."""

    keep_going: bool = False  # play an illegal move as written, where the board can hold it
    lenient: bool = True  # a sheet with an illegal fence counts without it, and not as 0


class Report:
    """What a referee has found so far. Each game adds its score, and `result` ends it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.problems: list[Problem] = []
        self.more_problems = 0
        self.rules_broken: set[str] = set()
        self.notes: list[Text] = []
        self.finished = False
        self.player: str | None = None
        self.round: str | None = None
        self.doubts: list[Doubt] = []

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def problem_count(self) -> int:
        return len(self.problems) + self.more_problems

    @property
    def provisional(self) -> bool:
        """Whether the score is in doubt, as it is after any problem but a wrong claim."""
        return bool(self.rules_broken - {"claim"})

    @property
    def full(self) -> bool:
        """Whether further problems are only counted, so that they need no message."""
        return len(self.problems) >= MOST_PROBLEMS

    def add(self, line: Line, rule: str, message: Text, span: Span | None = None) -> None:
        """Record a broken rule, at this part of the line or else at all of it."""
        self.rules_broken.add(rule)
        if self.full:
            self.more_problems += 1
            return
        start, end = span or (0, len(line.text))
        column = max(line.indent + start, 0) + 1  # a key may stand in the row above its value
        self.problems.append(Problem(line.number, column, rule, message, line.raw, end - start))
        self.problems.sort(key=lambda problem: problem.line)

    def add_unreadable(self, line: Line, error: Unreadable) -> None:
        """Record a line that was not understood."""
        if self.full:  # the error's message is slow to find, and would not be shown
            self.add(line, "syntax", "")
            return
        error = common_slip(line) or error
        self.add(line, "syntax", error.message, error.span)

    def add_last(self, line: Line, message: Text) -> None:
        """Record why reading stopped, which must show even after many other problems."""
        if self.full:
            self.problems.pop()
            self.more_problems += 1
        self.add(line, "syntax", message)

    def add_round_or_doubt(self, about: About) -> None:
        """Record a `round:` or a `doubt:` line."""
        if about.key == "doubt":
            self.doubts.append(Doubt(None, "", about.value))
        elif self.round and fold(about.value) != fold(self.round):
            raise Unreadable(Message("log.second_round", round=Quoted(self.round)))
        else:
            self.round = about.value or None

    def note(self, text: Text) -> None:
        """Record something that was assumed or left unchecked."""
        if len(self.notes) < MOST_PROBLEMS * 3 and text not in self.notes:
            self.notes.append(text)

    def standing(self) -> Standing:
        """How the game stands, under strict marking."""
        if "syntax" in self.rules_broken:
            return Standing.UNREADABLE
        if self.problems:
            return Standing.ILLEGAL if self.provisional else Standing.WRONG_CLAIM
        return Standing.LEGAL if self.finished else Standing.UNFINISHED

    def result(self, spec: Spec | None) -> Result:
        """The findings as a result, without a score."""
        standing = self.standing()
        return Result(
            source=self.source,
            spec=spec,
            player=self.player,
            round=self.round,
            doubts=self.doubts,
            standing=standing,
            finished=self.finished,
            score=None,
            problems=self.problems,
            more_problems=self.more_problems,
            notes=self.notes,
            verdict=Message(f"report.{standing}"),
            heading=Message("report.unknown_game"),
        )


class Referee(ABC):
    """Joins one game's grammar to its rules, a line at a time."""

    report: Report

    @abstractmethod
    def take(self, line: Line) -> None:
        """Judge one line, or raise `Unreadable`."""

    @abstractmethod
    def finish(self) -> Result:
        """Judge what had to wait for the end of the log, and give the result."""

    def check(self, lines: Iterable[Line]) -> Result:
        """Judge the lines of one game."""
        for line in lines:
            if line.number >= self.report.source.line + LONGEST_GAME:
                self.report.add_last(line, Message("report.too_long", most=LONGEST_GAME))
                break
            try:
                if not line.turn and (about := parse_round_or_doubt(line)):
                    self.report.add_round_or_doubt(about)
                else:
                    self.take(line)
            except Unreadable as error:
                self.report.add_unreadable(line, error)
        return self.finish()
