"""Placing fields and hammers where rings, shadows and poor guesses hinder it."""

import numpy as np
import pytest
from paper_sheets import ONE_FIELD, SCALE, Paper, is_right, read_bytes, read_image, standard
from PIL import Image, ImageDraw, ImageFilter
from simulated_pictures.samples import sample

from rollwrite.bulls.photo.hammers import find_hammer_row
from rollwrite.bulls.photo.layouts import usual_layouts
from rollwrite.bulls.photo.posts import fit_field, search_field
from rollwrite.bulls.photo.templates import post_points
from rollwrite.bulls.photo.tuning import WIDE_REACH
from rollwrite.bulls.photo.vision.warp import Warp, fit_homography, translation

pytestmark = pytest.mark.slow


def ringed(paper, radius, width, grey=20):
    """With a ring round every post."""
    draw = ImageDraw.Draw(paper.image)
    for field in paper.places["fields"]:
        for post in np.array(list(field["posts"].values())):
            box = np.append(post - radius - width / 2, post + radius + width / 2) * SCALE
            draw.ellipse(box.tolist(), None, (grey,) * 3, round(width * SCALE))
    return paper


def misses(fitter, paper, changes, reach):
    """For each change to the true place of field A: the millimetres that its fit is off, if any."""
    place = usual_layouts(standard(), likely=True)[0].geometry.fields[0]
    grid, picture = place.meadow.grid, np.asarray(paper.image.convert("L"))
    truth = np.array([paper.at("A", str(post)) for post in grid.posts])
    true = fit_homography(post_points(grid, place.step), truth * SCALE - 0.5)
    fits = [fitter(picture, grid, place.step, Warp(true @ c), (), reach) for c in changes]
    return [fit and np.hypot(*((fit.posts + 0.5) / SCALE - truth).T).max() for fit in fits]


def test_a_fit_from_a_poor_guess_is_right_or_is_none():
    chance, changes = np.random.default_rng(3), []
    for _ in range(12):
        changes.append(translation(chance.uniform(-6, 6, 2)))
        changes[-1][:2, :2] += chance.uniform(-0.1, 0.1, (2, 2))
    found = [*filter(None, misses(fit_field, Paper().play(ONE_FIELD), changes, WIDE_REACH))]
    assert len(found) > 2 and max(found) < 0.6


@pytest.mark.parametrize("radius, width", [(1.5, 0.5), (1.5, 1.1), (2.5, 1.1)])
def test_a_ringed_field_is_found_from_two_steps_away(radius, width):
    paper = ringed(Paper().play(ONE_FIELD), radius, width)
    [miss] = misses(search_field, paper, [translation((17, -15), 1.1)], 3)
    assert miss < 1.2


def test_rings_on_every_post_are_not_taken_for_blur():
    image = ringed(Paper().play(ONE_FIELD), 1.5, 0.9, 90).image
    image = image.filter(ImageFilter.GaussianBlur(0.35 * SCALE))
    assert is_right(*read_image(image), standard(), ONE_FIELD)


def test_a_field_whose_every_side_is_confirmed_is_kept_though_rings_hide_some_posts():
    made = sample(1_210_105, "phone")
    first, second = read_bytes(made.content)
    assert is_right(first, made.spec, made.games[0]) and is_right(second, made.spec, made.games[1])


@pytest.mark.parametrize("crossed", [0, 3])
@pytest.mark.parametrize("off", [(-9, 0), (0, 0), (9, 2)])
def test_hammers_are_not_taken_for_their_neighbours(off, crossed):
    paper = Paper().play(ONE_FIELD._replace(hammers_crossed=crossed))
    place = usual_layouts(standard(), likely=True)[0].geometry.score
    x, y, width, height = paper.places["game_over"]
    box, middle = np.array([x + width / 2, y + height / 2]), np.array(place.game_over.centre)
    guess = Warp(translation((box - middle + off) * SCALE, SCALE))
    row = find_hammer_row(np.asarray(paper.image.convert("L")), guess, place)
    assert np.hypot(*(row.warp(middle) / SCALE - box)) < 0.5


@pytest.mark.parametrize("crossed, normal", [(0, (1, 1)), (2, (0.1, 1))])
def test_the_edge_of_a_shadow_neither_hides_the_hammers_nor_crosses_one(crossed, normal):
    game = ONE_FIELD._replace(hammers_crossed=crossed)
    paper = Paper().play(game)
    left, top, width, height = paper.places["hammers"][0]
    y, x = np.mgrid[: paper.image.height, : paper.image.width] / SCALE
    beyond = (x - left - width / 2) * normal[0] + (y - top - height / 2) * normal[1]
    light = 0.7 - 0.3 * np.tanh(beyond / 4)
    shaded = Image.fromarray((np.asarray(paper.image.convert("L")) * light).astype(np.uint8))
    assert is_right(*read_image(shaded.filter(ImageFilter.GaussianBlur(2))), standard(), game)
