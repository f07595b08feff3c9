"""Simulated fields to learn from, each with its right maps, bulls and fences."""

import math
import random
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageDraw
from simulated_pictures.mess import colour_in, cross_out, hatch, pen_round

from rollwrite.bulls.photo import inputs
from rollwrite.bulls.photo.inputs import (
    CELLS,
    FENCE,
    MARGIN,
    NO_FENCE,
    PIXELS,
    TAKEN_BACK,
    field_lines,
    ink_layers,
)
from rollwrite.bulls.photo.templates import plain_setup, standard_spec
from rollwrite.bulls.photo.vision.filters import Array, blur, dilate, splat
from rollwrite.bulls.photo.vision.raster import paint
from rollwrite.bulls.photo.vision.warp import Window
from rollwrite.bulls.rules.geometry import Grid, grid_of
from rollwrite.bulls.rules.model import SIDES, Field, Size
from rollwrite.bulls.sheet.field_view import FieldView
from rollwrite.bulls.sheet.geometry import OWN_BULL
from rollwrite.page.setup import PageSetup
from training.camera import photographed, printed, straightened
from training.player import Player

# Rows, columns and the posts' gap, as often as each is to be seen.
GRIDS = [(6, 6, 1)] * 23 + [(4, 4, 1), (8, 8, 1)] * 3 + [(4, 6, 1), (6, 6, 0.5), (3, 4, 0.5)]
_ALONG_THE_HEDGE, _COLOURED, _HATCHED, _SLOPPY = 0.3, 0.2, 0.06, 0.15  # shares of the fields
_COVERED = 0.1  # the chance that a thing lies on a photographed field
_PAPER_PIXELS, _PAPER_MARGIN = 48, 0.75  # to a grid step, and in grid steps


class Example(NamedTuple):
    layers: Array  # times 63, as bytes
    maps: Array  # times 255, as bytes
    bulls: Array  # for each spot: 1, 0, or -1 if it is not to be read
    fences: Array  # for each possible one: NO_FENCE, FENCE or TAKEN_BACK
    step: float  # in millimetres


def grid_number(number: int) -> Grid:
    rows, columns, gap = GRIDS[number % len(GRIDS)]
    return grid_of(Size(rows, columns), gap)


def coloured_setup(chance: random.Random) -> PageSetup:
    """The standard colours, or a spec's own."""
    setup = plain_setup(chance.random() < 0.22)
    if chance.random() < 0.2:
        return replace(setup, accent=_colour(chance, 150), ink=_colour(chance, 70))
    return setup


def _colour(chance: random.Random, lightest: int) -> str:
    return "#" + bytes(chance.randrange(lightest) for _ in range(3)).hex()


@cache
def _blank(grid: Grid, number: int) -> tuple[Image.Image, float, Field]:
    """One of many printed fields of this grid, its step in millimetres, and what is on it."""
    chance, spec = random.Random(number), standard_spec()
    sizes = (
        [(9.8, 11.5)] * 3 + [(7, 8)] * 3 + [(7, 9.5), (11.5, 16)]
        if grid.size.rows > 4
        else [(9, 16), (14, 26)]
    )
    step = chance.uniform(*chance.choice(sizes))
    spots = chance.sample(grid.spots, 9)
    field = replace(
        Field("", 0, 0, grid.size),
        bulls=tuple(spots[: chance.randint(2, 6)]) if chance.random() < 0.2 else 3,
        ponds=tuple(spots[6 : 6 + chance.randint(1, 3) * (chance.random() < 0.15)]),
        missing_posts=tuple(map(str, chance.sample(grid.posts, 3 * (chance.random() < 0.12)))),
    )
    if chance.random() < 0.2:
        spec = replace(spec, layout=replace(spec.layout, hedge=_colour(chance, 200)))
    view = FieldView(coloured_setup(chance), spec, grid, step)
    scale, border = _PAPER_PIXELS / step, view.hedge - _PAPER_MARGIN * step
    corner = border + 0.5 / scale
    window = Window.over((corner, corner, view.width - 2 * border, view.height - 2 * border), scale)
    canvas = np.full((window.rows, window.columns, 3), 255, np.float32)
    paint(canvas, view.draw(field, field.fixed_bulls), window)
    return Image.fromarray(canvas.round().astype(np.uint8)), step, field


