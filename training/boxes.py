"""Simulated rows of hammers to learn from, with the box for the end of the game."""

import random
from functools import cache

import numpy as np
from msgspec.structs import replace
from PIL import Image

from rollwrite.bulls.photo.hammers import hammer_row_box
from rollwrite.bulls.photo.inputs import BARE, COVERED, MARKED, box_layers, box_windows
from rollwrite.bulls.photo.layouts import usual_layouts
from rollwrite.bulls.photo.templates import standard_spec
from rollwrite.bulls.photo.vision.filters import Array
from rollwrite.bulls.photo.vision.raster import paint
from rollwrite.bulls.photo.vision.warp import Window
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.geometry import IN_RING, RING, ScorePlace, page_geometry
from rollwrite.bulls.sheet.panels import draw_score
from rollwrite.page.shapes import Box, Circle, Style, line, rectangle
from training.camera import photographed, printed, straightened
from training.fields import any_art, coloured_setup
from training.player import Player

_SCALE = 6.0  # pixels to a millimetre


@cache
def _blank(number: int) -> tuple[Image.Image, ScorePlace, Array]:
    """One of many printed rows, its places, and the millimetres of its corner."""
    chance, spec = random.Random(number), standard_spec()
    is_ringed = number % 7 < 1
    count = chance.choice([3] * 24 + [2, 2, 2, 4, 4, 4, 5, 6, 8] + [0, 1] * (not is_ringed))
    frame = replace(next(iter(usual_layouts(spec, True))).frame, own_hammer=is_ringed)
    spec, setup = replace(spec, rules=replace(spec.rules, hammers=count)), coloured_setup(chance)
    frame = replace(frame, score=frame.score._replace(width=chance.choice((190,) * 6 + (130,))))
    place = page_geometry(spec, frame).score
    box = hammer_row_box(place).inset(-7)
    window = Window.over((box.x + 0.5 / _SCALE, box.y + 0.5 / _SCALE, *box[2:]), _SCALE)
    above, below = place.box.y - chance.uniform(1, 3), place.box.bottom + chance.uniform(1, 3)
    shapes = [
        line(
            [(box.x + chance.uniform(0, 60), above), (box.right, above)],
            Style(None, "#777777", 0.25),
        ),
        rectangle(
            Box(place.box.x, below, 200, 9),
            Style(chance.choice(["#ffffff", "#eeddcc"]), "#aa9988"),
            1,
        ),
        *draw_score(spec, setup, replace(place, hammer_pictures=()) if is_ringed else place),
    ]
    for square in place.hammer_pictures * is_ringed:
        shapes.append(Circle(*square.centre, RING * square.width, Style("#ffffff")))
        shapes.append(art.place(art.ring(setup.ink), *square.centre, square.width))
    background = 255 if chance.random() < 0.8 else chance.uniform(170, 250)
    canvas = np.full((window.rows, window.columns, 3), background, np.float32)
    paint(canvas, shapes, window)
    return Image.fromarray(canvas.round().astype(np.uint8)), place, np.array(box[:2])


def _with_own_art(
    blank: Image.Image, place: ScorePlace, corner: Array, chance: np.random.Generator
) -> Image.Image:
    side = round(IN_RING * place.hammer_pictures[0].width * _SCALE)
    picture = any_art(side, chance).point(lambda tone: 140 + tone * 115 / 255).convert("RGBA")
    blank = blank.copy()
    for square, tilt in zip(place.hammer_pictures, place.tilts, strict=True):
        x, y = (square.centre - corner) * _SCALE
        cos, sin = np.cos(np.radians(tilt)), np.sin(np.radians(tilt))
        affine = cos, sin, side / 2 - cos * x - sin * y, -sin, cos, side / 2 + sin * x - cos * y
        tilted = picture.transform(blank.size, Image.AFFINE, affine, Image.BILINEAR)
        blank.paste(tilted, mask=tilted)
    return blank


