"""A map of where things are on a page, as `--map` writes it."""

from collections.abc import Mapping
from typing import Any

from rollwrite.page.shapes import Box

# Nested dicts and lists, as JSON has them. A `Box` is a box, and any other tuple is a point.
PageMap = Mapping[str, Any]


def moved(places: PageMap, x: float, y: float, scale: float = 1) -> PageMap:
    """The map of shapes that were put into a `Group` with this place and scale."""

    def move(value: object) -> object:
        if isinstance(value, tuple):
            point = x + value[0] * scale, y + value[1] * scale
            is_box = isinstance(value, Box)
            return Box(*point, value[2] * scale, value[3] * scale) if is_box else point
        if isinstance(value, Mapping):
            return moved(value, x, y, scale)
        return [*map(move, value)] if isinstance(value, list) else value

    return {key: move(value) for key, value in places.items()}
