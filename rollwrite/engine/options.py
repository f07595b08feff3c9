"""A choice that a job takes, declared once for the command line, the API and the browser."""

from typing import Literal, NamedTuple

from rollwrite.language import Message


class Option(NamedTuple):
    name: str  # as in Python; the flag has hyphens
    # A switch, unlike a flag, can also turn off what the spec turned on.
    kind: Literal["flag", "switch", "length", "seed", "text", "file", "count", "choice"]
    help: Message
    choices: tuple[str | int, ...] = ()
    most: int | None = None  # of a count

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")
