"""Where things stand, against plain arithmetic and shapely."""

from fractions import Fraction
from itertools import combinations

import pytest
from helpers import load
from shapely import LineString, Point, box
from shapely.ops import split

from rollwrite.bulls.log.grammar import parse_fences
from rollwrite.bulls.rules.geometry import geometry_of, grid_of
from rollwrite.bulls.rules.model import Fence, Post, Size, Spot
from rollwrite.bulls.rules.play import FieldPlay


def fences(text):
    return parse_fences(text, 0, text).fences


def place(post, gap):
    """In grid steps, on a field of 3 rows and 4 columns."""
    n, gap = post.number, Fraction(gap)
    return {"N": (n, 1 - gap), "S": (n, 3 + gap), "W": (1 - gap, n), "E": (4 + gap, n)}[post.side]


@pytest.mark.parametrize("gap", [1, 0.5])
def test_every_fence_of_a_small_field(gap):
    grid = grid_of(Size(3, 4), gap)
    posts = [Post(side, n + 1) for side in "NESW" for n in range(4 if side in "NS" else 3)]
    expected = [Fence(a, b) for a, b in combinations(posts, 2) if a.side != b.side]
    assert [chord.fence for chord in grid.chords] == expected
    assert [grid.post_xy(post) for post in posts] == [
        tuple(2 * along for along in place(post, gap)) for post in posts
    ]
    assert grid.border.bit_count() == len(set(grid.points[12:])) == len(posts)
    for chord in grid.chords:
        (x, y), (far_x, far_y) = (place(post, gap) for post in chord.fence)
        sides = {s: (far_x - x) * (s.row - y) - (far_y - y) * (s.column - x) for s in grid.spots}
        assert grid.spots_in(chord.through) == [spot for spot in sides if sides[spot] == 0]
        assert grid.spots_in(chord.left) == [spot for spot in sides if sides[spot] < 0]
        assert not chord.through & grid.border
        assert [chord.start, chord.end] == [1 << posts.index(post) for post in chord.fence]
        assert grid.chord(Fence(*chord.fence[::-1])) is chord
    for (low, high), chords in grid.chords_by_numbers.items():
        named = [fence for fence in expected if sorted(p.number for p in fence) == [low, high]]
        assert [chord.fence for chord in chords] == named
    assert len(grid.chords_by_numbers) == 10


@pytest.mark.parametrize("drawn", ["N1-S1 N3-S3 W1-E1 W3-E3", "N1-E3 W1-S4 N1-S1", "N4-W3 N4-S1"])
@pytest.mark.parametrize("bull", [Spot(2, 2), Spot(2, 4)])
def test_the_outline_of_a_pen(drawn, bull):
    grid = grid_of(Size(3, 4), 1)
    shape, inside = box(0, 0, 10, 8), Point(grid.spot_xy(bull))
    for fence in fences(drawn):
        parts = split(shape, LineString(map(grid.post_xy, fence))).geoms
        shape = min(parts, key=inside.distance)
    corners = {(round(x, 6), round(y, 6)) for x, y in shape.simplify(1e-9).exterior.coords}
    outline = [(round(x, 6), round(y, 6)) for x, y in grid.pen(bull, fences(drawn))]
    assert sorted(outline) == sorted(corners)


def small_field(**keys):
    spec = load(
        fields=[{"name": "A", "size": [3, 4], "value": 2, "bulls": [[2, 2], [2, 4]]} | keys]
    )
    return FieldPlay(spec.fields[0], spec.rules)


def test_the_fences_that_could_come_first_miss_bulls_ponds_and_gaps():
    play = small_field(ponds=[[1, 1]], missing_posts=["N2", "W3"])
    geometry = geometry_of(play.field, play.rules)
    allowed = [chord for chord in geometry.grid.chords if not play.fault(chord.fence, None)]
    assert geometry.open_chords(play.bulls) == allowed
    assert (geometry.post_count, len(geometry.free_spots)) == (12, 11)
    assert [geometry.has(Post("N", n)) for n in (1, 2, 4, 5)] == [True, False, True, False]


def test_a_field_knows_at_every_fence_what_is_still_unparted():
    play, scores = small_field(), []
    for fence in fences("N1-S1 N3-S3 W1-E1 W3-E3 N4-E3 S4-E2"):
        assert play.unparted == play.geometry.unparted(play.bulls, play.chords)
        assert [play.is_penned(bull) for bull in play.bulls] == [not u for u in play.unparted]
        before, play = play, play.after(fence)
        assert before.fences == play.fences[:-1]
        scores.append(play.score)
    # The fifth fence closes the second pen at the post E3.
    assert scores == [0, 0, 0, 2, 4 + 5, 4 + 3]


@pytest.mark.parametrize(
    "dice", [(1, 1, 3), (1, 3, 3), (3, 1, 2), (1, 1, 1), (3, 3, 3), (1, 3, 6), (0, 2, 4), (2, 4, 7)]
)
def test_the_list_of_fences_agrees_with_the_rules(dice):
    play = small_field(ponds=[[1, 4]], missing_posts=["W2"])
    for fence in fences("N1-S1 N1-E3 N3-S3 W3-E1"):
        play.draw(fence)
    every = [chord.fence for chord in play.geometry.grid.chords]
    allowed = [fence for fence in every if not play.fault(fence, dice)]
    assert sorted(play.fences_for(dice)) == sorted(allowed)


@pytest.mark.parametrize("chain", ["N1-E3 E3-S2 S2-W1", "S2-W1 N1-E3 E3-S2"])
@pytest.mark.parametrize("closing", ["N1-W1", "W1-N1"])
def test_a_ring_is_followed_from_either_end(chain, closing):
    play = small_field(bulls=[[3, 4]])
    for fence in fences(f"N4-E1 {chain}"):
        play.draw(fence)
    ring = play.ring(*fences(closing))
    assert sorted(map(sorted, ring)) == sorted(map(sorted, fences(f"{chain} {closing}")))
    assert play.ring(*fences("N4-W1")) == []
