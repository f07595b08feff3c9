"""A family's own board: its direction, outline, teams and rules, and the map of its holes."""

import math
from itertools import pairwise
from xml.etree import ElementTree

import pages
import pytest
from helpers import check, load, spec_file, write
from PIL import ImageStat
from screen_games import refusal_of, value_of
from strategies import COLOURS

import rollwrite
from rollwrite.page.shapes import TextRun, flatten
from rollwrite.printing.build import build, build_map, with_options
from rollwrite.printing.options import Printing
from rollwrite.wahoo.board.geometry import BoardGeometry
from rollwrite.wahoo.board.reminder import reminder
from rollwrite.wahoo.board.sizes import Sizes
from rollwrite.wahoo.rules.model import Rules

HOUSE_RULES = [
    ("dice", 2, "You must play both if you can, or else one. After a double, roll again."),
    ("enter", [5], "A 5 brings"),
    ("roll_again", [6], "After a 6, roll again"),
    ("centre_exit", [1, 6], "A 1 or 6 takes you out"),
    ("centre_gate", "past", "from any arrow into the centre"),
    ("shortcut", False, ""),
    ("shortcut_wait", False, "A marble on a hole"),
    ("leave_shortcut", "any", "leave at any arrow"),
    ("jump_own", True, "You may pass it"),
    ("must_move", False, "may always pass"),
    ("when_blocked", "farthest", "only your farthest marble"),
    ("partner_landing", "forbidden", "Never land on a partner"),
    ("partner_passing", False, "Never pass a partner"),
    ("finished_helps", False, "you roll no more"),
    ("centre_from", "first", "only at your first arrow"),
    ("centre_from", "not-last", "not work at your last arrow"),
    ("centre_to", "any", "out, to any arrow"),
    ("safe", ["start", "arrows", "centre"], "on its own start, on an arrow or in the centre"),
    ("capture_rolls_again", True, "earns another roll"),
    ("unused_rolls_again", False, "moves no marble ends your turn"),
    ("three_sixes", "lose-turn", "moves nothing and ends your turn"),
    ("three_sixes", "send-back", "not home back to the base"),
]


def printed_rules(spec, lang="en"):
    return " ".join(reminder(spec, Printing(lang=lang).setup(spec, "pdf")))


@pytest.mark.parametrize(
    ("when_blocked", "english", "polish", "accepted"),
    [
        ("any", "another marble, by custom the farthest", "inną kulką, zwyczajowo", [True, True]),
        ("farthest", "on the track no move, only your", "na torze nie ma ruchu", [False, True]),
    ],
)
def test_the_printed_rule_for_a_blocked_marble_is_the_referees(
    when_blocked, english, polish, accepted
):
    spec = load("wahoo", rules={"when_blocked": when_blocked})
    assert english in printed_rules(spec) and polish in printed_rules(spec, "pl")
    # Each moves a marble that is not the farthest, while one is stuck on the track, or in the base.
    plays = ["at red: 9 10 30 base|red 2: 10-12", "at red: 1 10 30 base|red 6: 10-16"]
    verdicts = [check(f"game: spec.toml|players: red green|{play}").legal for play in plays]
    assert verdicts == accepted


def test_no_rule_is_missing_from_the_list():
    assert {key for key, _, _ in HOUSE_RULES} == set(Rules.__struct_fields__)


@pytest.mark.parametrize("base", ["wahoo", "wahoo-partners"])
@pytest.mark.parametrize(("key", "value", "says"), HOUSE_RULES)
def test_the_printed_rules_say_every_rule_in_force(base, key, value, says):
    usual, house = load(base), load(base, rules={key: value})
    assert printed_rules(house, "pl") != printed_rules(usual, "pl")
    assert says in printed_rules(house)
    assert not says or says not in printed_rules(usual)


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "pl"])
@pytest.mark.parametrize("dice", [{"dice": 1}, {"three_sixes": "nothing"}])
def test_all_the_rules_at_once_fit_beside_the_board(lang, dice):
    rules = {key: value for key, value, _ in HOUSE_RULES if not key.startswith("shortcut")} | dice
    spec = spec_file("wahoo-six-partners", rules=rules, layout={"notes": ["Grandpa starts."]})
    assert rollwrite.build(spec, "out.pdf", lang=lang).warnings == ()
    [page] = pages.read("out.pdf")
    assert "Grandpa starts." in pages.text(page)
    assert pages.overlaps(page) == []


@pytest.mark.parametrize(
    "options", [{"paper": "120x170mm"}, {"paper": "440x500mm", "marble": "16mm"}]
)
def test_a_familys_own_lines_stay_when_the_rules_must_go(options):
    spec = spec_file("wahoo-partners", layout={"notes": ["Grandpa starts."]})
    [warning] = rollwrite.build(spec, "out.pdf", **options).warnings
    text = pages.text(pages.read("out.pdf")[0])
    assert "left out" in warning
    assert "Grandpa starts." in text
    assert "Capture" not in text


def test_a_long_aim_wraps_in_the_narrow_column_beside_a_wide_board():
    rollwrite.build("wahoo-six-partners", "out.pdf", orientation="landscape", lang="pl")
    assert "wprowadzi wszystkie kulki do domów." in pages.text(pages.read("out.pdf")[0])


def words_of(spec, **printing):
    setup = Printing(**printing).setup(spec, "pdf")
    [page] = rollwrite.games.GAMES["wahoo"].pages().pages(spec, setup)
    return [shape for shape, _ in flatten(page.shapes) if isinstance(shape, TextRun)]


