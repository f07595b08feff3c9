"""Telling a fold in the paper from a fence that lies where it does."""

import numpy as np

from rollwrite.games.bulls.photo.fences import Line
from rollwrite.games.bulls.photo.grass import chart_of
from rollwrite.games.bulls.photo.posts import FieldFit
from rollwrite.vision.filters import Array, blur, sample

_BEYOND = np.linspace(4.5, 28, 48)  # millimetres past a post
_NEAR = 22  # of those
_SQUARE = 0.997  # the cosine of the angle within which a fold keeps to the paper's edge
_ASIDE = np.linspace(-3, 3, 25)


def runs_on(picture: Array, fit: FieldFit, line: Line) -> tuple[float, float]:
    """How dark the line is beyond the hedge, as a share of itself: at the fainter end first.

    One that runs beside its posts is half way to being a fold, whatever lies beyond them.
    """
    start, end = chart_of(fit.grid, fit.step).window.millimetres(line.ends)
    along = (end - start) / np.hypot(*(end - start))
    if abs(along).max() < 0.97:  # paper is folded edge to edge
        return 0, 0
    aside = _ASIDE[:, None] * along[::-1] * (1, -1)
    strips = np.array([start - _BEYOND[:, None] * along, end + _BEYOND[:, None] * along])
    seen = blur(sample(picture, *np.moveaxis(fit.warp(strips[:, :, None] + aside), 3, 0)), 0.7)
    flanks = np.sqrt(seen[..., :-10] * seen[..., 10:]).clip(1)
    depths = 1 - seen[..., 5:-5] / flanks
    near, far = (np.quantile(part, 0.35, 1).max(1) for part in (depths[:, :_NEAR], depths))
    # The paper may soon end on one side, but print seldom lies in line for long on either.
    fainter, darker = float(np.maximum(near, far).min()), float(far.max())
    one = darker * (darker > 0.03) / line.strength
    both = fainter * (fainter > 0.02 and one > 0.55) / line.strength
    if abs(along).max() < _SQUARE:  # few folds are so slanted, and print may lie in line by chance
        return both / 2, 0
    return max(both, 0.5 * line.astray), one
