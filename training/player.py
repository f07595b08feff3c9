"""A simulated player with far more pens and habits than the tests' one, who draws quickly."""

import math
from collections import defaultdict
from typing import Any

import numpy as np
from PIL import Image, ImageFilter
from simulated_pictures.hand import Hand

from rollwrite.bulls.photo.vision.filters import Array

_NOISE = np.random.default_rng(0).uniform(-1, 0.8, 2**20).astype(np.float32)
_PALEST = 0.19  # the darkness below which a pen is made darker, since it would hardly show
_BULLS = ["dot"] * 7 + ["ring"] * 4 + ["cross"] * 4 + ["blob", "blob", "face", "star", "polygon"]


class Player(Hand):
    """Strokes are collected, and put on the paper together by `ink`."""

    def __init__(self, chance: np.random.Generator) -> None:
        super().__init__(None, chance)
        self.layers: dict[tuple[Player, float], list[tuple[Array, float]]] = defaultdict(list)
        self.aim, self.widest_miss = chance.uniform(0.15, 1.25), 2.4
        self.bow = chance.uniform(0.004, 0.026) * self.freehand
        self.wobble = chance.uniform(0.05, 0.75) * self.freehand
        self.overshoot = chance.uniform(0, 1.8) * (chance.random() < 0.35)
        self.bull_mark = chance.choice(_BULLS)

    def take(self, pen: str) -> None:
        super().take(pen)
        chance = self.chance
        self.rubs_out = pen == "pencil"
        if chance.random() < 0.25:
            self.rubs_out &= chance.random() < 0.15
            self.colour = chance.uniform(0.05, 0.95, 3)
            self.colour[chance.integers(3)] *= 0.35
        self.width *= chance.uniform(0.75, 1.25)
        self.opacity *= chance.uniform(0.72, 1.25) if pen == "pencil" else chance.uniform(0.8, 1.1)
        self.opacity *= max(1, _PALEST / self.darkness) ** 0.8
        self.grain *= chance.uniform(0.2, 1.4)
        # How much darker strokes are where they overlap.
        is_flat = pen in ("crayon", "marker") and chance.random() < 0.6
        self.buildup = 1 if is_flat else chance.uniform(1.15, 1.9)

    @property
    def darkness(self) -> float:
        """How dark its line comes out in grey, from 0 to 1."""
        return self.opacity * (1 - self.colour @ (0.3, 0.6, 0.1)) * min(1, self.width / 0.45)

    def stroke(self, *runs: Array, fade: float = 1, smear: float = 0) -> None:
        segments = np.concatenate([np.stack([run[:-1], run[1:]], 1) for run in runs])
        self.layers[self, smear].append((segments, fade * self.chance.uniform(0.75, 1.12)))

    def fence(self, start: Array, end: Array, **look: Any) -> Array:
        chance, length = self.chance, math.dist(start, end)
        way, along = (end - start) / length, np.linspace(0, 1, 48)
        beyond = (chance.normal(0.4, 1, 2) * self.overshoot).clip(-1.8, 3.5)
        most = self.widest_miss - 0.4 * bool(self.overshoot)
        start = start + self.miss(self.aim, most) - beyond[0] * way
        end = end + self.miss(self.aim, most) + beyond[1] * way
        bow = np.clip(chance.normal(0, self.bow) * length, -6, 6)
        aside = bow * np.sin(np.pi * along ** chance.uniform(0.6, 1.7))
        aside += self.bow * length * chance.normal(0, 0.25) * np.sin(2 * np.pi * along)
        aside += self.wobble * self.wander(48, length / 14 + 1) * np.sin(np.pi * along) ** 0.5 * 0.7
        if self.freehand and chance.random() < 0.25:  # aimed badly, and hooked onto the post
            aside += (
                chance.normal(0, 1 + 2.5 * self.wobble)
                * along
                * (1 - along ** chance.uniform(4, 14))
            )
        normal = way[::-1] * (1, -1)
        points = start + along[:, None] * (end - start) + aside.clip(-7.5, 7.5)[:, None] * normal
        habit, cut = chance.random(), chance.integers(10, 38)
        if habit < 0.04:  # in two goes
            slip = chance.normal(0, 0.5) * np.linspace(1, 0, 48)[:, None] * normal
            self.stroke(points[:cut], (points + slip)[cut + chance.integers(-4, 2) :], **look)
        elif habit < 0.08:  # gone over again
            again = points + np.linspace(*chance.normal(0, 0.35, 2), 48)[:, None] * normal
            self.stroke(points, again[cut * chance.integers(2) :], **look)
        elif habit < 0.14 and not look:  # fading, or with a pen that skips
            stop = cut + chance.integers(1, 9)
            self.stroke(points[: cut + 1], points[stop:])
            self.stroke(points[cut : stop + 1], fade=chance.uniform(0.1 + 0.04 * (stop - cut), 0.7))
        else:
            self.stroke(points, **look)
        return points

    def bull(self, spot: Array) -> None:
        chance, centre = self.chance, spot + self.miss(0.2 + 0.3 * self.aim, 1.3)
        size = (1 + 1.7 * self.bull_size) * chance.uniform(0.8, 1.2)
        if self.bull_mark == "dot" and self.bull_size > 0.75:  # a small or a large one
            self.blob(centre, max(0.2, (self.bull_size - 0.66) * 6.5 - self.width / 2), 40)
        elif self.bull_mark in ("dot", "ring", "cross"):
            super().bull(spot + self.miss(0.2, 0.5))
        elif self.bull_mark == "blob":
            self.blob(centre, 0.7 * size, chance.integers(8, 30))
        elif self.bull_mark == "star":
            self.stroke(
                *(self.dash(centre, size, angle) for angle in chance.random() + np.arange(3))
            )
        elif self.bull_mark == "polygon":
            angles = chance.uniform(0, 7) + np.linspace(0, 2 * np.pi, 4 + (self.aim > 0.7))
            self.stroke(centre + size * np.stack([np.cos(angles), np.sin(angles)], 1))
        else:
            self.ring(centre, size := size + 0.7)
            for side in (-1, 1):
                self.stroke(centre + size * np.array([(0.6 * side, -0.7), (1.1 * side, -1.5)]))
                self.blob(centre + size * np.array([0.35 * side, -0.2]), 0.2, 4)
            self.stroke(self.dash(centre + np.array([0, 0.45 * size]), 0.4 * size, 0))

    def blob(self, centre: Array, radius: float, strokes: int) -> None:
        angles = self.chance.uniform(1.2, 3.4, strokes).cumsum()
        radii = (
            radius * self.chance.uniform(0.6, 1.1, (strokes, 1)) * self.chance.uniform(0.75, 1.2, 2)
        )
        self.stroke(centre + np.stack([np.cos(angles), np.sin(angles)], 1) * radii)

    def ink(self, paper: Array, scale: float) -> None:
        """Darken paper that has `scale` pixels to a millimetre, by splatting points of ink."""
        (rows, columns), chance = paper.shape[:2], self.chance
        for (pen, smear), strokes in self.layers.items():
            segments = np.concatenate([each for each, _ in strokes]).astype(np.float32) * scale
            fades = np.repeat([fade for _, fade in strokes], [len(each) for each, _ in strokes])
            ways, width = segments[:, 1] - segments[:, 0], pen.width * scale
            lengths = np.hypot(*ways.T) + 1e-6
            gap = 0.5 if width < 8 else 0.7
            ends = lengths.cumsum()
            travelled = np.arange(0, ends[-1] - 1e-3, gap, np.float32)
            index = np.searchsorted(ends, travelled).clip(0, len(ends) - 1)
            unit = ways[index] / lengths[index, None]
            points = segments[index, 1] - unit * (ends[index] - travelled)[:, None]
            knots = travelled / scale / chance.uniform(4, 25)
            swell = chance.normal(0, 1, int(knots.max(initial=0)) + 2)
            swell = np.interp(knots, np.arange(len(swell)), swell)
            across = np.linspace(-0.5, 0.5, 2 * math.ceil(width / gap) + 1, dtype=np.float32)[1::2]
            aside = across[:, None] * (width * (1 + 0.08 * swell))
            x = (points[:, 0] + aside * unit[:, 1]).astype(int).clip(0, columns - 1)
            y = (points[:, 1] - aside * unit[:, 0]).astype(int).clip(0, rows - 1)
            pressure = fades[index] * (1 - 0.4 * pen.grain * abs(swell)).clip(0.3)
            weights = np.tile(pressure * gap * width / len(across), len(across))
            density = np.bincount((y * columns + x).ravel(), weights, rows * columns)
            if smear:
                layer = Image.fromarray(
                    (density.clip(0, 1) * 255).astype(np.uint8).reshape(rows, -1)
                )
                density = np.ravel(layer.filter(ImageFilter.BoxBlur(smear * scale))) / 255
            [at] = np.nonzero(density > 0)
            grain = 1 + pen.grain * _NOISE[(at + chance.integers(2**20)) % 2**20]
            share = (np.minimum(density[at], pen.buildup) * pen.opacity * grain).clip(0, 1)
            flat = paper.reshape(-1, 3)
            flat[at] = flat[at] * (1 - share[:, None] * (1 - pen.colour))