@pytest.mark.parametrize("direction", ["clockwise", "anticlockwise"])
@pytest.mark.parametrize("seats", [3, 4, 6])
def test_names_and_homes_face_their_players(seats, direction):
    spec = load("wahoo", board={"seats": COLOURS[:seats], "direction": direction})
    places, words = build_map(spec, "pdf", Printing()), words_of(spec)
    for seat in places["seats"]:
        (x, y), (cx, cy) = seat["home"]["H1"], places["holes"]["centre"]
        [name] = [word for word in words if word.text == seat["name"].capitalize()]
        first = min(
            (w for w in words if w.text == "H1"), key=lambda w: math.dist((w.x, w.y), (x, y))
        )
        for word in (name, first):
            down = math.radians(word.turn + 90)
            assert (math.cos(down), math.sin(down)) == pytest.approx(
                [part / math.dist((x, y), (cx, cy)) for part in (x - cx, y - cy)], abs=1e-6
            )


def test_anticlockwise_is_the_mirror_image():
    one, other = (
        BoardGeometry(load("wahoo-six", board={"direction": way}), Sizes(16, 25, 13, 25))
        for way in ("clockwise", "anticlockwise")
    )
    for hole, mirrored in zip(one.holes, other.holes, strict=True):
        assert hole[:2] == mirrored[:2]
        assert mirrored.at == pytest.approx((one.width - hole.at[0], hole.at[1]))
    assert "goes anticlockwise" in printed_rules(other.spec)


@pytest.mark.parametrize("seats", range(3, 9))
@pytest.mark.parametrize(("outline", "sides"), [("square", 4), ("octagon", 8), ("polygon", None)])
def test_an_outline_is_regular(seats, outline, sides):
    spec = load("wahoo", board={"seats": COLOURS[:seats], "outline": outline})
    corners = BoardGeometry(spec, Sizes(16, 25, 13, 25)).outline.corners()
    assert len(corners) == (sides or seats)
    assert len({round(math.dist(*side), 6) for side in pairwise([*corners, corners[0]])}) == 1


def test_partners_share_a_letter_beside_their_bases():
    spec = load("wahoo-six-partners")
    letters = [word for word in words_of(spec) if word.text in ("A", "B", "C")]
    nearest = [
        min(letters, key=lambda word: math.dist((word.x, word.y), seat["base"][0])).text
        for seat in build_map(spec, "pdf", Printing())["seats"]
    ]
    assert nearest == ["A", "B", "C", "A", "B", "C"]
    assert "Red + Blue (A)" in printed_rules(spec)


def test_a_name_keeps_the_logs_word_only_where_logs_do_not_take_its_language():
    spec, german = load("wahoo"), write("de.toml", '[names]\ngreen = "grün"\n')
    polish = " ".join(word.text for word in words_of(spec, lang="pl"))
    assert "Zielony" in polish
    assert "green" not in polish
    assert "Grün (green)" in " ".join(word.text for word in words_of(spec, lang=german))


def test_the_polish_log_page_is_a_log_that_check_reads():
    rollwrite.build("wahoo", "out.pdf", lang="pl", log_page=True)
    text = pages.text(pages.read("out.pdf")[1])
    lines = ["gra: wahoo", "gracze:", "czerwony 6: baza-1", "czerwony 4: 1-5"]
    assert all(line in text for line in lines)
    assert check("|".join(lines).replace("gracze:", "gracze: czerwony zielony")).legal


def test_a_drawn_position_shows_the_teams_that_its_log_names():
    result = check("game: wahoo|teams: red green, yellow blue|at red: H4 3 base base")
    rollwrite.draw([result], "out.pdf")
    text = pages.text(pages.read("out.pdf")[0])
    assert "Red + Green: 1 home, 62 steps" in text
    assert "The first team" in text


def test_the_ink_saver_uses_a_fraction_of_the_ink():
    def ink(saving):
        rollwrite.build("wahoo-partners", "out.pdf", ink_saver=saving)
        return 1 - ImageStat.Stat(pages.render("out.pdf", dpi=150).convert("L")).mean[0] / 255

    assert ink(True) < min(0.07, ink(False) / 3)


def mapped_holes(places):
    own = [at for seat in places["seats"] for at in (*seat["base"], *seat["home"].values())]
    return [*places["holes"].values(), *own]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("printing", "options"),
    [
        ({}, {}),
        ({"paper": "a2", "orientation": "landscape"}, {}),
        ({"paper": "a3", "per_page": 2}, {}),
        ({"paper": "700x700mm"}, {"marble": "16mm"}),
        ({}, {"drill": True}),
    ],
)
def test_the_map_says_where_the_holes_are_printed(printing, options):
    spec, printing = with_options(load("wahoo"), options), Printing(**printing)
    write("out.pdf", build(spec, "pdf", printing).contents[0])
    places = build_map(spec, "pdf", printing)
    printed = pages.of_diameter(pages.read("out.pdf")[0], places["hole"].width)
    assert len(mapped_holes(places)) == 89
    assert all(min(math.dist(at, hole) for hole in printed) < 0.02 for at in mapped_holes(places))


def test_the_board_alone_comes_with_its_holes():
    board = value_of("race.board", sheet="wahoo-six")
    root, places = ElementTree.fromstring(board["drawing"]), board
    drawn = [(float(c.get("cx")), float(c.get("cy"))) for c in root.findall(".//{*}circle")]
    assert len(drawn) == len(mapped_holes(places)) == 133
    assert all(min(math.dist(at, hole) for hole in drawn) < 0.01 for at in mapped_holes(places))
    assert root.find("{*}rect") is None
    assert "has no board" in refusal_of("race.board", sheet="raging-bulls")
