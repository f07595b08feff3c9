"""The sheet's QR code, read from pictures of the page."""

import io
import math

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from helpers import load, spec_file
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFilter

import rollwrite
from rollwrite import RollwriteError
from rollwrite.bulls.sheet.geometry import page_geometry
from rollwrite.bulls.spec.label import read_label, sheet_part
from rollwrite.games import load_spec
from rollwrite.printing.build import build, build_map, print_booklet, with_options
from rollwrite.printing.options import Printing

LINK = "https://example.org/rollwrite/"
OWN = {
    "rules": {"die": 5, "hammers": 2},
    "fields": [
        {"name": "Łąka", "bulls": 2, "value": 7, "size": [4, 5], "ponds": [[1, 1]]},
        {"name": "B", "bulls": [[2, 2], [4, 3]], "value": 3, "missing_posts": ["N3"]},
    ],
}
LONG = {"ranks": [{"from": 10 * n, "name": f"A very long name, number {n}"} for n in range(9)]}


def pictures(document, dpi=150):
    pdf = pypdfium2.PdfDocument(document.contents[0])
    return [page.render(scale=dpi / 72, grayscale=True).to_pil() for page in pdf]


def texts(document):
    return [code.text for page in pictures(document) for code in zxingcpp.read_barcodes(page)]


def game_of(spec):
    return spec.rules, spec.fields, spec.ranks


def rolled(name="raging-bulls", seed="7"):
    return with_options(load_spec(name), {"rolls": seed})


@pytest.mark.parametrize(
    ("make", "options"),
    [
        (lambda: load_spec("raging-bulls"), {}),
        (lambda: load_spec("raging-bulls"), {"paper": "a5", "lang": "pl", "ink_saver": True}),
        (lambda: load_spec("big-ranch"), {"paper": "a3", "margin": "11mm"}),
        (lambda: load(**OWN), {"orientation": "landscape", "paper": "letter"}),
        (lambda: load(layout={"panels": [], "text": {"credit": "word " * 90}}), {}),
        (rolled, {"lang": "pl"}),
    ],
)
def test_the_code_alone_gives_the_game_and_the_place_of_every_post(make, options):
    spec, printing = make(), Printing(**options)
    [text] = texts(build(spec, "pdf", printing, ["Zofia Źrebię"]))
    label, places = read_label(text), build_map(spec, "pdf", printing)
    assert (label.player, label.ink_saver) == ("Zofia Źrebię", "ink_saver" in options)
    assert game_of(label.spec()) == game_of(load_spec(text)) == game_of(spec)
    assert game_of(load_spec(label.reference)) == game_of(spec)
    geometry, setup = page_geometry(label.spec(), label.frame), printing.setup(spec, "pdf")
    ours = [p for field in geometry.fields for p in field.posts.values()] + [geometry.qr.centre]
    printed = [p for field in places["fields"] for p in field["posts"].values()]
    printed.append(places["qr"].centre)
    if geometry.score:
        ours += [box.centre for box in (*geometry.score.hammers, geometry.score.game_over)]
        printed += [box.centre for box in (*places["hammers"], places["game_over"])]
    for (x, y), place in zip(ours, printed, strict=True):
        assert (
            math.dist((setup.area.x + x * setup.zoom, setup.area.y + y * setup.zoom), place) < 0.2
        )


# Printed sheets hold these. Each is given with its last post, its game-over box and its QR code.
FIRST_VERSION = [
    (
        "RW13KAF.1197C57EO",
        lambda: load_spec("raging-bulls"),
        None,
        (117.28, 188.77, 34.5, 219.95, 171.1, 240.5, 26.9),
    ),
    (
        "RW140GK.DNMFDM2BYEJCWLYXVAFV3NG6CRG436AU",
        lambda: load_spec("muddy-meadows"),
        "Ola Żak",
        (76.5, 148.43, 35.64, 174.65, 69.4, 0.0, 18.7),
    ),
    (
        "RW1I3WNJYR9E1KNJX1JCMORA7OK85F1KLD2G.1Q3C8CK4AO",
        rolled,
        None,
        (120.07, 187.84, 34.5, 219.95, 171.1, 240.5, 26.9),
    ),
    (
        "RW1BMRET4UD44SW16BSE311XPV71YGBTJZLU5XN52WBB83L4640IRA.2Q3J2DE24H",
        lambda: load(**OWN),
        None,
        (152.37, 111.01, 24.0, 150.55, 240.5, 171.1, 26.9),
    ),
    (
        "RW124YVED7IJTJ.1197C4YWW",
        lambda: load(**LONG),
        None,
        (118.81, 181.23, 34.5, 211.35, 171.1, 240.5, 26.9),
    ),
]


