"""Explain a field's ink as fences, bulls, crossings-out and things, and measure what is left."""

from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import inputs, networks, tuning
from rollwrite.bulls.photo.hammers import HammerRow
from rollwrite.bulls.photo.inputs import CELLS, NO_FENCE
from rollwrite.bulls.photo.posts import FieldFit
from rollwrite.bulls.photo.tracing import Traces, cells_near, doubled, inkiest, profiles, trace
from rollwrite.bulls.photo.vision.filters import Array, dilate, sample_bilinear
from rollwrite.bulls.photo.vision.warp import straighten
from rollwrite.bulls.rules.geometry import Grid
from rollwrite.bulls.rules.model import Fence
from rollwrite.bulls.sheet.geometry import Meadow

_MIRRORS = (), (0, 1), (0,), (1,)  # the axes that each look flips


class SeenField(NamedTuple):
    """What the networks make of a field. Nothing is decided yet."""

    fences: dict[Fence, Array]  # each one's chances of none, one, and one taken back
    bulls: Array  # the log odds of one at each spot
    covered: float  # square grid steps that lie under something
    glare: float  # and that glare has washed out
    broken: float  # fences of which parts have no ink at all
    stray: Fence | None  # if there is a line that no fence explains, the one that it could be


class _Look(NamedTuple):
    """One look at a field, in numbers that can be averaged."""

    fences: Array  # the log chances of every possible one
    bulls: Array
    hidden: Array  # square grid steps under a thing, and in glare
    broken: float
    left: Array  # the maps of the lines that nothing explains

    @property
    def is_unsure(self) -> bool:
        chances = np.exp(self.fences[:, inputs.FENCE])
        is_close = (np.minimum(chances, 1 - chances) > tuning.SECOND_LOOK).any()
        is_open = is_close or _has_stray(self.left) or self.hidden.max() > tuning.DOUBTFUL_HIDDEN
        return bool(is_open and self.hidden.max() < tuning.SURELY_HIDDEN)


def see_field(planes: Array, fit: FieldFit, drawn_bulls: int) -> SeenField:
    """Look at a located field. `planes` are the picture's colours, or its one grey.

    `drawn_bulls` is how many the player should have drawn.
    For as long as it is unsure, look at mirror images, in which the networks err otherwise.
    """
    lines, window = inputs.field_lines(fit.grid), inputs.field_window(Meadow(fit.grid, fit.step))
    layers = inputs.ink_layers(straighten(planes, fit.warp, window))
    looks = []
    for axes in _MIRRORS:
        looks.append(_look(layers, fit.grid, axes))
        mean = _Look(*(np.divide(sum(each), len(looks)) for each in zip(*looks, strict=True)))
        if not mean.is_unsure:
            break
    odds, bulls, hidden, broken, left = mean
    if drawn_bulls:
        bulls = _see_bulls(layers, fit.grid, bulls, drawn_bulls)
    chances = np.exp(odds) * tuning.LINE_PRIORS
    chances /= chances.sum(1, keepdims=True)
    stray = inkiest(left, fit.grid) if _has_stray(left) else None
    covered, glare = hidden.tolist()
    fences = dict(zip(lines.fences, chances, strict=True))
    return SeenField(fences, bulls, covered, glare, broken, stray)


def _flip_each(pictures: Array, axes: tuple[int, ...]) -> Array:
    return np.flip(pictures, tuple(axis + 1 for axis in axes))


def _has_stray(left: Array) -> bool:
    return bool(left.max(0).sum() > tuning.LONGEST_STRAY * tuning.LINE_WIDTH * CELLS)


def _see_bulls(layers: Array, grid: Grid, rough: Array, count: int) -> Array:
    """Look closely at the spots with the best `rough` log odds, and return better ones for all."""
    chosen = np.argsort(-rough)[: max(inputs.SPOTS, 2 * count)]
    odds = rough.clip(max=tuning.BARE_SPOT_ODDS)
    looks, squares = [], inputs.spot_layers(layers, grid, chosen)
    for axes in _MIRRORS:
        looks.append(networks.bull_odds(_flip_each(squares, axes)))
        odds[chosen] = np.mean(looks, 0)
        if networks.chance_of(-abs(odds[chosen]).min()) < tuning.SECOND_LOOK:
            break
    return odds


