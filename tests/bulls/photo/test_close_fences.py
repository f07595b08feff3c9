"""Fences and marks that could be taken for others."""

import numpy as np
import pytest
from paper_sheets import ONE_FIELD, SCALE, Paper, is_offered, is_right, standard
from PIL import Image, ImageChops, ImageDraw
from simulated_pictures import Drawn

from rollwrite.games import load_spec

pytestmark = pytest.mark.slow

BULLS, FENCES = ONE_FIELD.fields["A"]


def stroke(paper, points, grey=130):
    """Smooth at its edges, and darker where it crosses another."""
    points = np.array(points) * SCALE
    corner = (points.min(0) - 6).astype(int)
    size = (points.max(0) + 6).astype(int) - corner
    layer = Image.new("RGB", tuple(4 * size), "white")
    ImageDraw.Draw(layer).line((4 * (points - corner)).ravel().tolist(), (grey,) * 3, 11)
    box = (*corner, *(corner + size))
    paper.image.paste(ImageChops.multiply(paper.image.crop(box), layer.reduce(4)), box)


def drawn(fences, bow=0.0):
    """Field A with each fence's misses at its two posts, in millimetres; and others in field B."""
    others = ([(1, 1), (2, 5), (4, 2), (6, 5)], ["N3-S2", "N4-E4", "W2-S4", "W3-E6"])
    paper, along = Paper().play(Drawn({"A": (BULLS, []), "B": (others[0], [])})), np.linspace(0, 1)
    lines = [("A", *each) for each in fences.items()] + [("B", f, (0, 0)) for f in others[1]]
    for field, fence, misses in lines:
        start, end = (paper.at(field, p) + m for p, m in zip(fence.split("-"), misses, strict=True))
        aside = np.outer(np.sin(np.pi * along) * bow, (end - start)[::-1] * (1, -1))
        stroke(paper, start + np.outer(along, end - start) + aside)
    return paper, Drawn({"A": (BULLS, list(fences)), "B": others})


@pytest.mark.parametrize(
    ("fences", "bow"),
    [
        ({"S1-W2": (0, 0), "S1-W3": ((0.2, 0), (1.5, 0))}, 0),
        ({"S4-E6": ((0, -1.2), 0), "S3-E6": ((0, 0.8), (0, 0.3))}, 0),
        ({"N4-E5": ((1.5, 0), (0, -1.5)), "N5-E6": ((-1.5, 0), (1, 1))}, 0),
        ({"W6-S6": ((0, 1.5), (0, -0.3))}, -0.022),
        ({"N1-W4": ((-1.2, 0), (-1.6, 0))}, 0.02),
    ],
)
def test_fences_that_run_together_or_through_another_post(fences, bow):
    paper, game = drawn(fences, bow)
    [reading] = paper.read()
    assert is_right(reading, standard(), game)


@pytest.mark.parametrize("bow", [0.03, -0.036])
def test_a_long_fence_may_bend_further_than_a_short_one(bow):
    spec, along = load_spec("little-calves"), np.linspace(0, 1)
    paper = Paper(spec)
    start, end = paper.at("A", "W1"), paper.at("A", "S6")
    aside = np.outer(np.sin(np.pi * along) * bow, (end - start)[::-1] * (1, -1))
    stroke(paper, start + np.outer(along, end - start) + aside)
    [reading] = paper.read()
    assert is_right(reading, spec, Drawn({"A": ([], ["S6-W1"])})) and not reading.doubts


def test_a_fence_that_was_gone_over_twice_is_one_fence():
    paper, game = drawn({"S3-E6": (0, 0), "N2-W5": (0, 0)})
    stroke(paper, [paper.at("A", post) + np.array([0, 0.3]) for post in ("S3", "E6")])
    [reading] = paper.read()
    assert is_right(reading, standard(), game) and not reading.doubts


def test_a_pale_fence_in_line_with_print_is_not_dropped_as_a_fold():
    paper, game = drawn({"N2-W5": (0, 0), "S3-E6": (0, 0)})
    north, south = (paper.at("A", post) + np.array([1, 0]) for post in ("N5", "S5"))
    stroke(paper, [north, south], 170)
    for post, way in ((north, -1), (south, 1)):
        stroke(paper, post + way * np.array([(0, 5), (0, 14)]))
    game.fields["A"][1].append("N5-S5")
    [reading] = paper.read()
    assert is_offered(reading, standard(), game)


def test_fences_on_most_rows_are_not_taken_for_the_grid():
    rows = {f"W{row}-E{row}": ((0, 0.3), (0, -0.3)) for row in (1, 3, 6)}
    columns = {f"N{column}-S{column}": ((0.3, 0), (-0.3, 0)) for column in (1, 5, 6)}
    paper, game = drawn(rows | columns)
    [reading] = paper.read()
    assert is_right(reading, standard(), game) and not reading.doubts


def test_a_digit_on_a_spot_is_not_preferred_to_a_bull_with_a_digit_beside_it():
    paper = Paper().play(ONE_FIELD._replace(fields={"A": ([], FENCES)}))
    others = [(1, 1), (2, 5), (4, 2), (6, 5)]
    for field, bulls in (("A", BULLS), ("B", others)):
        for row, column in bulls:
            for slant in (1, -1):
                arm = np.array([1.3, 1.3 * slant])
                stroke(paper, paper.at(field, f"{row},{column}") + np.array([arm, -arm]), 90)
    eight = np.array([(1, 0), (0, 1), (2, 3), (1, 4), (0, 3), (2, 1), (1, 0)]) * 0.75 - (0.75, 1.5)
    for spot, aside in (("6,6", 0), ("4,4", (2.9, 0.6)), ("4,4", (-2.9, 0)), ("1,5", (0, 5))):
        stroke(paper, paper.at("A", spot) + aside + eight, 90)
    [reading] = paper.read()
    assert is_right(reading, standard(), Drawn({"A": (BULLS, FENCES), "B": (others, [])}))
