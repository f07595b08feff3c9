"""Close-ups of a field's spots and lines, with what else is thought to be there drawn in.

The training uses these functions too, so a change here needs new weights.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rollwrite.bulls.photo import inputs
from rollwrite.bulls.photo.inputs import CELLS, FENCE, MARGIN, PIXELS
from rollwrite.bulls.photo.tracing import Traces, sample_across
from rollwrite.bulls.photo.vision.filters import Array, blur, sample_bilinear, splat, stacked
from rollwrite.bulls.rules.geometry import Grid

_ZOOM = PIXELS // CELLS
_POINTS = 10 * PIXELS  # of a line that is drawn in
_ASIDE = np.polyval([2.75, 0, 5.25, 0], np.linspace(-1, 1, 24))  # cells across a line's close-up


@dataclass(frozen=True, eq=False)
class Sketch:
    """A field's layers, and the lines that have been found in them so far."""

    layers: Array  # as planes
    grid: Grid
    scale: np.float32  # of its step, since a player's marks do not shrink with the field
    traces: Traces
    chances: Array

    @property
    def lines(self) -> inputs.FieldLines:
        return inputs.field_lines(self.grid)

    @cached_property
    def _points(self) -> Array:
        along = np.linspace(0, self.lines.lengths[self.traces.chosen], _POINTS, axis=1)
        return _pixels(self.traces.points(self.lines, along))

    @cached_property
    def _pen(self) -> float:
        """The fences' darkness."""
        inks = np.median(sample_bilinear(self.layers[0], *self._points[:, 20:-20:4].T), 0)
        fences = self.chances[:, FENCE]
        return float((np.expm1(inks).clip(0.15) @ fences + 0.1) / (fences.sum() + 0.1))

    @cached_property
    def _drawn(self) -> Array:
        """The fences, and those taken back, each drawn as boldly as it is likely."""
        points, lengths = self._points.reshape(-1, 2), self.lines.lengths[self.traces.chosen]
        weights = (self.chances[:, FENCE:].T * lengths * 5 / _POINTS).repeat(_POINTS, 1)
        drawn = [splat(points, each, (1, *self.layers.shape[1:])) for each in weights]
        return blur(np.vstack(drawn), 0.9)

    def _in_pens(self, marks: Array) -> Array:
        """Measure the layers of fine marks by the fences' darkness."""
        measured: Array = np.arcsinh(np.expm1(marks) * (1.5 / self._pen)).clip(-2, 2.5)
        return measured

    def of_spots(self, chosen: Array) -> Array:
        """Return the square round each of these spots. One layer has what most show: the print."""
        rows, columns = self.grid.size
        left, top = np.rint(_pixels(self.lines.spots[0]) - (PIXELS - 1) / 2).astype(int)
        layers, drawn = (
            each[:, top : top + rows * PIXELS, left : left + columns * PIXELS]
            .reshape(-1, rows, PIXELS, columns, PIXELS)
            .swapaxes(2, 3)
            for each in (self.layers, self._drawn)
        )
        usual = np.sort(layers[0].reshape(-1, PIXELS, PIXELS), 0)[rows * columns // 3]
        layers, drawn = (each[:, *np.divmod(chosen, columns)] for each in (layers, drawn))
        return stacked(*layers, usual, *self._in_pens(layers[:2]), *drawn, self.scale)

    def straightened(self, line: int, *stacks: Array) -> list[Array]:
        """Sample stacks of maps or layers across a line, and about a pixel apart along it.

        First come the places along it, which go past its posts, and its offset at each.
        """
        trace, reach = self.traces.only(np.array([line])), MARGIN * CELLS
        length = self.lines.lengths[trace.chosen[0]]
        count = PIXELS * max(3, round((length + 2 * reach) / CELLS))
        along = np.linspace(-reach, length + reach, count, dtype=np.float32)[None]
        points = trace.points(self.lines, along)
        seen = (sample_across(self.lines, trace, points, each, *_ASIDE) for each in stacks)
        return [along, trace.offsets_at(along / length), *(each[:, :, 0] for each in seen)]

    def of_line(self, line: int, bulls: Array) -> Array:
        """Return the picture along a line. `bulls` has each spot's chance of one."""
        lines, fence = self.lines, self.traces.chosen[line]
        along, offsets, layers, drawn = self.straightened(line, self.layers[:4], self._drawn)
        way, half = lines.ways[fence], lines.lengths[fence] / 2
        own = 0.93 * np.exp(-1.75 * _ASIDE[:, None] ** 2) * (abs(along - half) < half)
        drawn -= self.chances[line, FENCE:, None, None] * own
        aside = _ASIDE[:, None] + offsets
        places = np.vstack([lines.posts, lines.spots]) - lines.ends[fence, 0]
        weights, dots = np.append(-np.ones(len(lines.posts)), bulls), np.zeros_like(aside)
        for weight, ahead, beside in zip(
            weights, places @ way, places @ (way[::-1] * (1, -1)), strict=True
        ):
            if abs(beside) < CELLS and abs(weight) > 0.01:
                near = abs(along[0] - ahead) < 4
                apart = (along[:, near] - ahead) ** 2 + (aside[:, near] - beside) ** 2
                dots[:, near] += 1.5 * weight * np.exp(-apart / 3)
        every = *self._in_pens(layers[:2]), *layers[[0, 2, 3]], *drawn, dots, abs(aside) / 6
        return stacked(*every).swapaxes(0, 1)


def _pixels(cells: Array) -> Array:
    return (cells + 0.5) * _ZOOM - 0.5
