"""Specs with their own art and areas, and simulated pictures of games on them."""

import random
from pathlib import Path

import numpy as np
from helpers import spec_file
from PIL import Image
from simulated_pictures import picture_of
from simulated_pictures.samples import marks_of, play, printed

from rollwrite.games import load_spec

DRAGONS = Path(__file__).resolve().parents[1] / "examples/dragon-pens"
AREAS = ["title title name", "A B B", "C D legend", "score score qr"]
PRINTED_BULLS = [
    {"name": name, "bulls": bulls, "value": 3}
    for name, bulls in zip(
        "ABCD",
        (
            [[2, 3], [5, 4]],
            [[1, 1], [3, 5], [6, 3]],
            [[2, 4], [3, 4], [4, 2], [5, 5]],
            [[1, 3], [3, 2], [3, 5], [5, 4], [6, 6]],
        ),
        strict=True,
    )
]


def picture(kind):
    """Write a picture that is hard on the reader: black, busy, or itself a cross."""
    y, x = np.mgrid[:1200, :1200]
    blots = np.random.default_rng(1).integers(0, 2, (8, 8))[y // 150, x // 150]
    light = {"black": x < 0, "busy": blots, "cross": abs(abs(x - 600) - abs(y - 600)) > 90}[kind]
    Image.fromarray((light * 255).astype(np.uint8)).save(f"{kind}.png")
    return f"{kind}.png"


def with_art(kind, rules=None, fields=PRINTED_BULLS, **layout):
    art = {"bull": picture(kind), "hammer": picture(kind), "background": str(DRAGONS / "dusk.svg")}
    keys = {"layout": {"art": art, **layout}, "fields": fields, "rules": rules or {}}
    return load_spec(str(spec_file(**keys)))


def photographed(spec, printing, kind, seed, crossed):
    """Write photo.jpg, of a game with some hammers crossed out, and return its right reading."""
    game = play(spec, random.Random(seed))._replace(hammers_crossed=crossed, game_over=False)
    Path("photo.jpg").write_bytes(picture_of(*printed(spec, printing), [game], kind, seed))
    return marks_of(spec, game)