@pytest.mark.parametrize(("text", "make", "player", "places"), FIRST_VERSION)
def test_labels_of_the_first_version_keep_their_meaning(text, make, player, places):
    label, spec = read_label(text), make()
    geometry = page_geometry(spec, label.frame, label.page)
    *_, post = geometry.fields[-1].posts.values()
    assert label.matches(spec)
    assert not label.matches(load(rules={"hammers": 7}))
    assert (label.player, label.round) == (player, None)
    assert (*post, *geometry.score.game_over[:2], *geometry.qr[:3]) == pytest.approx(
        places, abs=0.01
    )


def test_each_page_of_a_long_sheet_says_which_it_is():
    spec = load(
        fields=[{"name": f"F{n}", "bulls": 3, "value": 3} for n in range(6)], rules={"die": 9}
    )
    labels = [read_label(text) for text in texts(build(spec, "pdf", Printing()))]
    assert [label.page for label in labels] == list(range(len(labels))) != [0]
    on_pages = [page_geometry(spec, label.frame, label.page).fields for label in labels]
    assert [place.index for fields in on_pages for place in fields] == list(range(6))


def test_a_booklet_names_each_sheet_and_its_player_in_order():
    sheets, names = [load_spec(rolled().origin.reference)] * 3, ["Ola", "Kuba", "Kuba (2)"]
    labels = map(read_label, texts(print_booklet(sheets, [], "pdf", Printing(), names)))
    code = sheets[0].origin.reference
    assert [(label.reference, label.player) for label in labels] == [(code, n) for n in names]


def test_a_long_spec_gets_a_fingerprint_and_a_note():
    spec = load(**LONG)
    document = build(spec, "pdf", Printing())
    [text] = texts(document)
    label = read_label(text)
    assert ["--spec spec.toml" in str(warning) for warning in document.warnings] == [True]
    assert label.reference is None
    assert label.matches(load(**LONG, title="Another title", layout={"paper": "a3"}))
    assert not label.matches(load(**LONG, rules={"hammer_points": 4}))
    with pytest.raises(RollwriteError, match="too long for its QR code"):
        load_spec(text)


def test_a_link_carries_the_same_content_and_gives_way_to_it():
    [plain] = texts(build(load(), "pdf", Printing()))
    assert texts(build(load(layout={"link": LINK}), "pdf", Printing())) == [f"{LINK}#{plain}"]
    assert texts(build(load(), "pdf", Printing(link=LINK))) == [f"{LINK}#{plain}"]
    assert read_label(f"{LINK}#{plain}") == read_label(plain)
    crowded = build(load(), "pdf", Printing(link=LINK + "x" * 300))
    assert texts(crowded) == [plain]
    assert "no room for the link" in str(crowded.warnings[0])
    with pytest.raises(RollwriteError, match=r"spec\.toml:\d+.*not an address"):
        load(layout={"link": "example.org/#top"})


def test_it_can_be_left_out_and_nothing_moves():
    bare = load_spec(spec_file(layout={"qr": False}))
    assert texts(build(bare, "pdf", Printing())) == []
    places = build_map(load(), "pdf", Printing())
    assert build_map(bare, "pdf", Printing()) == {**places, "qr": None}


@pytest.mark.parametrize("text", ["", "https://example.org/", "raging-bulls", "WIFI:S:home;;"])
def test_other_qr_codes_are_not_ours(text):
    assert read_label(text) is None


def test_a_later_version_and_a_slip_are_told_apart():
    reference = sheet_part(load(**OWN))
    with pytest.raises(RollwriteError, match="later rollwrite"):
        load_spec("RW3" + reference[3:])
    with pytest.raises(RollwriteError, match="cut short or changed"):
        load_spec(reference[:-1])


