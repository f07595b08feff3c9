"""The signs N, E, S and W of a field, which show between the posts when rings hide the numbers."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.prints import BLURS, blank_field, logarithm, post_print
from rollwrite.games.bulls.rules.geometry import Grid
from rollwrite.games.bulls.rules.model import SIDES, Post
from rollwrite.vision.filters import Array, blur
from rollwrite.vision.matching import correlations, patches

_PIECE = 5
_SLACK = 3


class _Print(NamedTuple):
    middles: Array  # the pixel of each, in the order of `SIDES`
    pieces: Array  # the picture round it at each of `BLURS`, in colour and saving ink
    between: Array  # the two posts that each stands between


@lru_cache(maxsize=24)
def _print(grid: Grid, step: float) -> _Print:
    posts = post_print(grid, step)
    before = [grid.posts.index(Post(side, grid.posts_on(side) // 2)) for side in SIDES]
    between = np.array(before)[:, None] + (0, 1)
    middles = np.rint(posts.number_middles[between].mean(1))
    blanks = (blank_field(grid, step, ink_saver, posts.window) for ink_saver in (False, True))
    sharp = np.array([patches(blank, middles, _PIECE + 6) for blank in blanks])
    pieces = np.array([logarithm(blur(sharp, sigma))[..., 6:-6, 6:-6] for sigma in BLURS])
    return _Print(middles, pieces, between)


def sign_likenesses(seen: Array, grid: Grid, step: float, moves: Array) -> Array:
    """For each of `BLURS` and each side, if each sign lies off as its two posts do."""
    printed = _print(grid, step)
    areas = patches(seen, printed.middles + moves[printed.between].mean(1), _PIECE + _SLACK)
    likenesses: Array = correlations(areas, printed.pieces).max((1, 3, 4))
    return likenesses
