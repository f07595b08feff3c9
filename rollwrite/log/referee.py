"""The loop that every game's referee runs in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from rollwrite.log.lines import Line
from rollwrite.log.reader import LONGEST_GAME, TooLong
from rollwrite.log.report import Report
from rollwrite.log.syntax import Unreadable


class Referee(ABC):
    """Joins one game's grammar to its rules, a line at a time."""

    report: Report

    @abstractmethod
    def take(self, line: Line) -> None:
        """Judge one line, or raise `Unreadable`."""

    @abstractmethod
    def finish(self) -> None:
        """Judge what had to wait for the end of the log."""

    def check(self, lines: Iterable[Line]) -> Report:
        take = self.take
        try:
            for line in lines:
                try:
                    take(line)
                except Unreadable as error:
                    self.report.add_unreadable(line, error)
        except TooLong as error:
            self.report.add_last(
                error.line,
                f"This game is past the limit of {LONGEST_GAME:,} lines, and the rest of it was "
                'not read. Start each game with its own "game:" line.',
            )
        self.finish()
        return self.report
