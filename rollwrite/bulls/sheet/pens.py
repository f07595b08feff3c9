"""Shading pens so that neighbours stand apart, in greyscale too."""

import math
from collections.abc import Sequence

from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.sheet.field_view import FieldView
from rollwrite.core.colours import tint
from rollwrite.page.shapes import Point, Shape, Style, between, polygon

# Yellow, blue, green and orange, which a black-and-white printer makes four different greys.
SHADES = ("#fbe583", "#8fbce6", "#b5dba0", "#e08669")


def draw_pens(view: FieldView, play: FieldPlay) -> list[Shape]:
    shapes: list[Shape] = []
    gap = view.step * (0.08 if view.setup.ink_saver else 0.055)
    penned = [bull for bull in play.bulls if play.is_penned(bull)]
    for bull, shade in zip(penned, shades_of(play), strict=True):
        corners = [view.at(corner) for corner in view.grid.pen(bull, play.fences)]
        outline = Style(None, tint(view.green, 0.8), view.step * 0.05)
        style = outline if view.setup.ink_saver else Style(SHADES[shade])
        shapes.append(polygon(_inset(corners, gap) or corners, style))
    return shapes


def shades_of(play: FieldPlay) -> list[int]:
    """For each penned bull. Neighbours are the pens that only one fence parts."""
    bits = (play.geometry.grid.spot_bits[bull] for bull in play.bulls if play.is_penned(bull))
    sides = [sum(1 << n for n, c in enumerate(play.chords) if c.left & bit) for bit in bits]
    shades: list[int] = []
    for own in sides:
        apart = [(own ^ other).bit_count() for other in sides]
        nearest = [
            min(
                (far for far, used in zip(apart, shades, strict=False) if used == shade), default=99
            )
            for shade in range(len(SHADES))
        ]
        shades.append(nearest.index(max(nearest)))
    return shades


def _inset(corners: Sequence[Point], gap: float) -> list[Point]:
    """A convex, clockwise outline with every edge moved inward. Nothing is left of a sliver."""
    outline = list(corners)
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        if (length := math.dist(start, end)) < 1e-6:
            continue
        across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        depths = [across * (y - start[1]) - down * (x - start[0]) - gap for x, y in outline]
        kept = []
        for index, depth in enumerate(depths):
            before = depths[index - 1]
            if before * depth < 0:
                kept.append(between(outline[index - 1], outline[index], before / (before - depth)))
            if depth >= 0:
                kept.append(outline[index])
        outline = kept
    return outline
