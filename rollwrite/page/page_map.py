"""What a game draws. Its `Pages` may also meet the further protocols here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar, runtime_checkable

from rollwrite.core.model import Spec
from rollwrite.engine.report import Report
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Page

S = TypeVar("S", bound=Spec, contravariant=True)

# Nested dicts and lists, as JSON has them. A `Box` is a box, and any other tuple is a point.
PageMap = Mapping[str, Any]


class Pages(Protocol[S]):
    def pages(self, spec: S, setup: PageSetup, report: Report | None = None) -> Iterable[Page]:
        """The blank sheet or board, or with a report the game as it was played."""

    def log_page(self, spec: S, setup: PageSetup) -> Page: ...


@runtime_checkable
class HasMap(Protocol[S]):
    def page_map(self, spec: S, setup: PageSetup) -> PageMap:
        """Where things are on the first of `pages`, in millimetres from its top left."""


@runtime_checkable
class Teaches(Protocol[S]):
    def how_to_play(self, spec: S, setup: PageSetup) -> Iterable[Page]:
        """This spec's rules for a child, in pictures from games that the referee accepts."""


@runtime_checkable
class HasNameLine(Protocol[S]):
    def named_pages(self, spec: S, names: Sequence[str], setup: PageSetup) -> Iterable[Page]:
        """A sheet for each person."""


@runtime_checkable
class MakesBooklets(Protocol[S]):
    def design_of(self, sheet: S) -> object:
        """The same for any two sheets that can go into one booklet."""

    def booklet(
        self,
        sheets: Sequence[S],
        answers: Sequence[Sequence[Any]],
        names: Sequence[str],
        command: str,
        setup: PageSetup,
    ) -> Iterable[Page]:
        """Answers and names, where given, are one for each sheet. The key prints `command`."""

    def booklet_maps(self, sheets: Sequence[S], setup: PageSetup) -> Iterable[PageMap]:
        """Of each page before the answers."""


def moved(places: PageMap, x: float, y: float, scale: float = 1) -> PageMap:
    """The map of shapes that were put into a `Group` with this place and scale."""

    def move(value: object) -> object:
        if isinstance(value, tuple):
            point = x + value[0] * scale, y + value[1] * scale
            is_box = isinstance(value, Box)
            return Box(*point, value[2] * scale, value[3] * scale) if is_box else point
        if isinstance(value, Mapping):
            return moved(value, x, y, scale)
        return [*map(move, value)] if isinstance(value, list) else value

    return {key: move(value) for key, value in places.items()}
