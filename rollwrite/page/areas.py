"""A spec's `areas`: a grid of named rectangles, read as CSS reads `grid-template-areas`."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.lengths import parse_length
from rollwrite.core.model import Spec
from rollwrite.language import Listed, Message, Quoted, suggestion
from rollwrite.page.blocks import Need, OwnBlock
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box
from rollwrite.page.text import DoesNotFit

GAP = 3.0
_AREAS = ("layout", "areas")
_MOST_COLUMNS = 24
_SLACK = 1e-6


class _Track(NamedTuple):
    """A column's width or a row's height. With neither a length nor a share, it is "auto"."""

    length: float = 0
    share: float = 0


class _Area(NamedTuple):
    rows: range
    columns: range


def named(spec: Spec) -> set[str]:
    """Return the names that the spec's `areas` hold."""
    return {name for row in spec.layout.areas for name in row.split() if name.strip(".")}


def arrange(
    spec: Spec,
    setup: PageSetup,
    box: Box,
    needs: Mapping[str, Need],
    required: Iterable[str],
    gap: float = GAP,
) -> dict[str, Box]:
    """Give each name in `areas` its part of the box, or raise an error that says what would fit.

    `needs` has all of the game's names. The spec's own blocks are added to them.
    """
    areas = read_areas(spec, [*needs], required)
    own = (name for name in spec.layout.blocks if name in areas)
    needs = {**needs, **{name: OwnBlock(spec, setup, name).need() for name in own}}
    grid = _Grid(spec, setup.zoom, areas, gap)
    across = grid.across(box, needs)
    down = grid.down(box, needs, {name: width for name, (_, width) in across.items()})
    return {
        name: Box(across[name][0], down[name][0], across[name][1], down[name][1]) for name in areas
    }


def read_areas(spec: Spec, built_in: Sequence[str], required: Iterable[str]) -> dict[str, _Area]:
    """Return each name's rows and columns, or raise an error at the row that is wrong."""
    for name in spec.layout.blocks:
        if name in built_in:
            raise spec.error(("layout", "blocks", name), Message("layout.name_taken"))
    known = [*built_in, *spec.layout.blocks]
    rows = [row.split() for row in spec.layout.areas]
    cells: dict[str, list[tuple[int, int]]] = {}
    for y, row in enumerate(rows):
        if not 0 < len(row) <= _MOST_COLUMNS:
            raise spec.error((*_AREAS, y), Message("layout.row_length", most=_MOST_COLUMNS))
        if len(row) != len(rows[0]):
            raise spec.error((*_AREAS, y), Message("layout.ragged", has=len(row), n=len(rows[0])))
        for x, name in enumerate(row):
            if name in known:
                cells.setdefault(name, []).append((y, x))
            elif name.strip("."):
                hint = suggestion(name, known)
                message = Message("spec.not_known", value=Quoted(name), hint=hint)
                raise spec.error((*_AREAS, y), message)
    areas = {}
    for name, places in cells.items():
        ys, xs = zip(*places, strict=True)
        area = areas[name] = _Area(range(min(ys), max(ys) + 1), range(min(xs), max(xs) + 1))
        if len(places) != len(area.rows) * len(area.columns):
            raise spec.error((*_AREAS, max(ys)), Message("layout.no_rectangle", name=Quoted(name)))
    if absent := [Quoted(name) for name in required if name not in areas]:
        raise spec.error(_AREAS, Message("layout.not_placed", names=Listed(absent)))
    return areas


