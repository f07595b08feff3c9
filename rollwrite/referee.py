"""The loop that every game's referee runs in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from rollwrite.engine.report import Report
from rollwrite.language import Message
from rollwrite.log.lines import Line
from rollwrite.log.reader import LONGEST_GAME
from rollwrite.log.syntax import Unreadable


class Marking(NamedTuple):
    """How strictly a game is judged."""

    keep_going: bool = False  # play an illegal move as written, where the board can hold it
    lenient: bool = False  # rank a sheet by its score without its illegal moves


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
        for line in lines:
            if line.number >= self.report.line + LONGEST_GAME:
                self.report.add_last(line, Message("report.too_long", most=LONGEST_GAME))
                break
            try:
                self.take(line)
            except Unreadable as error:
                self.report.add_unreadable(line, error)
        self.finish()
        return self.report
