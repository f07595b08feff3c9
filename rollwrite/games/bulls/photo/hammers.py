"""Which hammers are crossed out, and whether the box for the end of the game is ticked."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rollwrite.games.bulls.photo.prints import logarithm, plain_setup, standard_spec
from rollwrite.games.bulls.sheet import art
from rollwrite.games.bulls.sheet.geometry import ScorePlace
from rollwrite.games.bulls.sheet.score import draw_score
from rollwrite.games.bulls.sheet.sums import Blank, draw_blank
from rollwrite.page.shapes import Box, Shape, around
from rollwrite.vision.filters import Array, blur, darkness, dilate, likeness
from rollwrite.vision.matching import correlations, locate, patches, peaks, stretch
from rollwrite.vision.raster import rasterise
from rollwrite.vision.strokes import SCALE
from rollwrite.vision.warp import Warp, Window, fit_perspective, moving, straighten

_SEARCH = 6.0  # millimetres
_EDGE = round((_SEARCH - 0.8) * SCALE)  # pixels of the window round the rack itself
_WITHIN = (slice(_EDGE, -_EDGE),) * 2
_PLAIN = 0.68  # the likeness of print that is surely found
_CLEAN = 0.85  # and of print with little drawn on it
_BETTER = 0.15  # a gain in likeness that is no accident
_SLACK = 5  # pixels by which one hammer may lie off the row
_FAR_SLACK = 14  # for one that is too plain to be mistaken


class Rack(NamedTuple):
    """The hammers and the box, as found in a picture."""

    place: ScorePlace
    warp: Warp
    likeness: float


class _Print(NamedTuple):
    window: Window
    layers: Array  # how dark its outlines are at three blurs, and then its fills at two
    bare: Array
    whole: Array  # to search with


def _boxes(place: ScorePlace) -> list[Box]:
    return [*place.hammers, place.game_over]


def rack_box(place: ScorePlace) -> Box:
    return around(corner for box in _boxes(place) for corner in box.corners)


@lru_cache(maxsize=8)
def _print(place: ScorePlace) -> _Print:
    window = Window.over(rack_box(place).inset(-_SEARCH), SCALE)
    inks = []
    for ink_saver in (True, False):
        setup = plain_setup(ink_saver)
        hammer = art.hammer(setup.accent, setup.ink, ink_saver)
        shapes: list[Shape] = [art.place(hammer, *s.centre, s.width) for s in place.hammer_pictures]
        shapes += draw_blank(setup, place.game_over, Blank())
        inks.append(1 - rasterise(shapes, window) / 255)
    whole = logarithm(blur(255 - 255 * (0.3 * inks[0] + 0.7 * inks[1]), 1.3))
    layers = [blur(inks[0], sigma) for sigma in (1.0, 1.6, 2.5)]
    layers += [blur(inks[1] - inks[0], sigma) for sigma in (1.0, 2.2)]
    bare = np.pad(layers[2][_WITHIN] + layers[4][_WITHIN] < 0.01, _EDGE)
    return _Print(window, np.array(layers), bare, whole[_WITHIN])


@lru_cache(maxsize=8)
def _caption(place: ScorePlace, lang: str) -> tuple[Window, Array]:
    """The words beside the box, to search with."""
    words = place.caption.centred(place.caption.width, 7)
    window = Window.over(words.inset(-_SEARCH), SCALE)
    _, *shapes = draw_score(standard_spec(), plain_setup(False, lang), place, None)  # no frame
    return window, logarithm(blur(rasterise(shapes, window), 1.3))[_WITHIN]


def find_rack(picture: Array, warp: Warp, place: ScorePlace) -> Rack:
    """`warp` is the page's, which may be some millimetres out so far from the posts."""
    printed, unfound = _print(place), Rack(place, warp, -1)
    best = unfound
    for look in (logarithm, _without_shade):
        rack = _aligned(picture, unfound, printed.window, printed.whole, look)
        if rack.likeness >= _PLAIN:
            return rack
        # A broad pen can leave little of the hammers to be seen.
        for lang in ("en", "pl"):
            beside = _aligned(picture, unfound, *_caption(place, lang), look)
            if beside.likeness > _PLAIN:
                return beside
        best = max(best, rack, key=lambda each: each.likeness)
    return best


