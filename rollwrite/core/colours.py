"""Colours, which inside rollwrite are always `#rrggbb`."""

import re

from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Quoted, suggestion, translations

WHITE = "#ffffff"
BLACK = "#000000"
NAMED = {
    "black": BLACK,
    "blue": "#1f63b5",
    "brown": "#7a4a21",
    "gold": "#c9981a",
    "gray": "#7d7d7d",
    "green": "#2c8a4b",
    "grey": "#7d7d7d",
    "lime": "#8cc63f",
    "maroon": "#7d1f2e",
    "navy": "#1b2f66",
    "olive": "#6f7a23",
    "orange": "#ea7a1a",
    "pink": "#e0609f",
    "purple": "#7a45a5",
    "red": "#cf2e2a",
    "silver": "#b4b8bd",
    "tan": "#c9a673",
    "teal": "#158a8c",
    "turquoise": "#2bb8bd",
    "violet": "#8f5fd0",
    "white": WHITE,
    "yellow": "#f0c020",
}


def parse_colour(text: str) -> str:
    """Turn a colour's name, `#rgb` or `#rrggbb` into `#rrggbb`."""
    clean = text.strip().lower()
    if re.fullmatch("#[0-9a-f]{3}", clean):
        return "#" + "".join(digit * 2 for digit in clean[1:])
    if re.fullmatch("#[0-9a-f]{6}", clean):
        return clean
    if clean in NAMED:
        return NAMED[clean]
    for name, colour in NAMED.items():
        if clean in translations(name):
            return colour
    hint = suggestion(clean, NAMED, Message("spec.colour_hint"))
    raise RollwriteError(Message("spec.not_a_colour", text=Quoted(text), hint=hint))


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def mix(colour: str, other: str, share: float) -> str:
    """Blend two colours, taking `share` of the first."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex()


def tint(colour: str, share: float) -> str:
    """Blend a colour with white, taking `share` of the colour."""
    return mix(colour, WHITE, share)


def lightness(colour: str) -> float:
    """Return the grey that a black-and-white printer makes of a colour, from 0 to 1."""
    red, green, blue = channels(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def deepened(colour: str, lightest: float = 0.42) -> str:
    """Darken a colour until it is readable on white."""
    light = lightness(colour)
    return colour if light <= lightest else mix(colour, BLACK, lightest / light)