def _look(layers: Array, grid: Grid, axes: tuple[int, ...]) -> _Look:
    """Look at a field that is flipped along these axes, and flip what is seen back."""
    lines, layers = inputs.field_lines(grid), np.flip(layers, axes)
    maps = networks.chance_of(map_odds := networks.field_odds(layers))
    x, y = inputs.cells_round(lines.spots).T
    traces, odds = possible_lines(maps, grid)
    chances = np.tile([1.0, 0, 0], (len(lines.fences), 1))
    chances[traces.chosen] = networks.fence_chances(
        profiles(layers, maps, lines, traces, odds), odds
    )
    is_drawn = chances[traces.chosen, NO_FENCE] < 1 - tuning.SLIGHT_CHANCE
    paths = traces.paths(lines)
    if (is_fence := chances[traces.chosen, inputs.FENCE] > 0.5).any():
        fences = traces.only(is_fence)
        for hidden, amount in doubled(layers, lines, fences, paths[is_fence], tuning.NEAR_POST):
            share = np.interp(amount, *tuning.DOUBLE_INK)
            if share > chances[hidden, inputs.FENCE]:
                chances[hidden] = 1 - share, share, 0
    drawn = cells_near(paths[is_drawn], lines, tuning.LINE_REACH)
    margin = round(inputs.MARGIN * CELLS)
    inside = np.pad(np.ones(np.subtract(lines.shape, 2 * margin), bool), margin)
    ink, dark = maps[: inputs.DIRECTIONS] > 0.5, dilate(layers[..., 0], 1)[::2, ::2]
    on_fences = sample_bilinear(dark, *np.moveaxis(paths[is_fence], 2, 0))
    # What is much paler than the fences is a fold, or was rubbed out.
    usual = np.median(np.pad(dark[drawn & ink.any(0)], (0, 1)))
    is_left = (
        inside & ~drawn & (maps[inputs.CROSSING_OUT] < 0.5) & (dark > tuning.PALEST_STRAY * usual)
    )
    left = _flip_each(ink & is_left, axes)[:: (-1) ** len(axes)]
    covers = maps[inputs.THING : inputs.GLARE + 1, margin:-margin, margin:-margin]
    return _Look(
        np.log(chances + tuning.NO_CHANCE)[inputs.flipped_fences(lines, axes)],
        np.flip(map_odds[inputs.BULL, y, x].mean(0).reshape(grid.size), axes).ravel(),
        np.interp(covers, *tuning.HIDDEN).sum((1, 2)) / CELLS**2,
        int(((on_fences < tuning.NO_INK).mean(1) > tuning.GAPS).sum()),
        left.astype(np.float32),
    )


def possible_lines(maps: Array, grid: Grid) -> tuple[Traces, Array]:
    """Return the lines that may join two posts, and the log chances that each one's strip gives."""
    lines = inputs.field_lines(grid)
    glanced = networks.glance_odds(inputs.glances(maps, lines))
    chosen = _likeliest(glanced, tuning.WORTH_A_STRIP)[: tuning.MOST_STRIPS * len(lines.posts)]
    odds = networks.strip_odds(inputs.strips(maps, lines, chosen, lines.strips[chosen]))
    kept = _likeliest(odds, tuning.NO_CHANCE)
    chosen, odds, ink = chosen[kept], odds[kept], maps[: inputs.DIRECTIONS]
    # A pale line's path would stray onto a bold neighbour, so the bold ones are dimmed for it.
    sure = trace(ink, grid, chosen[: len(_likeliest(odds, tuning.SURE_LINE))])
    paths = sure.paths(lines)
    on_paths = sample_bilinear(ink.sum(0), *np.moveaxis(paths[:, 6:-6], 2, 0))
    bold = np.flatnonzero(np.quantile(on_paths, 0.1, 1) > tuning.BOLD_LINE)
    rest, others = np.sqrt(ink), np.delete(np.arange(len(chosen)), bold)
    rest[:, cells_near(paths[bold], lines, 1)] *= tuning.DIMMED
    offsets = np.vstack([sure.offsets[bold], trace(rest, grid, chosen[others]).offsets])
    return Traces(chosen, offsets[np.argsort([*bold, *others])]), odds


def _likeliest(odds: Array, least: float) -> Array:
    """Return those with more than this chance of being a line, the likeliest first, or else one."""
    chances = -np.expm1(odds[:, NO_FENCE])
    return np.argsort(-chances)[: max(1, (chances > least).sum())]


def see_boxes(planes: Array, row: HammerRow) -> Array:
    """Return the chances that each hammer, and then the box, is bare, marked or covered."""
    pictures = [straighten(planes, row.warp, each) for each in inputs.box_windows(row.place)]
    return networks.box_chances(inputs.box_layers(pictures, row.place))
