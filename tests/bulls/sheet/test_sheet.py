"""The Raging Bulls sheet, read back from its files."""

import math
from pathlib import Path
from xml.etree import ElementTree

import pages
import pytest
from helpers import check, run, slow, spec_file, write
from PIL import Image, ImageChops, ImageStat

import rollwrite
from rollwrite.page import fonts


def built(spec="raging-bulls", **options):
    rollwrite.build(spec, "out.pdf", **options)
    return pages.read("out.pdf")


def with_layout(**layout):
    return built(spec_file(layout=layout))[0]


def fields_of(page, columns=6, rows=6):
    """Each field's origin and step, found from its north posts and confirmed by all the others."""
    posts, found = pages.posts(page), []
    step = pages.least_distance(posts)
    for x, y in posts:
        ring = [(n, v) for n in range(1, columns + 1) for v in (0, rows + 1)]
        ring += [(h, n) for n in range(1, rows + 1) for h in (0, columns + 1)]
        wanted = [(x + (a - 1) * step, y + b * step) for a, b in ring]
        if all(any(math.dist(place, post) < 0.05 for post in posts) for place in wanted):
            found.append((x - step, y))
    return sorted(found, key=lambda origin: (round(origin[1]), origin[0])), step


@pytest.mark.parametrize("lang", ["en", *slow("pl")])
@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_one_page_with_96_posts_in_their_places(paper, size, lang):
    [page] = built(paper=paper, lang=lang)
    origins, step = fields_of(page)
    assert (pages.size(page), len(pages.posts(page)), len(origins)) == (size, 96, 4)
    assert step >= 10
    dots = [(x, y) for x, y, diameter in pages.circles(page) if diameter < 1]
    for x, y in origins:
        for spot in ((x + c * step, y + r * step) for c in range(1, 7) for r in range(1, 7)):
            assert any(math.dist(spot, dot) < 0.05 for dot in dots)


def test_each_post_has_its_own_number_beside_it():
    [page] = built()
    (origin, *_), step = fields_of(page)
    letters = [(((b[0] + b[2]) / 2, (b[1] + b[3]) / 2), text) for b, _, text in pages.letters(page)]
    for n in range(1, 7):
        for a, b in ((n, 0), (n, 7), (0, n), (7, n)):
            post = origin[0] + a * step, origin[1] + b * step
            assert min(letters, key=lambda letter, post=post: math.dist(letter[0], post))[1] == str(
                n
            )


def test_the_sheet_says_all_that_a_player_needs():
    text = pages.text(built()[0])
    for words in ("Raging Bulls", "Name", "Date", "6 bulls", "game over",
                  "penned × 4 + unused posts if all are penned =",
                  "hammers left × 3", "Total", "80–99 Commenda-bull", "count again", "loose",
                  "game: raging-bulls", "Mark Tuck"):  # fmt: skip
        assert words in text


def test_every_font_is_embedded_and_viewers_are_asked_not_to_scale():
    assert {char["fontname"].partition("+")[2] for char in built()[0].chars} == {
        "FiraSans-Regular",
        "FiraSans-SemiBold",
        "Alegreya-Black",
    }
    content = Path("out.pdf").read_bytes()
    assert content.count(b"/FontFile2") == content.count(b"/BaseFont") == 3
    assert b"/PrintScaling /None" in content


def test_fixed_bulls_ponds_and_missing_posts_are_where_the_spec_says():
    field = {"name": "A", "value": 1, "size": [4, 6], "bulls": [[2, 5]], "ponds": [[4, 1]]}
    [page] = built(spec_file(fields=[field], layout={"panels": []}))
    [(x, y)], step = fields_of(page, rows=4)
    points = pages.of_diameter(page, step * 0.112)
    assert sorted((round((b - y) / step, 2), round((a - x) / step, 2)) for a, b in points) == [
        (2, 5),
        (4, 1),
    ]
    [gappy] = built(spec_file(fields=[field | {"missing_posts": ["N3"]}], layout={"panels": []}))
    [gone] = set(pages.posts(page)) - set(pages.posts(gappy))
    assert math.dist(gone, (x + 3 * step, y)) < 0.05


