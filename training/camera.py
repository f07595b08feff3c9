"""A simulated printer and camera for a piece of a sheet, and the reader's straightening of it."""

import math
from io import BytesIO

import numpy as np
from PIL import Image, ImageChops, ImageFilter
from simulated_pictures.things import glare, lay

from rollwrite.bulls.photo.vision.filters import Array
from rollwrite.page.shapes import turned

_NOISE = np.random.default_rng(1).normal(0, 1, (1400, 1400)).astype(np.float32)
_THINGS = ["pencil"] * 7 + ["dice"] * 5 + ["thumb", "thumb", "other", "other"]


def printed(blank: Image.Image, chance: np.random.Generator) -> Array:
    """The print in one printer's tones, perhaps grey, streaked or with its back showing through."""
    if is_grey := chance.random() < 0.45:
        blank = blank.convert("L").convert("RGB")
    gain, black = math.exp(chance.uniform(-0.7, 0.75)), chance.uniform(0, 0.3) * chance.random()
    tones = 255 * (black + (1 - black) * (np.arange(256) / 255) ** gain)
    blank = blank.point(tones.round().astype(int).tolist() * 3)
    if is_grey and chance.random() < 0.45:
        blank = _screened(blank, chance)
    if chance.random() < 0.1:
        back = blank.transpose(Image.FLIP_LEFT_RIGHT).reduce(4).resize(blank.size, Image.BILINEAR)
        back = ImageChops.offset(back, *chance.integers(0, 500, 2).tolist())
        blank = Image.blend(blank, ImageChops.multiply(blank, back), chance.uniform(0.03, 0.16))
    paper = np.array(blank)
    for _ in range(chance.integers(3, 60) * (chance.random() < 0.1)):  # a photocopier's specks
        (y, x), side = chance.integers(0, paper.shape[:2]), chance.integers(1, 4)
        paper[y : y + side, x : x + side] = chance.integers(30, 180)
    return paper


def _screened(grey: Image.Image, chance: np.random.Generator) -> Image.Image:
    """Tones as a laser printer's dots, or as the coarser moiré that a camera makes of those."""
    y, x = np.indices(grey.size[::-1], np.float32)
    pitch = math.exp(chance.uniform(-1.2, 1.1))  # radians to a pixel
    cos, sin = turned((pitch, 0), chance.uniform(0, 90))
    x += y * y * float(chance.normal(0, 0.0005))
    ratio = math.exp(chance.normal(0, 0.7))  # of the pitch across to that along
    screen = np.cos(cos * x + sin * y) + np.cos((cos * y - sin * x) * ratio)
    tones = np.asarray(grey.getchannel(0), np.float32)
    dots = (tones - 127 - 63 * screen).clip(-12, 12) * (255 / 24) + 127.5
    strength = float(chance.uniform(0.2, 0.7) * min(1, 0.4 + pitch / 3))
    dots[tones > 253] = 255
    return Image.fromarray((tones + strength * (dots - tones)).astype(np.uint8)).convert("RGB")


def photographed(
    paper: Array, scale: float, chance: np.random.Generator, pen: float, covers: float
) -> tuple[Image.Image, Image.Image, Image.Image]:
    """Return a picture of paper with `scale` pixels to a millimetre, and masks of things and glare.

    `pen` is the darkness of its lines, and `covers` the chance that something hides a part.
    """
    picture, is_scan = Image.fromarray(paper), chance.random() < 0.27
    things, shine = Image.new("L", picture.size), Image.new("L", picture.size)
    if not is_scan and chance.random() < covers:
        kind = chance.choice(_THINGS)
        for _ in range(chance.integers(1, 4) if kind == "dice" else 1):
            centre = np.array(picture.size) / scale * chance.uniform(-0.08, 1.08, 2)
            things = ImageChops.lighter(things, lay(picture, scale, kind, centre, chance))
    shrink = chance.uniform(0.4, 0.75) if chance.random() < 0.15 else chance.uniform(0.75, 1.1)
    size = (
        np.rint(np.array(picture.size) * shrink * chance.uniform(0.85, 1, 2)).astype(int).tolist()
    )
    sampling = Image.NEAREST if shrink > 0.75 and chance.random() < 0.12 else Image.HAMMING
    picture, scale = picture.resize(size, sampling), scale * shrink
    if not is_scan or chance.random() < 0.3:
        picture = ImageChops.multiply(picture, _light(size, scale, chance, is_scan))
    if not is_scan and chance.random() < 0.7 * covers:
        shine = glare(picture, scale, np.array(size) * chance.uniform(0, 1, 2), chance)
    softness = chance.uniform(0.03, 0.14 if is_scan else chance.choice([0.2, 0.34] * 12 + [0.6]))
    picture = picture.filter(ImageFilter.GaussianBlur(softness * scale))
    if not is_scan and chance.random() < 0.12:  # a shaking hand
        shift = chance.normal(0, 0.25 * scale, 2).clip(-2, 2).round().astype(int).tolist()
        picture = Image.blend(picture, ImageChops.offset(picture, *shift), 0.5)
    picture = ImageChops.add(
        picture, _grain(size, chance, min(4 if is_scan else 7, 20 * pen)), offset=-128
    )
    if chance.random() < 0.3:
        radius, percent = chance.uniform(1, 2.5), int(chance.integers(30, 130))
        picture = picture.filter(ImageFilter.UnsharpMask(radius, percent, 0))
    if is_scan:
        picture = _scanned(picture, chance, pen)
    content = BytesIO()
    picture.save(content, "JPEG", quality=int(chance.integers(45, 96)))
    return Image.open(content).convert("RGB"), things, shine