def _without_shade(picture: Array) -> Array:
    """The edge of a shadow can be bolder than the print."""
    return logarithm(255 - 255 * darkness(picture, 20))


def _aligned(
    picture: Array, best: Rack, around_it: Window, whole: Array, look: Callable[[Array], Array]
) -> Rack:
    place, warp = best.place, best.warp
    move, _ = locate(look(straighten(picture, warp, around_it)), whole)
    corners = np.array(rack_box(place).corners)
    matrix = fit_perspective(corners, warp(corners + move / SCALE))
    # Paper that is folded or curls below the fields is not the size that they foretell.
    (x, y), (rows, columns) = around_it.millimetres(np.full(2, _EDGE)), whole.shape
    window = Window(x, y, rows, columns, SCALE)
    middle = window.millimetres((np.array(whole.shape[::-1]) - 1) / 2)
    about = moving(middle, 1 / SCALE)
    for _ in range(6):
        seen = look(blur(straighten(picture, Warp(matrix), window), 0.8))
        if (alike := likeness(seen, whole)) < best.likeness + 0.002:
            break
        best = Rack(place, Warp(matrix), alike)
        change = stretch(seen, whole)
        if abs(change[:2, :2] - np.eye(2)).max() > 0.2:
            break
        matrix = matrix @ about @ change @ np.linalg.inv(about)
    return best


def steadied(picture: Array, rack: Rack, warp: Warp) -> Rack:
    """A bold scribble can skew the fit. The page's `warp`, only moved, may then suit the rest."""
    if rack.likeness > _CLEAN:
        return rack
    printed, corners = _print(rack.place), np.array(rack_box(rack.place).corners)
    move, _ = locate(logarithm(straighten(picture, warp, printed.window)), printed.whole)
    moved = rack._replace(warp=Warp(fit_perspective(corners, warp(corners + move / SCALE))))
    fitted, plain = (_seen(picture, each)[3].mean() for each in (rack, moved))
    return moved if plain > fitted + _BETTER else rack


def _seen(picture: Array, rack: Rack) -> tuple[Array, Array, Array, Array]:
    """The ink; and for each hammer and the box, its place, how far off it is, and its likeness."""
    printed = _print(rack.place)
    window, boxes = printed.window, _boxes(rack.place)
    centres = np.rint(window.pixels(np.array([box.centre for box in boxes])))
    ink = darkness(blur(straighten(picture, rack.warp, window), 0.9), 26)
    bare = printed.bare
    ink -= np.quantile(ink[bare], 0.35)
    layers = printed.layers
    moves, scores = _moves(ink, layers[1] + 0.7 * layers[3], centres, boxes)
    return ink, centres, moves, scores


def measure_rack(picture: Array, rack: Rack, pen: float) -> Array:
    """For each hammer and then the box: the length of line on it, in units of its own width."""
    ink, centres, moves, _ = _seen(picture, rack)
    layers, boxes = _print(rack.place).layers, _boxes(rack.place)
    lengths = []
    for box, centre, move in zip(boxes, centres, moves, strict=True):
        is_box = box is boxes[-1]
        reach = round(max(box.width, box.height) * SCALE / 2) + (0 if is_box else 2)
        seen = patches(ink, (centre + move)[None], reach)[0]
        expected = np.array([patches(layer, centre[None], reach)[0] for layer in layers])
        y, x = np.ogrid[-reach : reach + 1, -reach : reach + 1]
        away = np.maximum(abs(x), abs(y)) if is_box else np.hypot(x * 1.1, y)
        weights = np.clip(((0.72 if is_box else 0.85) * reach - away) / 3 + 0.5, 0, 1)
        length = _extra_line(seen, expected, weights, pen, is_box)
        if is_box:  # a broad pen can fill it, and leave nothing to fit the print to
            length = max(
                length, float(((seen > max(0.5 * pen, 0.3)) & (away < reach / 2)).sum()) / 2.5
            )
        lengths.append(length / (box.width * SCALE))
    return np.array(lengths)