def any_art(side: int, chance: np.random.Generator) -> Image.Image:
    """What a spec's own picture might be: blots, boxes and lines."""
    art = Image.new("RGB", (2 * side, 2 * side), "white")
    draw = ImageDraw.Draw(art)
    for _ in range(chance.integers(1, 14)):
        points = chance.uniform(-0.1, 1.1, (2, 2)) * 2 * side
        colour = tuple((chance.integers(0, 256, 3) * chance.random()).astype(int).tolist())
        if (kind := chance.integers(5)) > 1:
            draw.line(points.ravel().tolist(), colour, int(chance.integers(1, side // 3 + 2)))
        else:
            (draw.ellipse, draw.rectangle)[kind](np.sort(points, 0).ravel().tolist(), colour)
    if chance.random() < 0.15:
        for ends in ((0, 0, 2 * side, 2 * side), (0, 2 * side, 2 * side, 0)):
            draw.line(ends, colour, side // 6)
    return art.reduce(2)


class _Drawing:
    """One field as it is drawn on, in millimetres from the corner of its piece of paper."""

    def __init__(self, grid: Grid, step: float, field: Field, chance: np.random.Generator) -> None:
        self.lines, self.chance, self.step = field_lines(grid), chance, step
        self.player = Player(chance)
        if chance.random() < _SLOPPY:
            self.player.widest_miss = min(0.32 * step, 4)
            self.player.aim = self.player.widest_miss * chance.uniform(0.4, 0.75)
        self.posts, self.spots, self.ends = (
            ((each + 0.5) / CELLS - MARGIN + _PAPER_MARGIN) * step
            for each in (self.lines.posts, self.lines.spots, self.lines.ends)
        )
        self.icons = [grid.spots.index(spot) for spot in (*field.fixed_bulls, *field.ponds)]
        free = [index for index in chance.permutation(len(self.spots)) if index not in self.icons]
        self.is_played = chance.random() < 0.95
        self.drawn_bulls = free[
            : chance.integers(2, 8) * (self.is_played and not field.fixed_bulls)
        ]
        self.bulls = self.spots[self.drawn_bulls + self.icons[: len(field.fixed_bulls)]]
        self.fences = np.full(len(self.ends), NO_FENCE, np.int8)
        self.long_lines: list[Array] = []
        self.crossings: list[Array] = []
        self.is_coloured = False

    def choose_fence(self, through_bull: bool, on_grid: float = 1) -> int:
        """Any that is not drawn. Some lie close to another, or along a side, which is hardest."""
        ways = self.ends[:, 1] - self.ends[:, 0]
        normals = ways[:, ::-1] * (1, -1) / np.hypot(*ways.T)[:, None]
        gaps = abs(((self.bulls[:, None] - self.ends[:, 0]) * normals).sum(-1)).min(0, initial=9)
        odds = np.where((gaps < 0.01) == through_bull, 1, 0.01)
        odds *= [0.008 if start.side == end.side else 1 for start, end in self.lines.fences]
        odds *= np.where(abs(ways).min(1) < 0.01, on_grid, 1)
        drawn = self.ends[self.fences != NO_FENCE]
        uses = (abs(self.ends[:, :, None] - drawn.reshape(-1, 2)).sum(-1) < 0.01).sum(-1)
        odds *= np.array([1, 0.3, 0.01])[uses.clip(0, 2)].prod(1)
        if len(drawn) and self.chance.random() < 0.06:
            apart = [np.hypot(*(self.ends - drawn[-1, ::way]).T).sum(0) for way in (1, -1)]
            odds *= np.where(np.minimum(*apart) < 2.1 * self.step, 300, 1)
        odds *= self.fences == NO_FENCE
        return int(self.chance.choice(len(odds), p=odds / odds.sum()))

    def play(self) -> None:
        chance, player = self.chance, self.player
        other = player.with_pen(chance.choice(["pencil", "ballpoint", "felt"]))
        marker = other if chance.random() < 0.12 else player
        for index in self.drawn_bulls:
            marker.bull(self.spots[index])
            if chance.random() < 0.015:
                marker.bull_mark = chance.choice(["dot", "ring", "cross"])
        mixes_pens, most = chance.random() < 0.08, len(self.posts) // 2 + 2
        # A second pencil would be a pale fence of any paleness, even that of one rubbed out.
        mixes_pens &= not (player.rubs_out and other.rubs_out)
        pale = 0.008 if player.rubs_out else 0.035
        for _ in range(chance.integers(0 if chance.random() < 0.15 else 5, most) * self.is_played):
            look = {"fade": chance.uniform(0.3, 0.65)} if chance.random() < pale else {}
            # A pale one that is level or upright looks like a fold, or a line of the grid.
            index = self.choose_fence(chance.random() < 0.035, 8 if look else 1)
            pen = other if mixes_pens and chance.random() < 0.35 else player
            self.long_lines.append(pen.fence(*chance.permutation(self.ends[index]), **look))
            self.fences[index] = FENCE
        if self.is_played and chance.random() < _ALONG_THE_HEDGE:
            self.draw_along_the_hedge()
        standing = self.ends[self.fences == FENCE]
        if len(standing):
            self.annotate(standing)
            self.fill_pens(standing, other)
            self.make_mistakes(other)

    def draw_along_the_hedge(self) -> None:
        """One fence that nearly touches the next post, and perhaps one to that post as well."""
        ways = np.sort(abs(self.ends[:, 1] - self.ends[:, 0]), 1) / self.step
        is_flat = (ways[:, 0] > 0.1) & (ways[:, 0] < 1.1) & (ways[:, 1] > 1.9)
        is_flat &= [
            SIDES.index(a.side) % 2 != SIDES.index(b.side) % 2 for a, b in self.lines.fences
        ]
        first = self.chance.choice(np.flatnonzero(is_flat))
        apart = np.hypot(*(self.ends - self.ends[first]).T).sum(0) / self.step
        beside = self.chance.permutation(np.flatnonzero(is_flat & (abs(apart - 1) < 0.01)))
        for index in (first, *beside[: self.chance.integers(2)]):
            if self.fences[index] == NO_FENCE:
                self.long_lines.append(
                    self.player.fence(*self.chance.permutation(self.ends[index]))
                )
                self.fences[index] = FENCE

    def annotate(self, standing: Array) -> None:
        """Tick or ring the used posts, number the fences, and tick or ring the bulls."""
        chance, player = self.chance, self.player
        habit = chance.choice([""] * 6 + ["ring", "ring", "tick", "dash", "cross", "blob"])
        for post in standing.reshape(-1, 2):
            if habit == "ring":
                player.ring(post + player.miss(0.3, 0.8), chance.uniform(1.5, 2.9))
            elif habit == "tick":
                player.tick(post + player.miss(0.6, 1.5), chance.uniform(1.5, 2.7))
            elif habit == "dash":
                player.stroke(player.dash(post, 2.3, chance.normal(2.3, 0.3)))
            elif habit == "cross":
                player.cross(post + player.miss(0.5, 1.5), chance.uniform(1.3, 2.5))
            elif habit == "blob":
                player.blob(post, chance.uniform(0.6, 1.3), 14)
        is_numbered = chance.random() < 0.4
        for number, points in enumerate(self.long_lines * is_numbered, 1):
            way = (points[-1] - points[0]) / math.dist(points[0], points[-1])
            # Of a few places beside the fence take the nearest to a spot, which is the hardest.
            places = points[chance.integers(6, 42, 3)] + way[::-1] * (1, -1) * chance.choice(
                (-2.6, 2.6)
            )
            at = min(places, key=lambda place: np.hypot(*(self.spots - place).T).min())
            if all(math.dist(at, bull) > 3.2 for bull in self.bulls):
                player.write(str(number), at, chance.uniform(2.2, 3.6))
        habit = chance.random()
        for bull in self.bulls[: chance.integers(1, 8)]:
            if habit < 0.04:
                player.ring(bull, chance.uniform(2.6, 4))
            elif habit < 0.08:
                player.tick(bull + chance.choice((-1, 1), 2) * chance.uniform(2, 3.5, 2), 2)

    def fill_pens(self, standing: Array, other: Player) -> None:
        habit = self.chance.random()
        if habit > _COLOURED + _HATCHED:
            return
        spots = [*self.bulls, *self.spots[self.chance.integers(len(self.spots), size=4)]]
        found = [(pen_round(spot, standing, self.posts), spot) for spot in spots]
        pens = {
            sides.tobytes(): (sides, spot)
            for number, ((sides, is_closed), spot) in enumerate(found)
            if is_closed or (number < len(self.bulls) and self.chance.random() < 0.3)
        }
        if habit < _COLOURED:
            self.is_coloured = True
            colour_in(self.player, pens.values())
            colour_in(self.player, [pen for pen in pens.values() if self.chance.random() < 0.12])
        else:
            hatch(other if self.chance.random() < 0.15 else self.player, pens.values())

    def make_mistakes(self, other: Player) -> None:
        """Lines that are crossed out, rubbed out or given up, and stray marks."""
        chance, player = self.chance, self.player
        for _ in range(chance.choice(4, p=(0.58, 0.32, 0.08, 0.02))):
            index = self.choose_fence(chance.random() < 0.4)
            self.long_lines.append(player.fence(*chance.permutation(self.ends[index])))
            self.crossings += cross_out(
                other if chance.random() < 0.1 else player, self.long_lines[-1]
            )
            self.fences[index] = TAKEN_BACK
        for _ in range(chance.choice(3, p=(0.35, 0.4, 0.25)) * player.rubs_out):
            look = {"fade": chance.uniform(0.08, 0.3), "smear": chance.uniform(0.08, 0.7)}
            player.fence(*self.ends[self.choose_fence(False)], **look)
            if chance.random() < 0.3:
                player.stroke(
                    player.dash(chance.choice(self.spots), 1, chance.uniform(0, 7)), **look
                )
        if chance.random() < 0.2:
            start, end = chance.permutation(self.ends[self.choose_fence(False)])
            stop = start + (end - start) * chance.uniform(0.25, 0.93)
            if np.hypot(*(self.posts - stop).T).min() > player.widest_miss + 1.5:
                self.long_lines.append(player.fence(start, stop))
                if chance.random() < 0.2:
                    self.crossings += cross_out(player, self.long_lines[-1])
        for _ in range(chance.integers(1, 4) * (chance.random() < 0.12)):
            at = chance.choice(self.spots) + chance.choice((-0.5, 0.5), 2) * self.step
            player.stroke(at + chance.normal(0, 0.9, (chance.integers(2, 7), 2)).cumsum(0))


def _samples(runs: list[Array]) -> tuple[Array, Array]:
    """Points half a cell apart along these runs, and the direction at each."""
    starts, ways = (
        np.concatenate(each)
        for each in zip(*((r[:-1], np.diff(r, axis=0)) for r in runs), strict=True)
    )
    lengths = np.hypot(*ways.T) + 1e-6
    travelled = np.arange(0, lengths.sum() - 1e-3, 0.5)
    index = np.searchsorted(lengths.cumsum(), travelled)
    share = 1 - (lengths.cumsum()[index] - travelled) / lengths[index]
    return starts[index] + ways[index] * share[:, None], ways[index]


def _right_maps(
    lines: list[Array], crossings: list[Array], bulls: Array, shape: tuple[int, int]
) -> Array:
    """The maps that the network should give, but for things and glare. Points are in cells."""
    maps = np.zeros((inputs.BULL + 1, *shape), np.float32)
    if lines:
        points, ways = _samples(lines)
        turns = inputs.direction_of(ways)
        for planes in (np.floor(turns), np.floor(turns) + 1):
            weights = 0.5 * (1.45 * (1 - abs(turns - planes))).clip(0, 1)
            planes = planes.astype(int) % inputs.DIRECTIONS
            maps[: inputs.DIRECTIONS] += splat(points, weights, (inputs.DIRECTIONS, *shape), planes)
        maps[: inputs.DIRECTIONS] = blur(maps[: inputs.DIRECTIONS], 0.55) * 1.8
        ends = np.concatenate([line[[0, -1]] for line in lines])
        maps[inputs.LINE_END] = blur(splat(ends, 11, (1, *shape))[0], 1.3)
    if crossings:
        maps[inputs.CROSSING_OUT] = dilate(splat(_samples(crossings)[0], 2, (1, *shape))[0], 1)
    maps[inputs.BULL] = dilate(splat(bulls, 4, (1, *shape))[0], 1)
    return maps.clip(0, 1)


def field_example(grid: Grid, seed: int) -> Example:
    chance = np.random.default_rng(seed)
    blank, step, field = _blank(grid, int(chance.integers(120 if grid.size == (6, 6) else 24)))
    drawing, scale = _Drawing(grid, step, field, chance), _PAPER_PIXELS / step
    if field.fixed_bulls and chance.random() < 0.3:
        blank, art = blank.copy(), any_art(round(OWN_BULL * _PAPER_PIXELS), chance)
        for spot in drawing.bulls:
            blank.paste(art, np.rint(spot * scale - art.width / 2).astype(int).tolist())
    if chance.random() < 0.06:  # the first sheets had solid spots
        draw, radius = ImageDraw.Draw(blank := blank.copy()), min(0.42 * scale, 2)
        tone = (int(chance.integers(70, 190)),) * 3
        for spot in np.delete(drawing.spots, drawing.icons, 0) * scale:
            draw.ellipse([*(spot - radius), *(spot + radius - 1)], tone)
    paper, player = printed(blank, chance), drawing.player
    drawing.play()
    player.ink(paper, scale)
    # A scan in black and white would leave nothing to read in a coloured pen.
    pen = min(player.darkness, 0.4) if drawing.is_coloured else player.darkness
    picture, things, shine = photographed(paper, scale, chance, pen, _COVERED)

    # From a pixel of the field as it is shown to millimetres, with the error of a real fit.
    shape = drawing.lines.shape
    size, error = np.array(shape[::-1]) * PIXELS // CELLS, chance.choice((0.1, 0.1, 0.2, 0.4))
    linear = np.eye(2) * step / PIXELS + chance.normal(0, error, (2, 2)) / size
    middle = (size / 2 / PIXELS - MARGIN + _PAPER_MARGIN) * step + chance.normal(0, error, 2)
    shift = middle - linear @ size / 2
    affine = np.column_stack([linear, shift]) * scale / np.array(blank.size)[:, None]

    def cells(points: Array) -> Array:
        return (points - shift) @ np.linalg.inv(linear).T * CELLS / PIXELS - 0.5

    maps = _right_maps(
        [*map(cells, drawing.long_lines)],
        [*map(cells, drawing.crossings)],
        cells(drawing.spots[drawing.drawn_bulls]),
        shape,
    )
    coarse = affine * (PIXELS / CELLS, PIXELS / CELLS, 1)
    for plane, mask in ((inputs.THING, things), (inputs.GLARE, shine)):
        maps[plane] = straightened(mask, shape[::-1], coarse) / 255 if mask.getbbox() else 0
    maps[inputs.GLARE] = ((maps[inputs.GLARE] - 0.55) / 0.2).clip(0, 1)
    maps[: inputs.THING] *= 1 - maps[inputs.THING]
    bulls = np.zeros(len(drawing.spots), np.int8)
    bulls[drawing.drawn_bulls], bulls[drawing.icons] = 1, -1
    layers = ink_layers(np.moveaxis(straightened(picture, tuple(size), affine), 2, 0).copy())
    return Example(
        np.rint(layers * 63).astype(np.int8),
        np.moveaxis(maps * 255, 0, 2).astype(np.uint8, order="C"),
        bulls,
        drawing.fences,
        step,
    )
