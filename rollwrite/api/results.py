"""What the API gives back. Its texts are plain strings."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from rollwrite.core import model
from rollwrite.engine.report import Report


class Problem(Struct, frozen=True):
    """One fault in a log. Lines and columns count from 1 in the user's own file."""

    line: int
    column: int
    rule: str
    message: str
    text: str = ""
    length: int = 1


class Printed(Struct, frozen=True):
    files: tuple[str, ...]
    pages: int
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Spec:
    """A game's rules and page, from `load_spec` or `generate`."""

    game: str
    title: str
    reference: str  # what a log's `game:` line says: a name, a code, or a file and its fingerprint
    warnings: tuple[str, ...]
    _spec: model.Spec = field(repr=False, hash=False)
    _command: str = field(default="", repr=False, compare=False)  # that generates it again


@dataclass(frozen=True)
class Result:
    """One checked game. `data` is the object that `rollwrite check --json` prints."""

    legal: bool
    finished: bool
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]  # what was passed over, assumed or left unchecked
    data: dict[str, Any]
    _checked: tuple[Report, model.Spec | None] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Par:
    """One field's par. It is None if there is none, or if none was found."""

    name: str
    par: int | None
    fences: tuple[str, ...]
    proven: bool
    reason: str | None
    best: dict[str, Any] | None = field(default=None, hash=False)  # where the rolls are printed


@dataclass(frozen=True)
class League:
    """`rows` are the objects that `rollwrite league --json` prints, best first."""

    rows: tuple[dict[str, Any], ...]
    notes: tuple[str, ...]  # what was left out, and names that may be one person's