def _moves(ink: Array, expected: Array, centres: Array, boxes: list[Box]) -> tuple[Array, Array]:
    """Where each lies. A scribble can mislead, so none may stray far from the others."""
    moves, scores = np.zeros((len(boxes), 2)), np.zeros(len(boxes))
    for index, (box, centre) in enumerate(zip(boxes, centres[:, None], strict=True)):
        reach = round(box.height * SCALE / 2) + 1
        piece = patches(expected, centre, reach)
        for slack, least in ((_SLACK, -np.inf), (_FAR_SLACK, _CLEAN)):
            (move,), (score,) = peaks(correlations(patches(ink, centre, reach + slack), piece))
            if score > least:
                moves[index], scores[index] = move, score
            if score > _CLEAN:
                break
    trusted = scores > 0.5
    fallback = np.median(moves[trusted], 0) if trusted.any() else np.zeros(2)
    return np.rint(np.where(trusted[:, None], moves, fallback)), scores


def _extra_line(seen: Array, expected: Array, weights: Array, pen: float, is_box: bool) -> float:
    """Fit the print's tones, blur and exact place to what is seen, and measure what is left."""
    shape = 0.5 * (expected[0] + expected[1] + expected[3] + expected[4])
    y, x = np.mgrid[-1 : 1 : len(seen) * 1j, -1 : 1 : len(seen) * 1j]
    slopes = [slope * by for slope in np.gradient(shape) for by in (1, x, y)]
    tones = [shape * (shape - 0.3), expected[3] ** 2]
    # The edge of a shadow leaves a slope across a hammer. In the small box, so might a tick.
    shade = [] if is_box else [np.ones_like(x), x, y, shape * x, shape * y]
    terms = np.array([*expected, *slopes, *tones, *shade]).reshape(-1, seen.size)
    values, trust = seen.ravel(), np.ones(seen.size)
    usual = np.pad([0.3, 0.5, 0.2, 0.4, 0.4], (0, len(terms) - 5))
    stiffness = np.diag([0.02] * 5 + [0.003] * (len(terms) - 5))
    error = 0.3 * pen
    for _ in range(6):
        weighted = terms * trust
        amounts = np.linalg.solve(
            weighted @ terms.T + stiffness, weighted @ values + stiffness @ usual
        )
        model = amounts @ terms
        # A poor fit errs both ways, and a pen only darkens.
        lighter = np.minimum(values - model, 0)
        error = float(np.sqrt(2 * (lighter @ lighter) / len(values)))
        trust = 1 / (1 + (np.maximum(values - model, 0) / max(0.2 * pen, 1.8 * error)) ** 4)
    left = ((values - model) / np.maximum(1 - model, 0.55)).reshape(seen.shape)
    floor = max(0.18 * pen, min(1.8 * error, 0.5 * pen)) + 0.06 * dilate(
        model.reshape(seen.shape), 1
    )
    # Sharpening and compression err most on the print itself.
    on_print = shape > 0.15
    misfit = np.sqrt(2 * np.mean(np.minimum(left[on_print], 0) ** 2))
    floor = np.maximum(floor, on_print * min(2.2 * misfit, 0.9 * pen))
    darker, lighter = (np.clip((sign * left - floor) / (0.3 * pen), 0, 1) for sign in (1, -1))
    length = max(0.0, float(((darker - lighter) * weights).sum()) / 2.5)
    # A scanner without greys bloats the print, which a pen's mark does not stay within.
    on_paper = float((darker * weights)[dilate(shape, 1) < 0.07].sum())
    is_vague = (
        error > np.clip(0.09 * pen, 0.02, 0.035) and on_paper < 4 and length < 1.3 * len(seen)
    )
    return min(length, 0.22 * len(seen)) if is_vague else length