def test_a_half_gap_brings_the_posts_in():
    posts = pages.posts(
        built(spec_file(rules={"post_gap": 0.5}, fields=[{"name": "A", "value": 1, "bulls": 1}]))[0]
    )
    xs = sorted({round(x, 2) for x, _ in posts})
    assert (xs[1] - xs[0]) / (xs[2] - xs[1]) == pytest.approx(0.5, abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(("count", "die"), [(1, 4), (5, 6), (4, 10), (12, 6), (4, 12), (64, 5)])
def test_fields_that_do_not_fit_go_on_to_further_pages(count, die):
    fields = [{"name": f"F{n}", "bulls": 3, "value": 3} for n in range(count)]
    printed = built(spec_file(fields=fields, rules={"die": die}))
    assert sum(len(pages.posts(page)) for page in printed) == count * 4 * die
    assert pages.least_distance(pages.posts(printed[0])) >= 7
    assert ["Total" in pages.text(page) for page in printed] == [False] * (len(printed) - 1) + [
        True
    ]


def test_paper_orientation_and_the_flag_that_overrides_them():
    assert pages.size(with_layout(paper="legal")) == (215.9, 355.6)
    assert pages.size(with_layout(paper="a3", orientation="landscape")) == (420, 297)
    assert pages.size(built(spec_file(layout={"paper": "legal"}), paper="18x12in")[0]) == (
        457.2,
        304.8,
    )


@pytest.mark.parametrize(
    ("locale", "width"),
    [("en_US.UTF-8", 215.9), ("fr_CA", 215.9), ("pl_PL.UTF-8", 210), ("C", 210)],
)
def test_the_default_paper_follows_the_locale(monkeypatch, locale, width):
    monkeypatch.setenv("LC_ALL", locale)
    assert pages.size(built()[0])[0] == width


def test_margin():
    with_layout(margin="20mm")
    assert pages.within(pages.ink_box("out.pdf"), pages.safe_area(210, 297, 20))
    assert not pages.within(pages.ink_box("out.pdf"), pages.safe_area(210, 297, 22))


@pytest.mark.slow
@pytest.mark.parametrize(("columns", "paper"), [(1, "200x600mm"), (2, "a4"), (4, "a4")])
def test_columns(columns, paper):
    orientation = "portrait" if columns == 1 else "landscape"
    origins, _ = fields_of(with_layout(columns=columns, paper=paper, orientation=orientation))
    assert len({round(x) for x, _ in origins}) == columns


@pytest.mark.parametrize("panel", ["score", "ranks", "rules"])
def test_panels(panel):
    text = pages.text(with_layout(panels=[panel]))
    words = {"score": "Total", "ranks": "Terri-bull", "rules": "Pairs:"}
    assert [name for name, word in words.items() if word in text] == [panel]


@pytest.mark.slow
@pytest.mark.parametrize("key", ["accent", "ink", "hedge", "pond"])
def test_each_colour_changes_the_page(key):
    def purple_pixels(**layout):
        rollwrite.build(spec_file("muddy-meadows", layout=layout), "out.pdf")
        colours = pages.render("out.pdf").getcolors(1 << 24)
        return sum(count for count, (r, g, b) in colours if min(r, b) > g + 25)

    assert purple_pixels() == 0
    assert purple_pixels(**{key: "#800080"}) > 500


def test_ink_saver_uses_less_ink():
    def ink(**layout):
        with_layout(**layout)
        return ImageStat.Stat(ImageChops.invert(pages.render("out.pdf").convert("L"))).mean[0]

    assert ink(ink_saver=True) < 0.7 * ink()


@pytest.mark.slow
def test_words_come_from_the_language_the_spec_or_a_file():
    polish = pages.text(with_layout(lang="pl"))
    assert all(words in polish for words in ("Wściekłe byki", "4 byki", "5 byków", "Razem"))
    assert "Pupil" in pages.text(with_layout(text={"name": "Pupil"}))
    write("de.toml", '[raging-bulls]\ntotal = "Summe"')
    assert "Summe" in pages.text(built(lang="de.toml")[0])
    write("de.toml", '[raging-bulls]\ntotl = "Summe"')
    with pytest.raises(rollwrite.RollwriteError, match=r'de\.toml:2:1.*Did you mean "total"'):
        built(lang="de.toml")


def test_a_small_page_first_drops_the_rules_and_is_then_refused():
    printed = rollwrite.build("raging-bulls", "out.pdf", paper="a5")
    assert (printed.pages, len(printed.warnings)) == (1, 1)
    assert "Pairs:" not in pages.text(pages.read("out.pdf")[0])
    with pytest.raises(rollwrite.RollwriteError, match=r"under 7 mm\. It fits on a5"):
        built(paper="100x150mm")


@pytest.mark.slow
def test_copies_several_to_a_page_and_the_log_page():
    assert len(built(copies=3, log_page=True)) == 6
    assert "Game log" in pages.text(pages.read("out.pdf")[1])
    two_up = built(copies=5, per_page=2)
    assert [len(pages.posts(page)) for page in two_up] == [192, 192, 96]
    assert pages.size(two_up[0]) == (297, 210)
    [four_up] = built(per_page=4, paper="a3")
    assert len(pages.posts(four_up)) == 384
    assert pages.least_distance(pages.posts(four_up)) >= 7


@pytest.mark.parametrize("game", ["raging-bulls", "wahoo"])
def test_users_text_stays_text(game):
    title = "<b>Σ & Ж</b> %s [red] {n} (x\\"
    spec = spec_file(game, title=title)
    assert title in pages.text(built(spec)[0])
    rollwrite.build(spec, "out.svg")
    assert title in [element.text for element in ElementTree.parse("out.svg").findall(".//{*}text")]
    assert title in run("check", "-", stdin=f"game: {spec}").stdout


def test_a_character_that_the_font_lacks_is_named_and_another_font_can_be_given():
    [warning] = rollwrite.build(spec_file(title="Bulls 🐮"), "out.pdf").warnings
    assert "🐮 (U+1F42E)" in warning
    own = Path(fonts.__file__).with_name("fonts") / "Alegreya-Black.ttf"
    assert {char["fontname"].partition("+")[2] for char in built(font=str(own))[0].chars} == {
        "Alegreya-Black"
    }
    with pytest.raises(rollwrite.RollwriteError, match="not a TrueType font"):
        built(font=write("font.ttf", "no font"))


def test_svg_and_png_carry_their_size():
    rollwrite.build("raging-bulls", "out.svg")
    svg = ElementTree.parse("out.svg").getroot()
    assert (svg.get("width"), svg.get("height"), svg.get("viewBox")) == (
        "210mm",
        "297mm",
        "0 0 210 297",
    )
    rollwrite.build("raging-bulls", "out.png", dpi=127)
    with Image.open("out.png") as picture:
        assert picture.size == pytest.approx((1050, 1485), abs=1)
        assert picture.info["dpi"] == pytest.approx((127, 127), abs=0.1)


def test_further_pages_of_a_picture_get_files_of_their_own():
    assert rollwrite.build("raging-bulls", "out.svg", log_page=True).files == (
        "out.svg",
        "out-2.svg",
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["out.pdf", "out.svg", "out.png", "out.dxf"])
def test_the_same_input_gives_the_same_bytes(name):
    contents = set()
    for seed in ("1", "2", "3"):
        spec = "wahoo" if name.endswith("dxf") else "muddy-meadows"
        run(
            "build",
            spec,
            "-o",
            name,
            env={"PYTHONHASHSEED": seed, "SOURCE_DATE_EPOCH": seed + "000"},
        )
        contents.add(Path(name).read_bytes())
    assert len(contents) == 1


def test_fences_pens_loose_bulls_and_faults_are_drawn_where_they_are():
    rollwrite.draw(
        [check("field A|bulls: 2,2 2,4 4,2|N1-S1 N3-S3 W1-E1 W3-E3|N2-S2")], "played.pdf"
    )
    [page] = pages.read("played.pdf")
    ((x, y), *_), step = fields_of(page)

    def in_steps(thing):
        return tuple(
            round((edge - (x, y)[i % 2]) / step, 1) for i, edge in enumerate(pages.box(thing))
        )

    assert {(1, 0, 1, 7), (3, 0, 3, 7), (0, 1, 7, 1), (0, 3, 7, 3)} <= set(
        map(in_steps, page.lines)
    )
    assert (2, 0, 2, 7) in [in_steps(line) for line in page.lines if line["dash"][0]]
    assert (1.1, 1.1, 2.9, 2.9) in [in_steps(s) for s in page.rects + page.curves if s["fill"]]
    rings = sorted(
        (round((b - y) / step), round((a - x) / step))
        for a, b in pages.of_diameter(page, step * 0.76)
    )
    assert rings == [(2, 4), (4, 2)]
    assert "runs through a bull" in pages.text(page)