class _Grid:
    """Sizes the columns and then the rows. A result gives each name its start and its length."""

    def __init__(self, spec: Spec, zoom: float, areas: Mapping[str, _Area], gap: float) -> None:
        self._spec = spec
        self._zoom = zoom
        self._areas = areas
        self._gap = gap

    def across(self, box: Box, needs: Mapping[str, Need]) -> dict[str, tuple[float, float]]:
        usual = [_Track(share=1)] * len(self._spec.layout.areas[0].split())
        tracks = self._tracks("widths", usual)
        spans = {name: area.columns for name, area in self._areas.items()}
        least = {name: needs[name].width for name in spans}
        wished = {name: max(least[name], needs[name].wish_width) for name in spans}
        return self._fit("widths", tracks, spans, least, wished, box.x, box.width)

    def down(
        self, box: Box, needs: Mapping[str, Need], widths: Mapping[str, float]
    ) -> dict[str, tuple[float, float]]:
        spans = {name: area.rows for name, area in self._areas.items()}
        growing = {row for name, rows in spans.items() if needs[name].grows for row in rows}
        usual = [_Track(share=row in growing) for row in range(len(self._spec.layout.areas))]
        least, wished = {}, {}
        for name, width in widths.items():
            need = needs[name]
            try:
                least[name] = need.height(width)
                wished[name] = max(least[name], need.wish(width) if need.wish else 0)
            except DoesNotFit as error:
                message = Message("layout.no_room", name=Quoted(name), cause=error.reason)
                raise self._error_at(name, message) from None
        tracks = self._tracks("heights", usual)
        return self._fit("heights", tracks, spans, least, wished, box.y, box.height)

    def _tracks(self, key: Literal["widths", "heights"], usual: list[_Track]) -> list[_Track]:
        texts: Sequence[str] = getattr(self._spec.layout, key)
        if texts and len(texts) != len(usual):
            message = Message(f"layout.count_of_{key}", has=len(texts), n=len(usual))
            raise self._spec.error(("layout", key), message)
        tracks = []
        for index, text in enumerate(texts):
            try:
                tracks.append(_parse_track(text, self._zoom))
            except RollwriteError:
                message = Message("layout.not_a_size", text=Quoted(text))
                raise self._spec.error(("layout", key, index), message) from None
        return tracks or usual

    def _fit(
        self,
        key: Literal["widths", "heights"],
        tracks: Sequence[_Track],
        spans: Mapping[str, range],
        least: Mapping[str, float],
        wished: Mapping[str, float],
        start: float,
        room: float,
    ) -> dict[str, tuple[float, float]]:
        gap, gaps = self._gap, self._gap * (len(tracks) - 1)
        # What shares a track with a field takes what it gets, and does not press its wishes.
        wished = {
            n: (least if any(tracks[i].share for i in spans[n]) else wished)[n] for n in spans
        }
        sizes = _floors(tracks, spans, wished, gap)
        if sum(sizes) + gaps > room:
            sizes = _floors(tracks, spans, least, gap)
        if (total := sum(sizes) + gaps) > room + _SLACK:
            parts = (f"{name} {self._up(least[name])} mm" for name in spans if least[name])
            message = Message(
                f"layout.page_{key}",
                needs=self._up(total),
                has=self._down(room),
                parts=Listed(parts),
            )
            given = getattr(self._spec.layout, key)
            raise self._spec.error(("layout", key) if given else _AREAS, message)
        sizes = _shared_out(tracks, sizes, room - gaps)
        placed = {}
        for name, span in spans.items():
            length = sum(sizes[span.start : span.stop]) + gap * (len(span) - 1)
            if length < least[name] - _SLACK:
                needs, has = self._up(least[name]), self._down(length)
                message = Message(f"layout.block_{key}", name=Quoted(name), needs=needs, has=has)
                raise self._error_at(name, message)
            placed[name] = start + sum(sizes[: span.start]) + gap * span.start, length
        return placed

    def _error_at(self, name: str, message: Message) -> RollwriteError:
        return self._spec.error((*_AREAS, self._areas[name].rows.start), message)

    def _up(self, length: float) -> int:
        return math.ceil(length * self._zoom - _SLACK)

    def _down(self, length: float) -> int:
        return math.floor(length * self._zoom + _SLACK)


def _parse_track(text: str, zoom: float) -> _Track:
    clean = text.strip().lower()
    if clean == "auto":
        return _Track()
    share = re.fullmatch(r"([0-9]{0,4}[.,]?[0-9]{1,4}) ?fr", clean)
    track = _Track(0, float(share[1].replace(",", "."))) if share else _Track(parse_length(clean))
    if not any(track):
        raise RollwriteError(text)
    return track._replace(length=track.length / zoom)


def _floors(
    tracks: Sequence[_Track], spans: Mapping[str, range], needs: Mapping[str, float], gap: float
) -> list[float]:
    """Return the least size of each track at which every block has what it needs."""
    sizes = [track.length for track in tracks]
    for name, span in sorted(spans.items(), key=lambda item: len(item[1])):
        lack = needs[name] - sum(sizes[span.start : span.stop]) - gap * (len(span) - 1)
        if lack > _SLACK:
            part = slice(span.start, span.stop)
            sizes[part] = _shared_out(tracks[part], sizes[part], sum(sizes[part]) + lack)
    return sizes


def _shared_out(tracks: Sequence[_Track], floors: Sequence[float], room: float) -> list[float]:
    """Divide the spare room by shares. As in CSS, no track falls below what its blocks need."""
    sharing = {index: track.share for index, track in enumerate(tracks) if track.share}
    if not sharing:
        autos = [not track.length for track in tracks]
        extra = (room - sum(floors)) / max(1, sum(autos))
        return [size + extra * is_auto for size, is_auto in zip(floors, autos, strict=True)]
    while sharing:
        kept = sum(size for index, size in enumerate(floors) if index not in sharing)
        unit = (room - kept) / sum(sharing.values())
        enough = {index: share for index, share in sharing.items() if share * unit >= floors[index]}
        if enough == sharing:
            break
        sharing = enough
    return [sharing[i] * unit if i in sharing else size for i, size in enumerate(floors)]
