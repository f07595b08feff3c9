"""The wood under the game: its grain, and the inlaid border. Lengths are pitches."""

import math
from collections.abc import Iterator
from itertools import pairwise

from rollwrite.core.lengths import POINT
from rollwrite.games.wahoo.board import art
from rollwrite.games.wahoo.board.geometry import BoardGeometry
from rollwrite.games.wahoo.board.outline import Outline
from rollwrite.games.wahoo.board.palette import Palette
from rollwrite.games.wahoo.rules.track import BASE
from rollwrite.page.shapes import Path, Point, Shape, Step, Style, between, rounded, toward

_DIGIT = 0.56  # the widest digit, as a share of its size
_WIDEST = 0.46
_ROUNDING = 0.42
_RIM = 0.035


def border_width(geometry: BoardGeometry) -> float:
    """What the holes and their numbers leave."""
    board = geometry.board
    digits = len(str(board.track)) * _DIGIT * geometry.number_size * POINT
    numbers = (geometry.number_gap + digits) / geometry.pitch + 0.05
    corners = (
        board.on_arm(n, x, board.arm_length - 1) for n in range(board.seats) for x in (-2, 2)
    )
    room = min(geometry.edge - 0.7, min(map(geometry.outline.room, corners)) - numbers)
    return min(_WIDEST, max(2 * _RIM, room))


def rim(geometry: BoardGeometry, palette: Palette) -> Shape:
    """Drawn a little inside, so that its line stays within the outline."""
    return _along(geometry, _RIM, Style(palette.fill(palette.dark), palette.dark, _RIM))


def plank(geometry: BoardGeometry, palette: Palette) -> list[Shape]:
    width = border_width(geometry)
    if palette.saves_ink:
        shapes = [_along(geometry, width, Style(None, palette.dark, 0.015))]
    else:
        shapes = [
            _along(geometry, width, Style(palette.plank)),
            *_grain(geometry.outline.inset(width), palette),
            _along(geometry, width, Style(None, palette.dark, 0.04)),
        ]
    return [*shapes, *_inlay(geometry, palette, width)] if width > 0.2 else shapes


def _along(geometry: BoardGeometry, inset: float, style: Style) -> Shape:
    outline = geometry.outline.inset(inset)
    if not outline.cuts:
        return art.disc((0, 0), outline.radius, style)
    return rounded(outline.corners(), max(0.04, min(1, geometry.edge) * _ROUNDING - inset), style)


def _grain(outline: Outline, palette: Palette) -> Iterator[Shape]:
    """Growth rings, as a plank cut along the trunk shows them."""
    reach = max(max(abs(x), abs(y)) for x, y in outline.corners())
    weights: tuple[list[Step], list[Step]] = [], []
    height, ring = -reach, 0
    while height < reach:
        ring += 1
        height += 0.25 + 0.13 * math.sin(ring * 0.9) + 0.07 * math.sin(ring * 2.3)
        weights[ring % 3 == 0].extend(_ring(outline, height, reach))
    for steps, width in zip(weights, (0.016, 0.04), strict=True):
        yield Path(steps, Style(None, palette.grain, width))


def _ring(outline: Outline, height: float, reach: float) -> list[Step]:
    def at(x: float) -> Point:
        sway = 0.3 * math.sin(x * 0.3 + height * 0.5) + 0.09 * math.sin(x * 0.8 - height * 1.1)
        return x, height + sway

    def handle(x: float, step: float) -> Point:
        return x + step, at(x)[1] + (at(x + 0.01)[1] - at(x)[1]) * step / 0.01

    def end(inside: float, outside: float) -> float:
        for _ in range(7):
            middle = (inside + outside) / 2
            inside, outside = (
                (middle, outside) if outline.room(at(middle)) > 0 else (inside, middle)
            )
        return inside

    steps: list[Step] = []
    count = math.ceil(reach / 1.2)
    for left, right in pairwise(n * (reach + 0.1) / count for n in range(-count, count + 1)):
        starts, ends = outline.room(at(left)) > 0, outline.room(at(right)) > 0
        if not (starts or ends) or (starts and ends and outline.room(at((left + right) / 2)) < 0):
            continue
        left, right = left if starts else end(right, left), right if ends else end(left, right)
        third = (right - left) / 3
        if not steps or steps[-1][1][-1] != at(left):
            steps.append(("M", (at(left),)))
        steps.append(("C", (handle(left, third), handle(right, -third), at(right))))
    return steps


def _inlay(geometry: BoardGeometry, palette: Palette, width: float) -> Iterator[Shape]:
    """A chain of diamonds, every other one in the colour of the nearest base."""
    board, half = geometry.board, width * 0.29
    bases = [board.xy(seat, BASE) for seat in range(board.seats)]
    pale: list[list[Point]] = []
    coloured: list[list[list[Point]]] = [[] for _ in bases]
    for side in _sides(geometry.outline.inset(width / 2), width):
        for index, (start, end) in enumerate(pairwise(side)):
            x, y = middle = between(start, end, 0.5)
            length = math.dist(start, end)
            across = (end[1] - start[1]) * half / length, (start[0] - end[0]) * half / length
            tips = between(start, end, 0.06), between(start, end, 0.94)
            diamond = [
                tips[0],
                (x + across[0], y + across[1]),
                tips[1],
                (x - across[0], y - across[1]),
            ]
            near, next_near = sorted((math.dist(middle, base), n) for n, base in enumerate(bases))[
                :2
            ]
            shared = index % 2 or next_near[0] - near[0] < 0.01
            (pale if shared else coloured[near[1]]).append(diamond)
    if not palette.saves_ink:
        yield art.patches(pale, Style(palette.plank))
    for diamonds, tones in zip(coloured, palette.seats, strict=True):
        line = tones.own if palette.saves_ink else palette.cream
        yield art.patches(diamonds, Style(palette.fill(tones.own), line, 0.016))


def _sides(outline: Outline, width: float) -> Iterator[list[Point]]:
    """Each side, cut into lengths for its diamonds: an odd number, so that both ends match."""
    length = width * 1.35
    if not outline.cuts:
        count = 8 * round(math.tau * outline.radius / length / 8)
        yield [art.polar((0, 0), 360 * (n + 0.5) / count, outline.radius) for n in range(count + 1)]
        return
    corners = outline.corners()
    for start, end in pairwise([*corners, corners[0]]):
        if math.dist(start, end) > length + width * 0.6:
            start, end = toward(start, end, width * 0.3), toward(end, start, width * 0.3)
            count = round(math.dist(start, end) / length / 2 - 0.5) * 2 + 1
            yield [between(start, end, n / count) for n in range(count + 1)]
