"""A page as DXF, in millimetres, with true circles in layers."""

from io import StringIO

from ezdxf import options  # type: ignore[attr-defined]
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new
from ezdxf.layouts.layout import Modelspace
from ezdxf.math import Bezier4P, Vec2
from ezdxf.units import MM

from rollwrite.core.lengths import POINT
from rollwrite.page.shapes import (
    LAYER_COLOURS,
    NOTES,
    Circle,
    Page,
    Path,
    TextRun,
    bounding_box,
    bounds,
    flatten,
    turned,
)

_FLATNESS = 0.02  # how far a polyline may stray from its curve, in millimetres


def render_dxf(page: Page) -> bytes:
    """Write the page as a DXF file. The same page always gives the same bytes."""
    # Otherwise every file gets a new date and identifier.
    before = options.write_fixed_meta_data_for_testing
    options.write_fixed_meta_data_for_testing = True
    try:
        return _render(page)
    finally:
        options.write_fixed_meta_data_for_testing = before


def _render(page: Page) -> bytes:
    document = new("R2010", units=MM)
    space = document.modelspace()
    for name, (_, colour) in LAYER_COLOURS.items():
        document.layers.add(name, color=colour)
    flat = list(flatten(page.shapes, -page.origin[0], -page.origin[1], layer=NOTES))
    for shape, layer in flat:
        if isinstance(shape, Circle):
            centre = (round(shape.x, 4), round(-shape.y, 4))
            space.add_circle(centre, round(shape.radius, 4), dxfattribs={"layer": layer})
        elif isinstance(shape, TextRun):
            _add_text(space, shape, layer)
        elif isinstance(shape, Path):
            _add_path(space, shape, layer)
    box = bounding_box(corner for shape, _ in flat for corner in bounds(shape).corners)
    low, high = (round(box.x, 4), round(-box.bottom, 4)), (round(box.right, 4), round(-box.y, 4))
    # ezdxf copies these to the header as it writes.
    for layout in document.layouts:
        layout.dxf.extmin, layout.dxf.extmax = (*low, 0), (*high, 0)
    space.dxf.limmin, space.dxf.limmax = low, high
    document.set_modelspace_vport(box.height * 1.1, (box.centre[0], -box.centre[1]))
    # ezdxf gathers its classes from a set, whose order changes from run to run.
    document.classes.add_required_classes(document.dxfversion)
    for key in sorted(document.classes.classes):
        document.classes.classes[key] = document.classes.classes.pop(key)
    text = StringIO()
    document.write(text)
    return text.getvalue().encode()


def _add_text(space: Modelspace, text: TextRun, layer: str) -> None:
    # In DXF "%%" and "^" start codes, so they must be escaped.
    plain = text.text.replace("^", "^ ")
    plain = plain.replace("%", "%%%") if "%%" in plain else plain
    entity = space.add_text(
        plain, height=round(text.size * POINT * 0.66, 3), dxfattribs={"layer": layer}
    )
    # Fitted between two points, since the viewer's own font has other widths.
    ends = (turned((x - text.x, 0), text.turn) for x in (text.left, text.left + text.width))
    start, end = ((round(text.x + x, 4), round(-text.y - y, 4)) for x, y in ends)
    entity.dxf.rotation = round(-text.turn % 360, 4)
    entity.set_placement(start, end, align=TextEntityAlignment.FIT)


def _add_path(space: Modelspace, path: Path, layer: str) -> None:
    runs: list[list[Vec2]] = []
    closed: set[int] = set()
    for letter, points in path.steps:
        upright = [Vec2(x, -y) for x, y in points]
        if letter == "M":
            runs.append(upright)
        elif letter == "L":
            runs[-1] += upright
        elif letter == "C":
            runs[-1] += list(Bezier4P([runs[-1][-1], *upright]).flattening(_FLATNESS, 2))[1:]
        else:
            closed.add(len(runs) - 1)
    for index, run in enumerate(runs):
        corners = [(round(point.x, 4), round(point.y, 4)) for point in run]
        space.add_lwpolyline(corners, close=index in closed, dxfattribs={"layer": layer})