@settings(max_examples=150)
@given(
    st.text("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", min_size=1, max_size=60), st.sampled_from("12")
)
def test_any_page_part_gives_a_geometry_or_a_refusal(letters, version):
    try:
        label = read_label(f"RW{version}3KAF.{letters}")
    except RollwriteError as error:
        assert "cut short or changed" in str(error)
    else:
        assert page_geometry(label.spec(), label.frame, label.page).fields


@pytest.mark.slow
@pytest.mark.parametrize("degrees", [7, 100, 205, 320])
def test_a_named_and_linked_code_survives_a_small_blurred_tilted_picture(degrees):
    document = build(rolled(), "pdf", Printing(link=LINK), ["Aleksandra Wiśniewska"])
    [page] = pictures(document, 250)
    page = page.point(lambda grey: 45 + grey * 0.65).resize((int(page.width * 0.87), page.height))
    photo = page.rotate(degrees, Image.BICUBIC, expand=True, fillcolor=90)
    photo.thumbnail((1600, 1600), Image.LANCZOS)
    photo.filter(ImageFilter.GaussianBlur(0.6)).save(jpeg := io.BytesIO(), "JPEG", quality=70)
    photo = Image.open(jpeg)
    [code] = zxingcpp.read_barcodes(
        photo.resize((photo.width * 2, photo.height * 2), Image.BICUBIC)
    )
    assert read_label(code.text).player == "Aleksandra Wiśniewska"


@pytest.mark.parametrize("name", ["Week 2", "Tydzień 2", "W" * 30, "Неделя 2"])
def test_the_round_is_printed_and_is_in_the_code(name, tmp_path):
    sheets = [rolled().origin.reference] * 2
    rollwrite.build("raging-bulls", tmp_path / "a.pdf", round=f" {name}\n", per_page=2)
    rollwrite.booklet(sheets, tmp_path / "b.pdf", round=name, names=["Ola", "Łucja"])
    for file, players in (("a.pdf", [None, None]), ("b.pdf", ["Ola", "Łucja"])):
        pages = list(pypdfium2.PdfDocument(tmp_path / file))
        codes = [c for p in pages for c in zxingcpp.read_barcodes(p.render(scale=3).to_pil())]
        labels = [read_label(code.text) for code in codes]
        assert [(label.player, label.round) for label in labels] == [(p, name) for p in players]
        assert name[:9] in pages[0].get_textpage().get_text_range()


@pytest.mark.parametrize(
    ("spec", "name", "words"),
    [
        ("raging-bulls", " ", "1 to 30 characters"),
        ("raging-bulls", "x" * 31, "1 to 30 characters"),
        ("wahoo", "Week 2", "--round cannot be used with wahoo"),
    ],
)
def test_a_round_that_cannot_be_printed_is_refused(spec, name, words, tmp_path):
    with pytest.raises(RollwriteError, match=words):
        rollwrite.build(spec, tmp_path / "a.pdf", round=name)


def test_the_round_only_shortens_the_line_for_the_date():
    plain, with_round = (build_map(load(), "pdf", Printing(round=n)) for n in (None, "Week 2"))
    assert with_round["date"].width < plain["date"].width
    assert with_round | {"date": plain["date"]} == plain


@pytest.mark.parametrize(
    ("name", "options", "in_booklet"),
    [
        ("raging-bulls", {}, False),
        ("raging-bulls", {"lang": "pl"}, True),
        ("raging-bulls", {"per_page": 2}, False),
        ("little-calves", {"orientation": "landscape"}, False),
        ("quick-round-up", {"paper": "a5"}, True),
    ],
)
def test_four_modules_round_the_code_are_blank(name, options, in_booklet):
    spec, printing = load_spec(name), Printing(**{"paper": "a4", **options})
    if in_booklet:
        document = print_booklet([spec], [], "pdf", printing)
    else:
        document = build(spec, "pdf", printing)
    page = pictures(document, 200)[0]
    codes = zxingcpp.read_barcodes(page)
    assert len(codes) == printing.per_page
    for code in codes:
        start, end = code.position.top_left, code.position.bottom_right
        quiet = int(4 * (end.x - start.x) / (17 + 4 * int(code.extra["Version"]))) - 1
        around = page.crop((start.x - quiet, start.y - quiet, end.x + quiet, end.y + quiet))
        around = np.array(around)
        around[quiet - 2 : 2 - quiet, quiet - 2 : 2 - quiet] = 255
        assert around.min() > 240
