"""The parts that know no game, against plain ways of doing the same."""

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageFilter

from rollwrite.bulls.photo.inputs import DIRECTIONS, field_lines
from rollwrite.bulls.photo.networks import Convolution
from rollwrite.bulls.photo.tracing import trace
from rollwrite.bulls.photo.vision.decoding import decode_qr
from rollwrite.bulls.photo.vision.filters import (
    blur,
    correlation,
    dilate,
    sample_bilinear,
)
from rollwrite.bulls.photo.vision.matching import match_template
from rollwrite.bulls.photo.vision.qr import deblurred_pictures, find_code
from rollwrite.bulls.photo.vision.raster import rasterise
from rollwrite.bulls.photo.vision.warp import (
    Warp,
    Window,
    fit_homography,
    project,
    source_coordinates,
    straighten,
)
from rollwrite.bulls.rules.geometry import grid_of
from rollwrite.bulls.rules.model import Size
from rollwrite.games import GAMES, load_spec
from rollwrite.page.pdf import render_pdf
from rollwrite.page.qr import qr_rows
from rollwrite.printing.options import Printing

NOISE = np.random.default_rng(1).random((40, 50), np.float32)


@pytest.mark.parametrize("reach", [1, 4, 7])
def test_dilating(reach):
    squares = np.lib.stride_tricks.sliding_window_view(np.pad(NOISE, reach), (2 * reach + 1,) * 2)
    assert (dilate(NOISE, reach) == squares.max((2, 3))).all()


@pytest.mark.parametrize("axis", range(3))
def test_a_blur_stays_on_its_axis_and_repeats_the_edges(axis):
    stack, weights = NOISE.reshape(10, 20, 10).T[::2], np.exp(-0.5 * np.arange(-2, 3) ** 2)
    plain = np.apply_along_axis(
        lambda row: np.convolve(np.pad(row, 2, "edge"), weights / weights.sum(), "valid"),
        axis,
        stack,
    )
    assert blur(stack, 1, (axis,)) == pytest.approx(plain, abs=1e-5)


@pytest.mark.parametrize("matrix", [[[3, 0.4], [-1, 2]], [[0.5, 4], [2, -1]]])
def test_the_scales_of_a_view_are_its_singular_values(matrix):
    homography = np.eye(3)
    homography[:2, :2] = matrix
    assert Warp(homography).scales(np.ones(2)) == pytest.approx(np.linalg.svd(matrix)[1])


@pytest.mark.parametrize("area", [NOISE, NOISE[:19, :21]], ids=["many places", "few places"])
def test_correlations(area):
    template = NOISE[10:19, 7:18]
    scores = match_template(area * 3 + 5, template)
    assert scores[10, 7] == pytest.approx(1, abs=0.01)
    plain = np.corrcoef(NOISE[3:12, 4:15].ravel(), template.ravel())[0, 1]
    assert scores[3, 4] == pytest.approx(plain, abs=0.01)


