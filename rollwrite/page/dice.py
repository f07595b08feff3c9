"""Where a die has its pips."""

from rollwrite.page.shapes import Box, Point

PIPS = ("4", "08", "048", "0268", "02468", "023568")  # each face's places in a square of nine


def pip_places(box: Box, face: int) -> list[Point]:
    cells = box.cells(3, 3)
    return [cells[int(place)].centre for place in PIPS[face - 1]]
