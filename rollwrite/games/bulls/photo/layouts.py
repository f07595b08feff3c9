"""How a sheet may have been laid out: as its QR code says, or on any usual paper."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.games.bulls.notation.frame import Frame
from rollwrite.games.bulls.rules.model import BullsSpec
from rollwrite.games.bulls.sheet.geometry import PageGeometry, page_count, page_geometry
from rollwrite.games.bulls.sheet.plan import Plan, plan_sheet
from rollwrite.page.imposition import impose
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Page

_PAPERS = ("a4", "legal", "a5", "a3", "tabloid")


class Layout(NamedTuple):
    """One page of a sheet."""

    spec: BullsSpec
    frame: Frame
    page: int
    geometry: PageGeometry

    @classmethod
    def of(cls, spec: BullsSpec, frame: Frame, page: int) -> "Layout":
        return cls(spec, frame, page, page_geometry(spec, frame, page))

    @property
    def pages(self) -> int:
        return page_count(self.spec, self.frame)


class UsualLayouts:
    """For a sheet whose QR code does not say. They are worked out as they are needed, and kept."""

    def __init__(self, spec: BullsSpec) -> None:
        self._known: list[Layout] = []
        self._more = self._all(spec)

    def __iter__(self) -> Iterator[Layout]:
        index = 0
        while index < len(self._known) or self._grow():
            yield self._known[index]
            index += 1

    def _grow(self) -> bool:
        if layout := next(self._more, None):
            self._known.append(layout)
        return layout is not None

    def _all(self, spec: BullsSpec) -> Iterator[Layout]:
        own, seen = spec.layout, set()
        papers = dict.fromkeys([own.paper.replace("auto", "a4"), *_PAPERS])
        turns = dict.fromkeys([own.orientation, "portrait", "landscape"])
        langs = dict.fromkeys([own.lang.replace("auto", "en"), "en", "pl"])
        first = product([*turns][:1], [*papers][:1], (1, 2), langs)
        for turn, paper, per_page, lang in dict.fromkeys(
            [*first, *product(turns, papers, (1, 2, 4), langs)]
        ):
            printed = replace(spec, layout=replace(own, paper=paper, orientation=turn, lang=lang))
            for plan in _plans(printed, per_page):
                if (key := _roughly(plan)) not in seen:
                    seen.add(key)
                    yield from (Layout.of(spec, f, page) for page, f in enumerate(plan.frames))


def _roughly(plan: Plan) -> object:
    frame = plan.frame
    boxes = (*frame.fields, *(frame.score or ()))
    return frame.columns, frame.per_page, frame.beside, *(round(length) for length in boxes)


def _plans(spec: BullsSpec, per_page: int) -> Iterator[Plan]:
    """Alone, and in a booklet, whose page numbers can make the foot taller."""
    setups, is_code = [], spec.origin.reference[:1].isupper()

    def note(setup: PageSetup) -> list[Page]:
        setups.append(setup)
        return [setup.page([])]

    try:
        next(impose(note, PageSetup.for_spec(spec, "pdf"), 1, per_page))
        yield from (plan_sheet(spec, setups[0], numbered) for numbered in {False, is_code})
    except RollwriteError:
        return


def usual_layouts(spec: BullsSpec) -> UsualLayouts:
    return _usual(_Same(spec))


class _Same:
    """A spec as a key, which its tables of text keep it from being."""

    def __init__(self, spec: BullsSpec) -> None:
        self.spec = spec

    def __hash__(self) -> int:
        return hash(self.spec.fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.spec == other.spec


@lru_cache(maxsize=4)
def _usual(key: _Same) -> UsualLayouts:
    return UsualLayouts(key.spec)
