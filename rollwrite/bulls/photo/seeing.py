"""Explain a field's ink as fences, bulls, crossings-out and things, and measure what is left."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo import inputs, networks, tuning
from rollwrite.bulls.photo.close_ups import Sketch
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

    def is_unsure(self, drawn_bulls: int) -> bool:
        chances = np.append(np.exp(self.fences[:, inputs.FENCE]), counted(self.bulls, drawn_bulls))
        is_close = _open(chances, tuning.SECOND_LOOK)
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
        looks.append(_look(layers, fit, drawn_bulls, axes))
        mean = _Look(*(np.divide(sum(each), len(looks)) for each in zip(*looks, strict=True)))
        if not mean.is_unsure(drawn_bulls):
            break
    odds, bulls, hidden, broken, left = mean
    chances = np.exp(odds) * tuning.LINE_PRIORS
    chances /= chances.sum(1, keepdims=True)
    stray = inkiest(left, fit.grid) if _has_stray(left) else None
    covered, glare = hidden.tolist()
    fences = dict(zip(lines.fences, chances, strict=True))
    return SeenField(fences, bulls, covered, glare, broken, stray)


def _has_stray(left: Array) -> bool:
    return bool(left.max(0).sum() > tuning.LONGEST_STRAY * tuning.LINE_WIDTH * CELLS)


def counted(bulls: Array, count: int) -> Array:
    """Turn the spots' log odds into chances, given that a field that was begun has `count`."""
    if not count or bulls.max() < tuning.NOT_BEGUN_ODDS:
        return np.zeros_like(bulls)
    return networks.chance_of(bulls - np.sort(bulls)[-count - 1 :][:2].mean())


def first_look(layers: Array, grid: Grid, step: float) -> tuple[Array, Sketch, Array, Array]:
    """Return a field's maps, its sketch, facts about each line, and each spot's rough log odds."""
    lines, map_odds = inputs.field_lines(grid), networks.field_odds(layers)
    traces, odds = possible_lines(maps := networks.chance_of(map_odds), grid)
    seen = profiles(layers, maps, lines, traces, odds)
    scale, chances = np.float32(2 * np.log(step / 10)), networks.fence_chances(seen, odds)
    sketch = Sketch(np.moveaxis(layers, 2, 0), grid, scale, traces, chances)
    facts = np.insert(seen[:, 16:-16].mean(1), seen.shape[2], scale, 1)
    x, y = inputs.cells_round(lines.spots).T
    return maps, sketch, facts, map_odds[inputs.BULL, y, x].mean(0)


def see_bulls(sketch: Sketch, rough: Array, count: int) -> Array:
    """Return better log odds for the spots. If the `rough` ones leave any open, look closely."""
    if all((rough > odds).sum() == count for odds in tuning.OPEN_SPOT_ODDS):
        return rough
    odds = rough.clip(max=tuning.BARE_SPOT_ODDS)
    if count:
        chosen = np.argsort(-rough)[: max(inputs.SPOTS, 2 * count)]
        odds[chosen] = networks.bull_odds(sketch.of_spots(chosen))
    return odds


def see_lines(sketch: Sketch, facts: Array, bulls: Array) -> Array:
    """Look closely at the lines that are still open, and return better chances for all.

    If that changes much, redraw and look again, since ink that one line has lost is another's.
    """
    first, chances = sketch.chances, sketch.chances.copy()
    for is_last in (False, True):
        for line in _open(chances[:, inputs.FENCE], tuning.WORTH_A_CLOSE_UP):
            close_up = sketch.of_line(line, bulls)
            chances[line] = networks.close_up_chances(close_up, facts[line], first[line])
        if is_last or abs(chances - first)[:, inputs.FENCE].max() < tuning.WORTH_REDRAWING:
            break
        sketch = replace(sketch, chances=chances.copy())
    return chances


def _open(chances: Array, least: float) -> list[int]:
    """Return those of which the other reading has more than this chance."""
    return [*map(int, np.flatnonzero(np.minimum(chances, 1 - chances) > least))]


def _look(layers: Array, fit: FieldFit, drawn_bulls: int, axes: tuple[int, ...]) -> _Look:
    """Look at a field that is flipped along these axes, and flip what is seen back."""
    grid, layers = fit.grid, np.flip(layers, axes)
    maps, sketch, facts, rough = first_look(layers, grid, fit.step)
    lines, traces, bulls = sketch.lines, sketch.traces, see_bulls(sketch, rough, drawn_bulls)
    chances = np.tile([1.0, 0, 0], (len(lines.fences), 1))
    chances[traces.chosen] = see_lines(sketch, facts, counted(bulls, drawn_bulls))
    is_drawn = chances[traces.chosen, NO_FENCE] < 1 - tuning.SLIGHT_CHANCE
    paths, is_fence = traces.paths(lines), chances[traces.chosen, inputs.FENCE] > 0.5
    if is_fence.any():
        fences = traces.only(is_fence)
        for hidden, amount in doubled(layers, lines, fences, paths[is_fence], tuning.NEAR_POST):
            share = np.interp(amount, *tuning.DOUBLE_INK)
            if share > chances[hidden, inputs.FENCE]:
                chances[hidden] = 1 - share, share, 0
    drawn = cells_near(paths[is_drawn], lines, tuning.LINE_REACH)
    margin = round(inputs.MARGIN * CELLS)
    inside = np.zeros(lines.shape, bool)
    inside[margin:-margin, margin:-margin] = True
    ink, dark = maps[: inputs.DIRECTIONS] > 0.5, dilate(layers[..., 0], 1)[::2, ::2]
    on_fences = sample_bilinear(dark, *np.moveaxis(paths[is_fence], 2, 0))
    # What is much paler than the fences is a fold, or was rubbed out.
    usual = np.median(np.pad(dark[drawn & ink.any(0)], (0, 1)))
    is_left = (
        inside & ~drawn & (maps[inputs.CROSSING_OUT] < 0.5) & (dark > tuning.PALEST_STRAY * usual)
    )
    left = np.flip(ink & is_left, tuple(axis + 1 for axis in axes))[:: (-1) ** len(axes)]
    covers = maps[inputs.THING : inputs.GLARE + 1, margin:-margin, margin:-margin]
    return _Look(
        np.log(chances + tuning.NO_CHANCE)[inputs.flipped_fences(grid, axes)],
        np.flip(bulls.reshape(grid.size), axes).ravel(),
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
    kept = _likeliest(odds, tuning.WORTH_TRACING)
    chosen, odds, ink = chosen[kept], odds[kept], maps[: inputs.DIRECTIONS]
    # A pale line's path would stray onto a bold neighbour, so the bold ones are dimmed for it.
    sure = trace(ink, grid, chosen[: len(_likeliest(odds, tuning.SURE_LINE))])
    paths = sure.paths(lines)
    on_paths = sample_bilinear(ink.sum(0), *np.moveaxis(paths[:, 6:-6], 2, 0))
    bold = np.flatnonzero((on_paths > tuning.BOLD_LINE).mean(1) > 0.89)
    if len(bold) == len(chosen):
        return sure, odds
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
