"""A page as DXF, in millimetres, with true circles in layers."""

from io import StringIO

from ezdxf import options  # type: ignore[attr-defined]
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new
from ezdxf.layouts.layout import Modelspace
from ezdxf.math import Bezier4P, Vec2
from ezdxf.units import MM

from rollwrite.core.lengths import POINT
from rollwrite.page.shapes import Circle, Page, Path, Text, flatten

_FLATNESS = 0.02


def render_dxf(page: Page) -> bytes:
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
    for shape, layer in flatten(page.shapes, -page.origin[0], -page.origin[1], layer="0"):
        if layer not in document.layers:
            document.layers.add(layer, color=len(document.layers) % 6 + 1)
        if isinstance(shape, Circle):
            centre = (round(shape.x, 4), round(-shape.y, 4))
            space.add_circle(centre, round(shape.radius, 4), dxfattribs={"layer": layer})
        elif isinstance(shape, Text):
            _add_text(space, shape, layer)
        else:
            _add_path(space, shape, layer)
    document.set_modelspace_vport(page.height * 1.1, (page.width / 2, page.height / 2))
    # ezdxf gathers its classes from a set, whose order changes from run to run.
    document.classes.add_required_classes(document.dxfversion)
    for key in sorted(document.classes.classes):
        document.classes.classes[key] = document.classes.classes.pop(key)
    text = StringIO()
    document.write(text)
    return text.getvalue().encode()


def _add_text(space: Modelspace, text: Text, layer: str) -> None:
    # In DXF "%%" and "^" start codes, and these are the ways to write them plainly.
    plain = text.text.replace("^", "^ ")
    plain = plain.replace("%", "%%%") if "%%" in plain else plain
    entity = space.add_text(
        plain, height=round(text.size * POINT * 0.66, 3), dxfattribs={"layer": layer}
    )
    # Fitted between two points, since the reader's own font has other widths.
    start, end = ((round(x, 4), round(-text.y, 4)) for x in (text.left, text.left + text.width))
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
