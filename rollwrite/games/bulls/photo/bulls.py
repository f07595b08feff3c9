"""Which spots carry a player's mark: a dot, a ring or a cross."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.fences import Lines, Pen
from rollwrite.games.bulls.photo.grass import Grass
from rollwrite.games.bulls.rules.model import Fence
from rollwrite.vision.close_look import look_closely
from rollwrite.vision.filters import Array, blur
from rollwrite.vision.marks import DOT, KINDS, REACH, Marks, fit_marks
from rollwrite.vision.matching import patches
from rollwrite.vision.strokes import longest_line

SCRIBBLED = 40  # pixels of loose line, from which a field has numbers written in it
_STRAY = 88  # pixels
_SPOT = 6  # pixels round a spot's printed mark
_IN_PLACE = 1 - 0.03 * np.square(np.mgrid[-2:3, -2:3]).sum(0).ravel()
_CLEAR = 0.72  # the likeness of a mark from which the player's way of marking is learnt


class Spots(NamedTuple):
    """For each spot of a field."""

    marks: Marks
    ink: Array  # round it, without the fences
    trust: Array  # in each pixel of that
    hidden: Array  # the share of it that fences cover
    buried: Array  # the ink at it that those fences do not explain, as a share of the pen's
    printed: Array  # how clearly its printed mark shows, where 1 is usual; NaN if that is unknown
    scribbles: float  # the ink that is neither a fence nor at a spot, in pixels of line
    stray: Fence | None  # the nearest to a long line that was taken for no fence


def measure_spots(grass: Grass, lines: Lines, pen: Pen, wanted: bool) -> Spots:
    """Marks are looked for only if `wanted`."""
    chart = grass.chart
    rest = 1 - (1 - grass.ink) / (1 - lines.ink)
    ink, cover = patches(rest, chart.spots, REACH), patches(lines.cover, chart.spots, REACH)
    printed = _take_away_spots(ink, cover, grass.noise)
    ink = np.maximum(ink - grass.noise / 2, 0) * wanted
    trust = 1 - 0.92 * np.minimum(cover * 2.2, 1)
    marks = fit_marks(ink, trust, pen.width, 0.25 * pen.darkness)
    middle = slice(REACH - 4, REACH + 5)
    loose = (blur(rest, 0.9) > 0.38 * pen.darkness) & (lines.cover < 0.1) & ~grass.pictured
    scribbles = float((loose & chart.open_grass).sum()) / (2.4 * pen.width)
    length, pixels = longest_line(loose & chart.inside & ~chart.printed)
    stray = chart.fences[chart.ways.nearest(pixels)] if length >= _STRAY else None
    hidden, left_over = (each[:, middle, middle].mean((1, 2)) for each in (cover, ink))
    return Spots(marks, ink, trust, hidden, left_over / pen.darkness, printed, scribbles, stray)


def _take_away_spots(ink: Array, cover: Array, noise: float) -> Array:
    """Most spots are bare, so their median is the printed mark as this picture shows it."""
    side, start = 2 * _SPOT + 1, REACH - _SPOT
    middle = slice(start, start + side)
    bare = cover[:, middle, middle].mean((1, 2)) < 0.15
    masses = ink[:, middle, middle].mean((1, 2))
    usual = ink[bare] if bare.sum() >= 6 else ink[np.argsort(masses)[: max(3, len(ink) // 2)]]
    usual = usual[np.argsort(usual[:, middle, middle].mean((1, 2)))[: max(3, len(usual) * 3 // 4)]]
    mark = np.maximum(np.median(usual[:, middle, middle], 0), 0)
    area = ink[:, start - 2 : start + side + 2, start - 2 : start + side + 2]
    views = np.lib.stride_tricks.sliding_window_view(
        np.minimum(area, mark.max()), (side, side), (1, 2)
    )
    fits = np.einsum("nabxy,xy->nab", views, mark).reshape(len(ink), -1)
    for each, best in zip(ink, (fits * _IN_PLACE).argmax(1), strict=True):
        y, x = start - 2 + best // 5, start - 2 + best % 5
        part = each[y : y + side, x : x + side]
        part -= 1.1 * mark * np.clip(1.5 - part / (3 * mark.max() + 1e-6), 0.4, 1)
    power = float((mark * mark).sum())
    shown: Array = np.where(
        bare & (power > (14 * noise) ** 2), fits.max(1) / (power + 1e-9), np.nan
    )
    return shown


def with_habit(fields: Sequence[Spots]) -> list[Spots]:
    """A player who numbers the fences of two fields numbers them all, however few."""
    least = SCRIBBLED * (sum(spots.scribbles >= SCRIBBLED for spots in fields) >= 2)
    return [spots._replace(scribbles=max(spots.scribbles, least)) for spots in fields]


def bull_scores(
    fields: Sequence[Spots], counts: Sequence[int], pen: Pen
) -> tuple[list[Array], dict[int, float]]:
    """For each field and spot, from 0 to about 1: how like the sheet's other bulls its mark is.

    With the kinds of mark that the player makes, and the size of each.
    """
    marks = [spots.marks for spots in fields]
    plain = [m.likeness * np.clip(m.depth / (0.4 * pen.darkness), 0, 1) for m in marks]
    clear = [
        (scores[index], m.size[index], m.depth[index])
        for m, scores, count in zip(marks, plain, counts, strict=True)
        for index in np.argsort(-scores.max(1))[:count]
        if scores[index].max() > _CLEAR
    ]
    if len(clear) < 3:
        return [scores.max(1) for scores in plain], {}
    # A player marks every bull in much the same way, and a number beside a fence in another.
    likeness, sizes, depths = map(np.array, zip(*clear, strict=True))
    fitting = likeness > likeness.max(1, keepdims=True) - 0.025
    strictness = 0.28 if any(spots.scribbles >= SCRIBBLED for spots in fields) else 0.12
    for kind in range(KINDS):
        share, same = fitting[:, kind].mean(), fitting[:, kind]
        for scores, m in zip(plain, marks, strict=True):
            scores[:, kind] *= 1 - strictness * max(0, 1 - share / (0.8 * fitting.mean(0).max()))
            if same.sum() >= 3:
                scores[:, kind] *= _usual(
                    m.size[:, kind], sizes[same, kind], 0.3 if kind == DOT else 0.2, kind == DOT
                )
                scores[:, kind] *= _usual(m.depth[:, kind], depths[same, kind], 0.25, False) ** 0.6
    shares = fitting.mean(0)
    kinds = np.flatnonzero(shares >= min(shares.max(), 0.4)).tolist()
    usual = {kind: float(np.median(sizes[fitting[:, kind], kind])) for kind in kinds}
    return [scores.max(1) for scores in plain], usual


def bull_odds(spots: Spots, usual: dict[int, float], pen: Pen, index: int) -> float:
    """From a slow, close look. A mark with 1 more than another is about e times as likely."""
    odds = []
    for kind, size in usual.items():
        fit = look_closely(
            spots.ink[index] / pen.darkness, spots.trust[index], kind, size, pen.width
        )
        paler = min(0, math.log(fit.depth / (1.1 if kind == DOT else 0.85)))
        odd = 0.15 * min(max(fit.miss - 2, 0), 6) ** 2 + min(25 * math.log(fit.size / size) ** 2, 7)
        odds.append(-3 * math.log(fit.misfit + 0.01) - odd - 9 * paler**2 - 1.5 * (1 - fit.seen))
    return max(odds, default=0)


def _usual(values: Array, others: Array, spread: float, both_ways: bool) -> Array:
    """1 for a value among the others, and down to about a half for one far below them."""
    logs = np.log(others)
    middle = np.median(logs)
    above = np.log(values + 1e-6) - middle
    apart = np.maximum(-above, above * (1 if both_ways else 0.5)) / max(
        spread, 2 * np.median(abs(logs - middle))
    )
    usual: Array = 1 - 0.5 * np.tanh(0.35 * np.maximum(apart - 0.7, 0))
    return usual
