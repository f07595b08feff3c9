"""Reading a PDF back, in millimetres from the top left."""

import math
from itertools import combinations

import pdfplumber
import pypdfium2
import shapely
from PIL import ImageChops

MM = 25.4 / 72


def read(path):
    return pdfplumber.open(path).pages


def size(page):
    return round(float(page.width) * MM, 1), round(float(page.height) * MM, 1)


def text(page):
    """In the order drawn, with single spaces."""
    return " ".join(page.extract_text(use_text_flow=True, x_tolerance=1).split())


def box(thing):
    return tuple(thing[key] * MM for key in ("x0", "top", "x1", "bottom"))


def circles(page):
    """Each as x, y and diameter."""
    found = []
    for curve in page.curves:
        left, top, right, bottom = box(curve)
        kinds = "".join(step[0] for step in curve["path"])
        if kinds == "mcccch" and abs((right - left) - (bottom - top)) < 0.01:
            found.append(((left + right) / 2, (top + bottom) / 2, right - left))
    return found


def of_diameter(page, diameter):
    return [(x, y) for x, y, d in circles(page) if abs(d - diameter) < 0.02]


def posts(page):
    """A post is a ring with a dot in it, 44 to 15 in size."""
    by_place = {}
    for x, y, diameter in circles(page):
        by_place.setdefault((round(x, 1), round(y, 1)), []).append((diameter, x, y))
    found = [
        max(rings)
        for rings in by_place.values()
        if len(rings) == 2 and abs(max(rings)[0] / min(rings)[0] - 44 / 15) < 0.05
    ]
    # The picture in the rules has smaller ones.
    largest = max(found)[0]
    return [(x, y) for diameter, x, y in found if diameter > largest * 0.99]


def least_distance(points):
    return min(math.dist(a, b) for a, b in combinations(points, 2))


def render(path, page=0, dpi=100):
    document = pypdfium2.PdfDocument(path)
    try:
        return document[page].render(scale=dpi / 72).to_pil().convert("RGB")
    finally:
        document.close()


def ink_box(path, page=0):
    picture = ImageChops.invert(render(path, page, 127))
    return tuple(edge / 5 for edge in picture.getbbox())


def safe_area(width, height, margin=6):
    """A4 and Letter keep to what they share."""
    inner = width, height
    if sorted(inner) in ([210, 297], [215.9, 279.4]):
        inner = (210, 279.4) if width < height else (279.4, 210)
    across, down = (width - inner[0]) / 2 + margin, (height - inner[1]) / 2 + margin
    return across, down, width - across, height - down


def within(inner, outer, slack=0.3):
    return all(
        inner[i] >= outer[i] - slack and inner[i + 2] <= outer[i + 2] + slack for i in (0, 1)
    )


def _quads(page):
    """Each letter's corners, from its baseline to the height of a capital, however it is turned."""
    for char in page.chars:
        if char["text"].strip():
            a, b, _, _, x, y = char["matrix"]
            scale = math.hypot(a, b)
            cos, sin, width = a / scale, b / scale, char["adv"] * scale
            size = (char["width"] + char["height"]) / (abs(cos) + abs(sin)) - width
            corners = [(0, 0), (width, 0), (width, size * 0.7), (0, size * 0.7)]
            top = float(page.height) - y
            quad = [
                ((x + u * cos - v * sin) * MM, (top - u * sin - v * cos) * MM) for u, v in corners
            ]
            yield quad, size, char["text"]


def letters(page):
    """Each letter's box, with its size in points."""
    for quad, size, letter in _quads(page):
        xs, ys = zip(*quad, strict=True)
        yield (min(xs), min(ys), max(xs), max(ys)), size, letter


def overlaps(page):
    """Pairs of letters that run into each other."""
    every = list(letters(page))
    shapes = shapely.buffer(shapely.polygons([quad for quad, _, _ in _quads(page)]), -0.025)
    pairs = shapely.STRtree(shapes).query(shapes, "intersects").T
    return [(every[one], every[other]) for one, other in pairs if one > other]
