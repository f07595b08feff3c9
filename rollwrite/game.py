"""What both games give the rest of rollwrite. Their parts are methods, so that each loads late.

What only one game has, such as photos or puzzles, is imported from that game by name.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeVar

from rollwrite.core.model import Spec
from rollwrite.language import Language, Message, Text
from rollwrite.spec.source import Source

if TYPE_CHECKING:
    from rollwrite import result
    from rollwrite.log.vocabulary import Grammar
    from rollwrite.page.page_map import PageMap
    from rollwrite.page.setup import PageSetup
    from rollwrite.page.shapes import Page
    from rollwrite.referee import Marking, Referee
    from rollwrite.simulation import Simulation
    from rollwrite.spec.settings import Change, Setting

S = TypeVar("S", bound=Spec)
S_in = TypeVar("S_in", bound=Spec, contravariant=True)


class Option(NamedTuple):
    """A printing choice, declared once for the command line and the browser."""

    name: str  # as in Python; the flag has hyphens
    # A switch, unlike a flag, can also turn off what the spec turned on.
    kind: Literal["flag", "switch", "length", "seed", "text", "file", "count", "choice"]
    help: Message
    choices: tuple[str | int, ...] = ()
    most: int | None = None  # of a count

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")


class Pages(Protocol[S_in]):
    """What a game draws."""

    def pages(self, spec: S_in, setup: "PageSetup") -> Iterable["Page"]:
        """Draw the blank sheet or board."""

    def page_map(self, spec: S_in, setup: "PageSetup") -> "PageMap":
        """Where things are on the first of `pages`, in millimetres from its top left."""

    def log_page(self, spec: S_in, setup: "PageSetup") -> "Page":
        """A ruled page to write the game on."""

    def how_to_play(self, spec: S_in, setup: "PageSetup") -> Iterable["Page"]:
        """This spec's rules for a child, in pictures."""


class Designer(Protocol[S_in]):
    """Changing a spec one tap at a time. `field` is the one in hand, if the game has fields."""

    def settings(self, spec: S_in, field: int) -> Iterable["Setting"]:
        """What can be changed, with its value now."""

    def change(self, spec: S_in, data: dict[str, Any], field: int, change: "Change") -> None:
        """Change the spec's data, and mend whatever else no longer fits."""

    def facts(self, spec: S_in) -> list[Text]:
        """What follows from the settings."""


class Game(Protocol[S]):
    """Raging Bulls or Wahoo."""

    name: str  # also that of its standard template, and of its table of words for the page
    formats: tuple[str, ...]
    options: tuple[Option, ...]  # those of `build` that are this game's own

    def read(self, source: Source) -> S:
        """Check a spec's merged files."""

    def rules_of(self, spec: S) -> dict[str, Any]:
        """All that can change a verdict, as JSON in one fixed form. Fingerprints are made of it."""

    def with_options(self, spec: S, given: Mapping[str, Any]) -> S:
        """Apply values of `options`."""

    def grammar(self) -> "Grammar[S]":
        """What the reader of logs needs to know of this game's lines."""

    def blank_log(self, spec: S, language: Language) -> list[str]:
        """The lines below `game:` in a log to fill in."""

    def referee(self, spec: S, source: "result.Source", marking: "Marking") -> "Referee":
        """A referee for one game."""

    def pages(self) -> Pages[S]: ...

    def designer(self) -> Designer[S]: ...

    def simulation(self, spec: S, bot: str, cores: int) -> "Simulation[Any]":
        """Bots that are ready to play this spec."""
