"""The operations of a router or a laser. Programs sort by layer or by colour, so each has both."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollwrite.page.shapes import Circle, Group, Page, Path, Shape, TextRun, flatten

HOLES, OUTLINE, MARKS, NOTES = "HOLES", "OUTLINE", "MARKS", "NOTES"
# In the order of the work, since a board that has been cut out no longer lies still. Each colour
# is one of the basic ones that such programs know, with its number in DXF.
COLOURS = {
    MARKS: ("#000000", 7),
    HOLES: ("#0000ff", 5),
    OUTLINE: ("#ff0000", 1),
    NOTES: ("#00a000", 3),
}


def for_machines(page: Page) -> Page:
    """The page as one group for each operation, all of it in that operation's colour."""
    flat = list(flatten(page.shapes, layer=NOTES))
    groups = [
        Group(_painted((shape for shape, own in flat if own == layer), colour), layer=layer)
        for layer, (colour, _) in COLOURS.items()
    ]
    return replace(page, shapes=groups, outline_text=True)


def _painted(shapes: Iterable[Circle | Path | TextRun], colour: str) -> list[Shape]:
    painted: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, TextRun):
            painted.append(replace(shape, colour=colour))
        else:
            fill, stroke = shape.style.fill and colour, shape.style.stroke and colour
            painted.append(replace(shape, style=shape.style._replace(fill=fill, stroke=stroke)))
    return painted
