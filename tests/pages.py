"""Reading a PDF back, in millimetres from the top left."""

import math
from itertools import combinations

import pdfplumber
import pypdfium2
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


def letters(page):
    """Each letter's box, from its baseline to the height of a capital, with its size in points."""
    for char in page.chars:
        if char["text"].strip():
            left, top, right, bottom = box(char)
            baseline = (float(page.height) - char["matrix"][5]) * MM
            yield (
                (left, baseline - (bottom - top) * 0.7, right, baseline),
                char["size"],
                char["text"],
            )


def overlaps(page):
    """Pairs of letters that run into each other."""
    found, seen = [], {}
    for one in letters(page):
        left, top, right, bottom = one[0]
        cells = [
            (x, y)
            for x in range(int(left // 5), int(right // 5) + 1)
            for y in range(int(top // 5), int(bottom // 5) + 1)
        ]
        for other in {other for cell in cells for other in seen.get(cell, ())}:
            across = min(right, other[0][2]) - max(left, other[0][0])
            if across > 0.05 and min(bottom, other[0][3]) - max(top, other[0][1]) > 0.05:
                found.append((one, other))
        for cell in cells:
            seen.setdefault(cell, []).append(one)
    return found
