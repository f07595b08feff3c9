"""A spec's own pictures and fonts."""

import base64
import io
import zlib
from pathlib import Path

import pages
import pytest
import resvg_py
from helpers import ROOT, load, run, spec_file, write
from PIL import Image

import rollwrite
from rollwrite.core.files import only_these_files
from rollwrite.page import pictures, pixels
from rollwrite.page.pdf import render_png
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Page, Style, rectangle
from rollwrite.page.svg import render_svg

RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(image, kind="PNG", **options):
    image.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def svg(body):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f'<svg {names} viewBox="0 0 20 10">{body}</svg>'.encode()


def png_claiming(side):
    content = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + side.to_bytes(4) * 2 + content[24:29]
    return content[:12] + header + zlib.crc32(header).to_bytes(4) + content[33:]


def embedded(content):
    address = f"data:image/png;base64,{base64.b64encode(content).decode()}"
    return svg(f'<image width="10" height="10" href="{address}"/>')


def on_blue(content):
    """A page of 20 mm with the picture on it, and the warnings."""
    spec = load(layout={"art": {"bull": write("picture", content)}})
    setup, box = PageSetup.for_spec(spec, "png"), Box(0, 0, 20, 20)
    picture = pictures.art(spec, setup, "bull").fitted(setup, box)
    return Page(20, 20, [rectangle(box, Style("#0000ff")), picture]), setup.warnings


def as_png_and_svg(page):
    drawn = resvg_py.svg_to_bytes(render_svg(page, "").decode(), dpi=127)
    return [Image.open(io.BytesIO(b)).convert("RGB") for b in (render_png(page, "", 127), drawn)]


def half_red():
    image = Image.new("RGBA", (200, 100))
    image.paste("red", (0, 0, 100, 100))
    return image


@pytest.mark.parametrize(
    "content",
    [
        saved(half_red()),
        saved(half_red().quantize()),
        svg('<rect width="10" height="10" fill="red"/>'),
        embedded(saved(Image.new("RGB", (9, 9), "red"))),
    ],
    ids=["png", "palette", "svg", "embedded"],
)
def test_proportions_and_transparency(content):
    page, warnings = on_blue(content)
    assert not warnings
    for drawn in as_png_and_svg(page):
        assert [drawn.getpixel(at) for at in ((25, 50), (75, 50), (25, 15))] == [RED, BLUE, BLUE]


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
def test_a_photo_is_upright_and_loses_its_metadata(mode):
    exif = Image.Exif()
    exif[274], exif[270] = 6, "our address"
    photo = half_red().convert("RGB").convert(mode)
    page, _ = on_blue(saved(photo, "JPEG", exif=exif, comment="our address"))
    assert b"our address" not in page.shapes[1].bitmap.data
    for drawn in as_png_and_svg(page):
        assert drawn.getpixel((50, 25)) == pytest.approx(RED, abs=8)
        assert drawn.getpixel((50, 75)) == pytest.approx((0, 0, 0), abs=8)


def test_sixteen_bits_of_grey():
    rgba = pixels.decode(saved(Image.new("I;16", (1, 1), 100 * 257))).rgba
    assert [*rgba] == pytest.approx([100, 100, 100, 255], abs=1)


def test_a_coarse_picture_gets_a_warning():
    _, [warning] = on_blue(saved(Image.new("RGB", (20, 20))))
    assert "spec.toml:4:1: layout.art.bull" in str(warning) and "with 79 or more" in str(warning)


@pytest.mark.parametrize(
    "body",
    [
        '<image width="20" height="10" href="PATH"/>',
        '<image width="20" height="10" x:href="red.png"/>',
        '<filter id="f"><feImage href="PATH"/></filter><rect width="20" height="10" fill="blue" '
        'filter="url(#f)"/>',
    ],
)
def test_an_svg_loads_nothing_and_runs_nothing(body):
    path = Path(write("red.png", saved(Image.new("RGB", (20, 10), "red")))).resolve()
    page, [warning] = on_blue(svg(body.replace("PATH", str(path)) + "<script>alert(1)</script>"))
    assert "links to other files" in str(warning)
    assert as_png_and_svg(page)[0].getpixel((50, 50)) == BLUE
    assert b"alert" not in render_svg(page, "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (lambda: b"", "damaged"),
        (lambda: saved(half_red())[:90], "damaged"),
        (lambda: svg("<g>"), "damaged"),
        (lambda: b'<!DOCTYPE svg [<!ENTITY e SYSTEM "spec.toml">]>' + svg("&e;"), "damaged"),
        (lambda: png_claiming(9000), "64 million pixels"),
        (lambda: png_claiming(90_000), "64 million pixels"),
        (lambda: embedded(png_claiming(9000)), "64 million pixels"),
        (lambda: svg(" " * pictures.MOST_SVG_BYTES), "5 MB"),
        (lambda: b"\x89PNG" + bytes(pictures.MOST_BYTES), "30 MB"),
    ],
)
def test_a_bad_picture_is_refused_at_its_line(content, cause):
    if content:
        write("logo", content())
    with pytest.raises(rollwrite.RollwriteError, match=cause) as raised:
        rollwrite.build(spec_file("wahoo", layout={"art": {"logo": "logo"}}), "out.pdf")
    assert (raised.value.file, raised.value.line) == ("spec.toml", 4)


def test_only_printing_needs_the_files():
    spec_file("wahoo", layout={"font": "gone.ttf", "art": {"logo": "gone.png"}})
    assert run("check", write("game.log", "game: spec.toml\nplayers: red green\n")).returncode == 0
    assert "spec.toml:4:1: layout.font" in run("build", "spec.toml").stderr


def test_uploads_hide_the_disk():
    spec = load(layout={"art": {"logo": write("logo.png", saved(half_red()))}})
    with only_these_files({}), pytest.raises(rollwrite.RollwriteError, match="no such file"):
        pictures.art(spec, PageSetup.for_spec(spec, "pdf"), "logo")


def test_files_are_beside_the_spec_that_names_them_and_are_stored_once():
    write("club/a.png", saved(Image.new("RGB", (30, 20), "red")))
    write("club/f.ttf", (ROOT / "rollwrite/page/fonts/FiraSans-SemiBold.ttf").read_bytes())
    layout = {"title_font": "f.ttf", "art": {"logo": "a.png", "background": "a.png"}}
    spec = spec_file(spec_file("wahoo", "club/base.toml", layout=layout))
    rollwrite.build(spec, "out.pdf", copies=3)
    assert Path("out.pdf").read_bytes().count(b"/Subtype /Image") == 1
    last = pages.read("out.pdf")[2]
    assert len(last.images) == 2
    assert not any("Alegreya" in letter["fontname"] for letter in last.chars)
    rollwrite.build(spec, "out.svg")
    assert Path("out.svg").read_text().count("<image") == 1
    rollwrite.build(spec, "out.pdf", ink_saver=True)
    assert len(pages.read("out.pdf")[0].images) == 1


def test_a_copy_of_a_spec_in_another_folder_finds_its_files():
    layout = {"font": "f.ttf", "art": {"logo": "a.png"}, "blocks": {"b": {"image": "b.png"}}}
    run("new", spec_file("wahoo", layout=layout), "-o", write("club/copy.toml", ""), "--force")
    copy = Path("club/copy.toml").read_text()
    assert all(f'"../{name}"' in copy for name in ("f.ttf", "a.png", "b.png"))
