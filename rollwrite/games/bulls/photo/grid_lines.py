"""Taking the printed grid out of the ink. Most of it is not drawn on, so it shows how it looks."""

from collections.abc import Sequence

import numpy as np

from rollwrite.vision.filters import Array, dilate

_ASIDE = np.arange(-4, 5)
_DARKEST = 0.11  # that a line of it comes out, unless nearly all of them do


def take_away_grids(fields: Sequence[tuple[Array, Array]]) -> float:
    """From the ink of each field of a page, given its spots. Returns how dark the grid was."""
    seen = [
        [_profiles(view, at) for view, at in ((ink, spots), (ink.T, spots[:, ::-1]))]
        for ink, spots in fields
    ]
    every = [line for field in seen for lines in field for line in lines]
    low = float(np.quantile(np.concatenate([line.max(1) for line in every]), 0.3))
    # A scanner that washes out pale tones leaves some lines of it, each exactly in its place.
    exact = sorted(
        float(line.max(1).mean()) * (abs(_ASIDE[line.argmax(1)]).max() <= 1) for line in every
    )
    high = min(exact[-max(3, len(exact) // 12)], _DARKEST)
    darkest = max(1.25 * low, 1.2 * (high - low))
    limit = darkest * np.minimum(1, 1.45 - abs(_ASIDE) * 0.3)
    for (ink, spots), (upright, level) in zip(fields, seen, strict=True):
        ink -= np.maximum(
            _drawn(ink.shape, spots, np.minimum(upright, limit)),
            _drawn(ink.shape[::-1], spots[:, ::-1], np.minimum(level, limit)).T,
        )
    return max(low, darkest / 2)


def _profiles(ink: Array, spots: Array) -> Array:
    """Across each upright line, between each two of its spots."""
    columns, rows = np.unique(spots[:, 0]), np.unique(spots[:, 1])
    strips = ink[rows[0] : rows[-1], columns[:, None] + _ASIDE]
    cells = strips.reshape(len(rows) - 1, -1, *strips.shape[1:])[:, 4:-4:2]
    profiles = np.median(cells, 1).transpose(1, 0, 2)
    # What crosses a line darkens a stretch or two of it, and not most.
    usual = np.quantile(dilate(profiles, 1, (2,)), 0.4, 1, keepdims=True)
    lines: Array = np.minimum(profiles, usual).clip(0)
    return lines


def _drawn(shape: tuple[int, ...], spots: Array, profiles: Array) -> Array:
    """The upright lines. They end three quarters of a step beyond the last spots."""
    columns, rows = np.unique(spots[:, 0]), np.unique(spots[:, 1])
    step, ink = rows[1] - rows[0], np.zeros(shape, np.float32)
    top, bottom = max(0, rows[0] - step * 3 // 4), min(shape[0], rows[-1] + step * 3 // 4)
    cells = ((np.arange(top, bottom) - rows[0]) // step).clip(0, profiles.shape[1] - 1)
    ink[top:bottom, columns[:, None] + _ASIDE] = profiles[:, cells].transpose(1, 0, 2)
    return ink
