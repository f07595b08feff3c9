"""The two ways things go wrong: a refusal that stops a job, and a problem in a game."""

from msgspec import Struct


class RollwriteError(Exception):
    """Something could not be read or done. Its text gives the place, the cause and a remedy."""

    def __init__(
        self,
        message: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message, file, line, column)
        self.message = message
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {self.message}" if place else self.message


class Problem(Struct, frozen=True):
    """One fault in a log. Lines and columns count from 1 in the user's own file."""

    line: int
    column: int
    rule: str
    message: str
    text: str = ""
    length: int = 1
