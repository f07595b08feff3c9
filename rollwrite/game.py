"""What a game is to the rest of rollwrite. Its parts are methods, so that each can load late."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, runtime_checkable

from rollwrite.core.model import Spec
from rollwrite.engine.options import Option
from rollwrite.spec.source import Source

if TYPE_CHECKING:
    from rollwrite.core.fault import State
    from rollwrite.engine.notation import Notation
    from rollwrite.engine.simulation.running import Simulation
    from rollwrite.page.page_map import Pages
    from rollwrite.referee import Marking, Referee

S = TypeVar("S", bound=Spec)


class Game(Protocol[S]):
    @property
    def name(self) -> str:
        """Also that of its standard template, and of its table of words for the page."""

    @property
    def formats(self) -> tuple[str, ...]: ...

    @property
    def options(self) -> tuple[Option, ...]:
        """The choices for `build` that are this game's own."""

    def read(self, source: Source) -> S: ...

    def rules_of(self, spec: S) -> dict[str, Any]:
        """All that can change a verdict, as JSON in one fixed form. Fingerprints are made of it."""

    def start(self, spec: S) -> "State[Any]":
        """The position before the first move."""

    def with_options(self, spec: S, given: Mapping[str, Any]) -> S: ...

    def notation(self) -> "Notation[S]": ...

    def referee(self, spec: S, file: str, line: int, marking: "Marking") -> "Referee": ...

    def pages(self) -> "Pages[S]": ...

    def simulation(self, spec: S, bot: str, cores: int) -> "Simulation[Any]": ...


@runtime_checkable
class ShortensSpecs(Protocol):
    def shorten(self, spec: Any, data: dict[str, Any]) -> None:
        """Drop from the data that is written out what follows from the rest, or from `extends`."""


@runtime_checkable
class HasCodes(Protocol):
    def decode(self, text: str) -> tuple[str, dict[str, Any]] | None:
        """A code's clean form and the spec that it holds, or None if this is no code."""
