"""The table of ranks."""

import math

from rollwrite.bulls.rules.model import BullsSpec, Rank
from rollwrite.bulls.sheet.score import PEN
from rollwrite.core.colours import tint
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Shape, Style, rectangle
from rollwrite.page.text import CENTRE, SMALLEST

_ROW = 8.6


class RankTable:
    def __init__(self, spec: BullsSpec, setup: PageSetup) -> None:
        self._spec = spec
        self._setup = setup

    def height(self, width: float) -> float:
        return _ROW * self._rank_rows(width)

    def _widest_rank(self) -> float:
        """In millimetres for each point of size."""
        setup = self._setup
        names = (setup.words.name(rank.name) for rank in self._spec.given_ranks)
        return max(0.1, *(setup.setter.width(name, setup.type(1, "bold")) for name in names))

    def _rank_rows(self, width: float) -> int:
        widest = self._widest_rank() * SMALLEST
        return math.ceil(
            len(self._spec.given_ranks) / max(1, int(width // max(15.5, widest + 0.45)))
        )

    def draw(self, box: Box, reached: Rank | None) -> list[Shape]:
        setup, ranks = self._setup, self._spec.ranks
        rows = self._rank_rows(box.width)
        shapes: list[Shape] = []
        cells = box.cells(math.ceil(len(ranks) / rows), rows)
        size = max(SMALLEST, min(8, (cells[0].width - 2) / self._widest_rank()))
        style = setup.type(round(size, 2), "bold", setup.accent)
        for index, (rank, cell) in enumerate(zip(ranks, cells, strict=False)):
            fill = setup.pale_fill(setup.accent, 0.06 + 0.2 * index / len(ranks))
            edge = tint(setup.accent, 0.45) if setup.ink_saver else None
            shapes.append(rectangle(cell.inset(0.15, 0.3), Style(fill, edge), 1.4))
            points, name = cell.inset(0.2, 0.8).split_top(3.3)
            shapes += setup.setter.fit(
                self._rank_range(index, points.width), points, setup.type(7), CENTRE
            )
            shapes += setup.setter.fit(setup.words.name(rank.name), name, style, CENTRE)
            if rank == reached:
                shapes.append(rectangle(cell.inset(0.3), PEN, 2.5))
        return shapes

    def _rank_range(self, index: int, width: float) -> str:
        setup, ranks = self._setup, self._spec.ranks
        low = ranks[index].lowest
        if index == len(ranks) - 1:
            text = setup.words("rank_from", n=low if index else 0)
            winking = f"{text} {setup.words('rank_wink')}"
            return (
                winking if index and setup.setter.width(winking, setup.type(6)) <= width else text
            )
        above = ranks[index + 1].lowest
        if not index:
            return setup.words("rank_under", n=above)
        return setup.words("rank_between", low=low, high=above - 1) if above > low + 1 else str(low)