def _mark(player: Player, boxes: list[Array], tick: Array) -> list[int]:
    """Cross out some hammers, perhaps tick the box, and return which are marked."""
    chance = player.chance
    count = np.clip(chance.integers(-1, len(boxes) + 2), 0, len(boxes))
    marked = [n < count for n in range(len(boxes))][:: chance.choice((1, 1, -1))]
    way = chance.choice(
        ["cross"] * 3 + ["stroke"] * 7 + ["scribble"] * 5 + ["neat", "blob", "tick", "ring"]
    )
    turn, shrink = chance.uniform(0, np.pi), chance.choice((1,) * 9 + (0.75,))
    for index, (box, is_marked) in enumerate(zip(boxes, marked, strict=True)):
        centre = box[:2] + box[2:] / 2 + player.miss(0.5, 1.2)
        if not is_marked and player.rubs_out and chance.random() < 0.04:  # rubbed out
            look = {"fade": chance.uniform(0.05, 0.18), "smear": chance.uniform(0.3, 0.7)}
            player.stroke(player.dash(centre, 4, 0.8), player.dash(centre, 4, 2.3), **look)
        elif is_marked and way == "neat":
            player.stroke(player.dash(centre, 0.42 * box[2], turn))
        elif is_marked and way == "blob":
            player.blob(centre, chance.uniform(0.3, 0.6) * box[2], chance.integers(6, 40))
        elif is_marked and way == "tick":
            player.tick(centre, chance.uniform(0.4, 0.7) * box[2])
        elif is_marked and way == "ring":
            player.ring(centre, chance.uniform(0.3, 0.62) * box[2])
            marked[index] = chance.random() < 0.7  # so that the network doubts what is meant
        elif is_marked:
            player.strike((*(centre - box[2:] * shrink / 2), *box[2:] * shrink), way)
    centre, size = tick + player.miss(0.4, 1), chance.uniform(1.4, 3.4)
    way = chance.choice(["tick", "tick", "cross", "cross", "stroke", "blob"] + [""] * 7)
    if way == "tick":
        player.tick(centre, size)
    elif way == "cross":
        player.cross(centre, size)
    elif way == "stroke":
        player.stroke(player.dash(centre, size, chance.uniform(0, np.pi)))
    elif way == "blob":
        player.blob(centre, size * 0.7, chance.integers(6, 30))
    return [MARKED if each else BARE for each in (*marked, way)]


def box_example(seed: int) -> tuple[Array, Array, Array]:
    """Each hammer and the box: its layers times 63, where it is written on, and what it is."""
    chance = np.random.default_rng([12, seed])
    blank, place, corner = _blank(int(chance.integers(140)))
    if place.ringed:
        blank = _with_own_art(blank, place, corner, chance)
    paper, player = printed(blank, chance), Player(chance)
    if chance.random() < 0.35:  # a scribble is then a flat patch, like a part of the print
        player.buildup = 1
    boxes = [np.array(box) - (*corner, 0, 0) for box in place.hammers]
    right = np.array(_mark(player, boxes, place.game_over.centre - corner))
    bare = paper.min(2)
    player.ink(paper, _SCALE)
    written = Image.fromarray(np.uint8(255) * (paper.min(2) < 0.9 * bare))
    picture, things, shine = photographed(paper, _SCALE, chance, 0.8 * player.darkness, 0.08)
    error, size = (
        chance.choice((0.06, 0.06, 0.12, 0.12, 0.25, 0.5, 1)),
        np.array(blank.size) / _SCALE,
    )
    shift, strain = chance.normal(0, error, 2), chance.normal(0, error, (2, 2)) / size.max()
    pictures, inks = [], []
    for index, window in enumerate(box_windows(place)):
        start = window.millimetres(np.full(2, -0.5)) - corner
        start += shift + strain @ (start - size / 2)
        affine = np.column_stack([(np.eye(2) + strain) / window.scale, start]) / size[:, None]
        side = window.columns, window.rows
        pictures.append(np.moveaxis(straightened(picture, side, affine), 2, 0))
        inks.append(straightened(written, side, affine).reshape(32, 2, 32, 2).max((1, 3)))
        for mask, most in ((things, 0.2), (shine, 0.7)):
            if (
                mask.getbbox()
                and straightened(mask, side, affine)[15:49, 15:49].mean() > 255 * most
            ):
                right[index] = COVERED
    return np.rint(box_layers(pictures, place) * 63).astype(np.int8), np.array(inks), right