def _noise(shape: tuple[int, int], chance: np.random.Generator) -> Array:
    top, left = chance.integers(0, np.subtract(_NOISE.shape, shape))
    return _NOISE[top : top + shape[0], left : left + shape[1]]


def _grain(size: list[int], chance: np.random.Generator, most: float) -> Image.Image:
    amount, coarse = chance.uniform(0.3, most), chance.choice((1, 1, 2))
    planes = [
        Image.fromarray(
            (128.5 + amount * _noise((size[1] // coarse, size[0] // coarse), chance)).astype(
                np.uint8
            )
        )
        for _ in range(chance.choice((1, 3)))
    ]
    return Image.merge("RGB", planes * (3 // len(planes))).resize(size, Image.BILINEAR)


def _light(
    size: list[int], scale: float, chance: np.random.Generator, is_scan: bool
) -> Image.Image:
    """A lamp's colour and fall, shadows, folds and crumples."""
    y, x = np.indices((size[1] // 2, size[0] // 2), np.float32) * np.float32(2 / scale)
    x, y = x - x.mean(), y - y.mean()

    def beyond(angle: float, offset: float) -> Array:
        return x * math.cos(angle) + y * math.sin(angle) - float(offset)

    def mottle(cells: int) -> Array:
        coarse = Image.fromarray(_noise((cells, cells), chance).copy())
        return np.asarray(coarse.resize(x.shape[::-1], Image.BICUBIC))

    light, shade = 1 + mottle(2) * chance.uniform(0, 0.05), np.zeros_like(x)
    if chance.random() < 0.25:
        light *= 1 + mottle(chance.integers(5, 40)) * chance.uniform(0.005, 0.035)
    if not is_scan and chance.random() < 0.4:
        angle, edge = chance.uniform(0, 7), math.exp(chance.uniform(-0.5, 3))
        inside = beyond(angle, chance.uniform(-35, 35)) + mottle(4) * chance.uniform(
            0, 6
        ) * chance.integers(2)
        if chance.random() < 0.5:
            inside = np.minimum(
                inside, beyond(angle + chance.uniform(1, 3), chance.uniform(-45, 0))
            )
        shade = chance.uniform(0.1, 0.62) * (1 + np.tanh(inside / edge)) / 2
    for axis in (0, 1):
        if chance.random() < 0.25:
            angle = axis * math.pi / 2 + chance.normal(0, 0.015 if chance.random() < 0.75 else 1)
            off = beyond(angle, chance.uniform(-0.75, 0.75) * x.max())
            light *= 1 + chance.uniform(-0.08, 0.08) * np.tanh(off / chance.uniform(0.3, 1.5))
            light *= 1 - chance.uniform(-0.06, 0.26) * np.exp(
                -((off / chance.uniform(0.25, 0.7)) ** 2)
            )
    lamp = (
        np.ones(3)
        if is_scan
        else np.array([1, 1, 1])
        - chance.choice((0, 0.5, 1))
        * chance.uniform(0, 1)
        * np.array([(0, 0.16, 0.48), (0.36, 0.2, 0), (0.08, 0, 0.18)][chance.integers(3)])
    )
    lamp = lamp * (0.99 if is_scan else chance.uniform(0.5, 0.97)) * 255
    planes = (
        (light * (1 - shade * chance.uniform(0.88, 1.1)) * float(tone)).clip(0, 255)
        for tone in lamp
    )
    planes = [Image.fromarray(plane.astype(np.uint8)) for plane in planes]
    return Image.merge("RGB", planes).resize(size, Image.BILINEAR)


def _scanned(picture: Image.Image, chance: np.random.Generator, pen: float) -> Image.Image:
    """With the pale tones burnt out, or in black and white alone if the pen would still show."""
    white, black = chance.uniform(max(205, 255 - 70 * pen), 262), chance.uniform(-20, 60)
    if pen > 0.4 and chance.random() < 0.45:
        black = white = 255 - 255 * chance.uniform(0.14, 0.62 * pen)
    tones = ((np.arange(256) - black) / (white - black + 0.1) * 255).clip(0, 255).astype(int)
    if white == black or chance.random() < 0.5:
        picture = picture.convert("L")
    return picture.point(tones.tolist() * len(picture.mode))


def straightened(picture: Image.Image, size: tuple[int, int], affine: Array) -> Array:
    """Sample a picture as the reader does. `affine` takes a pixel to shares of its size."""
    affine = affine * np.array(picture.size)[:, None]
    if (oversampling := np.hypot(*affine[:, :2]).max()) > 1.7:
        picture = picture.filter(ImageFilter.GaussianBlur(0.33 * float(oversampling)))
    return np.asarray(
        picture.transform(size, Image.AFFINE, affine.ravel().tolist(), Image.BILINEAR)
    )
