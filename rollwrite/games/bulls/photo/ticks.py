"""Which posts are ticked or ringed as used, if the player marks them at all."""

from collections.abc import Sequence

import numpy as np

from rollwrite.games.bulls.photo.grass import Grass
from rollwrite.vision.filters import Array
from rollwrite.vision.likeness import Likeness
from rollwrite.vision.matching import patches

_REACH = 14  # pixels
_POST = 9
_LEAST = 5.0  # pixels of line that a mark adds to a post
_BORROWED = 0.35  # what a fence earns for ink that may be a mark's
_APART = np.hypot(*np.ogrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1])


def marked_posts(grasses: Sequence[Grass], fields: Sequence[Likeness]) -> list[Array]:
    """For each post, from -1 if it lacks the player's mark to 1 if it has it."""
    lengths, used = zip(*map(_loose_ink, grasses, fields), strict=True)
    everywhere, is_used = np.concatenate(lengths), np.concatenate(used)
    if min(is_used.sum(), (~is_used).sum()) < 4:
        return [np.zeros(len(each)) for each in lengths]
    marked = np.quantile(everywhere[is_used], 0.4, 0)
    bare = np.quantile(abs(everywhere[~is_used]), 0.7, 0)
    spreads = np.quantile(abs(everywhere[is_used] - marked), 0.5, 0)
    way = int((marked / (bare + spreads + 1)).argmax())
    if marked[way] < max(_LEAST, 3 * bare[way]):
        return [np.zeros(len(each)) for each in lengths]
    marks = [np.clip((each[:, way] / marked[way] - 0.35) / 0.3, -1, 1) for each in lengths]
    for grass, field, each in zip(grasses, fields, marks, strict=True):
        field.worth[_pixels_round(grass)[each > 0][:, _APART <= _REACH]] *= _BORROWED
    return marks


def _pixels_round(grass: Grass) -> Array:
    return patches(np.arange(grass.ink.size).reshape(grass.ink.shape), grass.chart.posts, _REACH)


def _loose_ink(grass: Grass, field: Likeness) -> tuple[Array, Array]:
    """At each post, beyond that at a bare one; and whether a fence ends there."""
    at, habit = _pixels_round(grass), field.habit
    is_used = np.zeros(len(at), bool)
    strong = [way for way, each in field.drawn.items() if each.curve.depth > habit.depth / 2]
    is_used[grass.chart.ends[strong]] = True
    rest, is_shown = field.rest(at) / habit.depth, ~grass.hidden.ravel()[at]
    beside = ((rest - 0.2).clip(0, 1) * is_shown * (_APART <= _REACH)).sum((1, 2)) / 1.8
    # A tight ring lies on the post itself, and shows only in how much ink there is.
    whole = (rest * (is_shown | (_APART <= _POST)) * (_APART <= _REACH)).sum((1, 2)) / 2.5
    lengths = np.column_stack([beside, whole]) / habit.width
    return lengths - (np.median(lengths[~is_used], 0) if not is_used.all() else 0), is_used