@pytest.mark.parametrize(
    ("size", "stride", "dilation"),
    [((3, 3), (1, 1), (1, 1)), ((4, 4), (2, 2), (1, 1)), ((3, 3), (1, 2), (2, 2))],
)
@pytest.mark.parametrize("count", [2, 11])
def test_a_convolution_is_the_sum_over_its_kernel(size, stride, dilation, count):
    chance = np.random.default_rng(2)
    x, weights, bias = (
        chance.normal(size=each) for each in ((count, 10, 8, 5), (*size, 5, 24), 24)
    )
    top, left = (np.array(size) - 1) * dilation // 2
    padded, plain = np.pad(x, [(0, 0), (top, top), (left, left), (0, 0)]), bias
    for row, column in np.ndindex(size):
        under = padded[:, row * dilation[0] :: stride[0], column * dilation[1] :: stride[1]]
        plain = plain + under[:, : 10 // stride[0], : 8 // stride[1]] @ weights[row, column]
    convolution = Convolution(weights, bias, np.array([stride, dilation]))
    assert convolution(x) == pytest.approx(plain.clip(0), abs=1e-4)


@pytest.mark.parametrize("denser", [3, 4.5, 7, 13])
def test_a_coarse_view_of_a_fine_picture_is_that_of_a_plain_blur(denser):
    picture = (NOISE * 255).repeat(15, 0).repeat(15, 1).astype(np.uint8)
    warp = Warp(np.array([[denser, 0.2, 60], [-0.2, denser, 70], [0, 0, 1]]))
    window = Window(0, 0, 36, 40, 1)
    seen, (x, y) = straighten(picture, warp, window), source_coordinates(warp, window)

    def difference(width=0.33, shift=0):
        plain = sample_bilinear(
            blur(picture.astype(np.float32), width * denser), x + shift, y + shift
        )
        return abs(seen - plain)[2:-2, 2:-2].mean()

    others = [difference(0.27), difference(0.4), difference(shift=-0.5), difference(shift=0.5)]
    assert difference() < min(0.02 * 255, *others)


def test_a_view_that_is_mostly_outside_the_picture_repeats_its_edge():
    warp = Warp(np.array([[500, 0, 48], [0, 500, -9000], [0, 0, 1]]))
    assert straighten(np.full((40, 50), 90, np.uint8), warp, Window(0, 0, 4, 4, 1)) == (
        pytest.approx(90, abs=0.01)
    )


def test_a_perspective_is_found_again():
    matrix, points = np.array([[3, 0.4, 90], [-0.2, 2.5, 40], [1e-3, -2e-3, 1]]), NOISE[:, :2] * 100
    found = fit_homography(points[:5].astype(float), project(matrix, points[:5]))
    assert project(found, points) == pytest.approx(project(matrix, points), abs=0.05)


def test_our_pixels_are_those_of_the_pdf():
    spec = load_spec("muddy-meadows")
    [page] = GAMES[spec.game].pages().pages(spec, Printing(paper="a4").setup(spec, "pdf"))
    theirs = pypdfium2.PdfDocument(render_pdf([page], ""))[0].render(scale=4 * 25.4 / 72).to_pil()
    window = Window(0.125, 0.125, theirs.height, theirs.width, 4)
    assert correlation(rasterise(page.shapes, window), np.asarray(theirs.convert("L"))) > 0.9


def test_a_code_too_blurred_for_the_decoder_is_made_clear():
    text = "RW1" + "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" * 2
    modules = np.pad(
        [[digit == "0" for digit in row] for row in qr_rows(text)], 16, constant_values=1
    )
    image = Image.fromarray(modules.astype(np.uint8) * 170 + 40).resize((len(modules) * 12,) * 2, 0)
    pixels = np.asarray(
        image.rotate(2, fillcolor=210).filter(ImageFilter.GaussianBlur(7)).reduce(5)
    )
    code = find_code(pixels, Warp(np.diag([3.0, 3.0, 1])), np.array(pixels.shape) / 6, 28)
    as_it_is, *cleared = map(decode_qr, deblurred_pictures(pixels, code))
    assert (
        not decode_qr(pixels)
        and not as_it_is
        and any(found[0][0] == text for found in cleared if found)
    )


@pytest.mark.parametrize("inside", range(-2, 12))
def test_a_coarse_view_that_barely_touches_the_picture_repeats_its_edge(inside):
    warp = Warp(np.array([[30, 0, 100 - inside], [0, 30, 100 - inside], [0, 0, 1.0]]))
    seen = straighten(np.full((100, 100), 200, np.uint8), warp, Window(0, 0, 4, 4, 1))
    assert seen == pytest.approx(200)


@pytest.mark.parametrize("name", ["W2-E2", "N2-S2"])
def test_a_level_or_upright_line_is_traced_where_it_lies(name):
    """Posts lie between two cells, so no row of cells is exactly on such a fence."""
    lines = field_lines(grid := grid_of(Size(6, 6), 1))
    index = [set(str(each).split("-")) for each in lines.fences].index(set(name.split("-")))
    across = int(name == "W2-E2")
    cell = lines.ends[index, 0, across] + 0.5
    ink = np.tile(np.float32(np.indices(lines.shape)[1 - across] == cell), (DIRECTIONS, 1, 1))
    [path] = trace(ink, grid, np.array([index])).paths(lines)
    assert path[:, across] == pytest.approx(cell, abs=0.1)
