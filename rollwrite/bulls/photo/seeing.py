"""Explain a field's ink as fences, bulls, crossings-out and things, and measure what is left."""

from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import inputs, networks, tuning
from rollwrite.bulls.photo.hammers import HammerRow
from rollwrite.bulls.photo.inputs import CELLS, NO_FENCE
from rollwrite.bulls.photo.posts import FieldFit
from rollwrite.bulls.photo.tracing import Traces, cells_near, doubled, profiles, trace
from rollwrite.bulls.photo.vision.filters import Array, dilate, sample_bilinear
from rollwrite.bulls.photo.vision.warp import straighten
from rollwrite.bulls.rules.geometry import Grid
from rollwrite.bulls.rules.model import Fence
from rollwrite.bulls.sheet.geometry import Meadow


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
    broken: int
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
    Where one look is unsure, look at mirror images too, in which the networks make other mistakes.
    """
    lines, window = inputs.field_lines(fit.grid), inputs.field_window(Meadow(fit.grid, fit.step))
    layers = inputs.ink_layers(straighten(planes, fit.warp, window))
    looks = [_look(layers, fit.grid, ())]
    if looks[0].is_unsure:
        looks += [_look(layers, fit.grid, axes) for axes in ((0,), (1,), (0, 1))]
    odds, bulls, hidden, broken, left = (np.mean(each, 0) for each in zip(*looks, strict=True))
    if drawn_bulls:
        bulls = _see_bulls(inputs.spot_layers(layers, fit.grid), bulls, drawn_bulls)
    chances = np.exp(tuning.LINE_TRUST * odds) * tuning.LINE_PRIORS
    chances /= chances.sum(1, keepdims=True)
    stray = lines.fences[trace(left, fit.grid, 1, 1).chosen[0]] if _has_stray(left) else None
    covered, glare = hidden.tolist()
    fences = dict(zip(lines.fences, chances, strict=True))
    return SeenField(fences, bulls, covered, glare, broken, stray)


def _has_stray(left: Array) -> bool:
    return bool(left.max(-1).sum() > tuning.LONGEST_STRAY * tuning.LINE_WIDTH * CELLS)


def _see_bulls(squares: Array, rough: Array, count: int) -> Array:
    """Look closely at the spots with the best `rough` log odds, and return better ones for all."""
    chosen = np.argsort(-rough)[: max(inputs.SPOTS, 2 * count)]
    odds = rough.clip(max=tuning.BARE_SPOT_ODDS)
    looks = [networks.bull_odds(squares := squares[chosen])]
    if networks.chance_of(-abs(looks[0]).min()) > tuning.SECOND_LOOK:
        looks += [networks.bull_odds(np.flip(squares, axes)) for axes in (1, 2, (1, 2))]
    odds[chosen] = np.mean(looks, 0)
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
    if (is_fence := chances[traces.chosen, inputs.FENCE] > 0.5).any():
        for hidden, amount in doubled(layers, lines, traces.only(is_fence), tuning.NEAR_POST):
            share = np.interp(amount, *tuning.DOUBLE_INK)
            if share > chances[hidden, inputs.FENCE]:
                chances[hidden] = 1 - share, share, 0
    paths = traces.paths(lines)
    drawn = cells_near(paths[is_drawn], lines, tuning.LINE_REACH)
    margin = round(inputs.MARGIN * CELLS)
    inside = np.pad(np.ones(np.subtract(lines.shape, 2 * margin), bool), margin)
    ink, dark = maps[..., : inputs.DIRECTIONS] > 0.5, dilate(layers[..., 0], 1)[::2, ::2]
    on_fences = sample_bilinear(dark, *np.moveaxis(paths[is_fence], 2, 0))
    # What is much paler than the fences is a fold, or was rubbed out.
    usual = np.median(np.pad(dark[drawn & ink.any(-1)], (0, 1)))
    is_left = (
        inside
        & ~drawn
        & (maps[..., inputs.CROSSING_OUT] < 0.5)
        & (dark > tuning.PALEST_STRAY * usual)
    )
    left = np.flip(ink & is_left[..., None], axes)[..., :: (-1) ** len(axes)]
    return _Look(
        np.log(chances + tuning.NO_CHANCE)[inputs.flipped_fences(lines, axes)],
        np.flip(map_odds[y, x, inputs.BULL].mean(0).reshape(grid.size), axes).ravel(),
        np.interp(maps[inside, inputs.THING : inputs.GLARE + 1], *tuning.HIDDEN).sum(0) / CELLS**2,
        int(((on_fences < tuning.NO_INK).mean(1) > tuning.GAPS).sum()),
        left.astype(np.float32),
    )


def possible_lines(maps: Array, grid: Grid) -> tuple[Traces, Array]:
    """Return the lines that may join two posts, and the log chances that each one's strip gives.

    Pieces of bold lines can have more ink than a faint one, so look again without those found.
    """
    lines, ink = inputs.field_lines(grid), maps[..., : inputs.DIRECTIONS]

    def judged(traces: Traces) -> Array:
        points = lines.strips[traces.chosen]
        return networks.strip_odds(inputs.strips(maps, lines, traces.chosen, points))

    first = trace(ink, grid, tuning.LEAST_INKED[0], round(tuning.MOST_TRIED[0] * len(lines.posts)))
    odds = judged(first)
    found = first.paths(lines)[odds.argmax(1) != NO_FENCE]
    left = np.sqrt(ink) * ~cells_near(found, lines, 1)[..., None]
    second = trace(
        left,
        grid,
        tuning.LEAST_INKED[1],
        round(tuning.MOST_TRIED[1] * len(lines.posts)),
        first.chosen,
    )
    both, odds = (
        Traces(*map(np.concatenate, zip(first, second, strict=True))),
        np.vstack([odds, judged(second)]),
    )
    is_possible = odds[:, NO_FENCE] <= max(-tuning.NO_CHANCE, odds[:, NO_FENCE].min())
    return both.only(is_possible), odds[is_possible]


def see_boxes(planes: Array, row: HammerRow) -> Array:
    """Return the chances that each hammer, and then the box, is bare, marked or covered."""
    pictures = [straighten(planes, row.warp, each) for each in inputs.box_windows(row.place)]
    return networks.box_chances(inputs.box_layers(pictures, row.place))
