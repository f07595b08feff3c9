"""The paper as children leave it: lines taken back, pens filled in, and things lying on it."""

import numpy as np
import pytest
from helpers import slow
from paper_sheets import (
    ONE_FIELD,
    SCALE,
    Paper,
    is_offered,
    is_right,
    read_bytes,
    refusal,
    standard,
)
from simulated_pictures import COVERS, Drawn
from simulated_pictures.samples import sample, troubled
from simulated_pictures.things import glare, lay

from rollwrite.language import ENGLISH

SEEDS = {"dice": 1, "pencil": 3, "thumb": 1}
BULLS, FENCES = ONE_FIELD.fields["A"]


def along(paper, fence, count):
    """Points along a fence of field A, and a step of one millimetre across it."""
    start, end = (paper.at("A", post) for post in fence.split("-"))
    way = (end - start) / np.hypot(*(end - start))
    return np.linspace(start, end, count + 2)[1:-1], way, way[::-1] * (1, -1)


def zigzag(paper, fence):
    points, _, across = along(paper, fence, 34)
    paper.line(*(point + across * 1.7 * (-1) ** n for n, point in enumerate(points)))


def crosses(paper, fence):
    points, way, across = along(paper, fence, 4)
    for point in points + 2 * way:
        for arm in (1.7 * (way + across), 1.7 * (way - across)):
            paper.line(point - arm, point + arm)


@pytest.mark.parametrize("cross_out", [zigzag, *slow(crosses)])
@pytest.mark.parametrize("fence", ["N4-S4", *slow("N6-W5")], ids=["through a bull", "legal"])
def test_a_fence_that_is_crossed_out_is_no_fence(cross_out, fence):
    paper = Paper().play(ONE_FIELD).fence("A", fence)
    cross_out(paper, fence)
    [reading] = paper.read()
    assert is_right(reading, standard(), ONE_FIELD)
    assert reading.legal and not reading.needs_a_look


@pytest.mark.slow
@pytest.mark.parametrize("seed", [200_001, 200_002])
@pytest.mark.parametrize("trouble", ["crossed-out", "coloured", "hatched", "black-and-white"])
def test_messy_sheets_are_read_or_the_other_reading_is_right(trouble, seed):
    made = troubled(seed, trouble)
    [reading] = read_bytes(made.content)
    assert is_offered(reading, made.spec, made.games[0])
    assert not any("cannot be seen" in ENGLISH.show(doubt.text) for doubt in reading.doubts)


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["given-up", "pale", "close", *COVERS])
def test_what_is_hard_to_see_is_never_wrong_in_silence(trouble):
    made = troubled(200_003, trouble)
    [reading] = read_bytes(made.content)
    assert is_offered(reading, made.spec, made.games[0]) or reading.exit_code in (2, 3)


@pytest.mark.parametrize("thing", ["dice", *slow("pencil", "thumb")])
def test_a_thing_on_a_field_is_refused_with_the_field_and_the_cause(thing):
    paper = Paper().play(ONE_FIELD)
    lay(paper.image, SCALE, thing, paper.at("A", "3,3"), np.random.default_rng(SEEDS[thing]))
    paper.image = paper.image.point(lambda tone: tone * 0.8)
    assert "Something lies on field A" in refusal(paper.read())


@pytest.mark.slow
@pytest.mark.parametrize(("thing", "seed"), [("dice", 3), ("pencil", 1)], ids=["one pip", "grey"])
def test_a_thing_that_is_hard_to_see_is_not_scored_in_silence(thing, seed):
    paper = Paper().play(ONE_FIELD)
    lay(paper.image, SCALE, thing, paper.at("A", "3,3"), np.random.default_rng(seed))
    assert paper.read()[0].exit_code in (2, 3)


@pytest.mark.slow
def test_glare_on_a_field_is_refused_as_glare():
    paper = Paper().play(ONE_FIELD)
    paper.image = paper.image.point(lambda tone: tone * 0.75)
    glare(paper.image, SCALE, paper.at("A", "3,3") * SCALE, np.random.default_rng(4))
    assert "Glare hides a part of field A" in refusal(paper.read())


@pytest.mark.slow
def test_a_die_on_the_hammers_crosses_none_out():
    paper = Paper().play(ONE_FIELD)
    x, y, width, height = paper.places["hammers"][0]
    lay(paper.image, SCALE, "dice", (x + width / 2, y + height / 2), np.random.default_rng(2))
    assert "hammers" in refusal(paper.read())


@pytest.mark.slow
def test_a_given_up_line_that_runs_into_a_fence_is_no_fence():
    paper = Paper().play(ONE_FIELD)
    paper.line(paper.at("A", "W1"), along(paper, "N1-E5", 1)[0][0])
    [reading] = paper.read()
    assert is_right(reading, standard(), ONE_FIELD) and reading.doubts


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trouble", "seed"),
    [
        ("pale", 570_041),
        ("coloured", 540_037),
        ("coloured", 540_019),
        ("crossed-out", 730_067),
        ("crossed-out", 1_030_214),
        ("crossed-out", 1_030_123),
        ("pale", 1_070_054),
    ],
    ids=[
        "pale felt-tip",
        "crayon beside the hedge",
        "faint hammer strokes",
        "rubbed out beside a fence",
        "a few slashes in felt-tip",
        "a bull under a zigzag",
        "a pale fence along the grid",
    ],
)
def test_sheets_that_are_easily_misread_are_exact(trouble, seed):
    made = troubled(seed, trouble)
    assert is_right(*read_bytes(made.content), made.spec, made.games[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "seed"),
    [("scan", 700_145), ("phone", 710_050)],
    ids=["a stroke along a hammer's handle", "rubbed out among fences"],
)
def test_clean_sheets_that_are_easily_doubted_need_no_look(kind, seed):
    made = sample(seed, kind)
    [reading] = read_bytes(made.content)
    assert is_right(reading, made.spec, made.games[0]) and not reading.needs_a_look


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "seed"),
    [("scan", 1_200_043), ("phone", 1_210_166), ("scan", 1_200_133), ("phone", 1_210_213)],
    ids=["lines, scanned", "lines, photographed", "hammers, scanned", "hammers, photographed"],
)
def test_a_mark_that_is_unclear_alone_is_read_with_those_beside_it(kind, seed):
    made = sample(seed, kind)
    for reading, game in zip(read_bytes(made.content), made.games, strict=True):
        assert is_right(reading, made.spec, game)


@pytest.mark.slow
def test_moire_on_the_hammers_is_not_counted_in_silence():
    made = troubled(570_067, "pale")
    [reading] = read_bytes(made.content)
    assert is_right(reading, made.spec, made.games[0]) or reading.needs_a_look


@pytest.mark.slow
@pytest.mark.parametrize("seed", [570_071, 1_070_075])
def test_a_pale_fence_that_breaks_a_rule_is_not_dropped_in_silence(seed):
    made = troubled(seed, "pale")
    [reading] = read_bytes(made.content)
    assert is_offered(reading, made.spec, made.games[0])
    assert reading.needs_a_look or not reading.legal


@pytest.mark.slow
def test_a_pale_fence_among_dark_ones_counts():
    paper = Paper().play(Drawn({"A": (BULLS, [])})).fence("A", "N6-W5", grey=160)
    for fence in FENCES:
        paper.fence("A", fence, grey=30)
    assert is_right(*paper.read(), standard(), Drawn({"A": (BULLS, [*FENCES, "N6-W5"])}))
