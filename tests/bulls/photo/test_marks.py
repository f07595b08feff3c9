"""The reader reports what is drawn, legal or not, and says when it is unsure."""

import numpy as np
import pytest
from helpers import load
from paper_sheets import ONE_FIELD, Paper, is_right, standard
from simulated_pictures import Drawn

import rollwrite
from rollwrite.bulls.photo.seeing import see_field
from rollwrite.language import built_in
from rollwrite.scoring.views import as_json

BULLS, FENCES = ONE_FIELD.fields["A"]


def field_a(bulls=BULLS, fences=FENCES, **more):
    return Drawn({"A": (bulls, fences)}, **more)


def doubts(reading):
    return [(d["field"], d["item"], d["message"]) for d in as_json(reading)["read"]["doubts"]]


def read_with_chances(monkeypatch, name, chances, game=ONE_FIELD):
    """Read the one played field as if the networks gave a further fence these chances."""

    def see(*arguments):
        seen = see_field(*arguments)
        if seen.bulls.max() > 0:
            seen.fences[next(each for each in seen.fences if str(each) == name)] = np.array(chances)
        return seen

    monkeypatch.setattr("rollwrite.bulls.photo.reader.see_field", see)
    [reading] = Paper().play(game).read()
    return reading


def rules(reading):
    return [problem.rule for problem in reading.problems]


def test_a_reading_is_a_log_that_scores_the_same():
    [reading] = Paper().play(ONE_FIELD._replace(hammers_crossed=1)).read()
    data = as_json(reading)
    assert (data["total"], data["hammers_left"], data["finished"]) == (31, 2, True)
    assert data["read"]["fields"][0]["bulls"] == [[2, 3], [4, 4], [5, 2]]
    assert data["read"]["fields"][3] == {"name": "D", "bulls": [], "fences": []}
    [typed] = rollwrite.check_text(
        "\n".join(["game: raging-bulls", *(line.text for line in reading.log)])
    )
    assert typed.data | {"file": "sheet.png", "read": data["read"]} == data
    assert not reading.doubts


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        (field_a(fences=[*FENCES, "N4-S4"]), "through-bull"),
        (field_a(fences=[*FENCES, "N1-E1", "N1-W2"]), "post-exhausted"),
        (field_a(fences=[*FENCES, "W2-W5"]), "same-side"),
        (field_a(bulls=BULLS[:2]), "bull-count"),
        (field_a(bulls=[*BULLS, (1, 6)]), "bull-count"),
    ],
)
def test_what_breaks_a_rule_is_read_as_drawn(game, rule):
    [reading] = Paper().play(game).read()
    assert is_right(reading, standard(), game)
    assert rules(reading) == [rule]


@pytest.mark.slow
def test_a_field_with_many_bulls_has_them_all_read():
    spec = load(fields=[{"name": "A", "bulls": 14, "value": 1}])
    game = field_a([(row, column) for row in range(1, 7) for column in (1, 3, 5)][:14], ["N2-S2"])
    [reading] = Paper(spec).play(game).read(spec)
    assert is_right(reading, spec, game)


def test_fences_along_the_grid_the_hedge_and_each_other():
    game = field_a(fences=["N1-S1", "W3-E3", "N2-E1", "W1-E5", "W1-E6", "S6-E6"])
    [reading] = Paper().play(game).read()
    assert is_right(reading, standard(), game) and not reading.doubts


def test_the_ticked_box_ends_the_game_in_the_field_after_a_complete_one():
    [reading] = Paper().play(ONE_FIELD._replace(hammers_crossed=3, game_over=True)).read()
    data = as_json(reading)
    assert [field["name"] for field in data["fields"]] == ["A", "B"]
    assert (data["legal"], data["total"]) == (True, 25)


def test_a_rubbed_out_line_and_a_fold_are_no_fences():
    paper = Paper().play(ONE_FIELD).fence("A", "N6-W5", grey=232)
    y = paper.at("C", "W3")[1] + 0.8
    paper.line((0, y), (210, y), grey=190)
    [reading] = paper.read()
    assert is_right(reading, standard(), ONE_FIELD) and not reading.doubts


def test_a_faint_fence_counts():
    [reading] = Paper().play(ONE_FIELD).fence("A", "N6-W5", grey=195).read()
    assert is_right(reading, standard(), field_a(fences=[*FENCES, "N6-W5"]))


def test_a_close_call_is_a_doubt_with_the_other_total(monkeypatch):
    reading = read_with_chances(monkeypatch, "N6-W5", (0.02, 0.68, 0.3))
    message = "Field A: N6–W5 may be crossed out; counted. The other reading gives 34."
    assert doubts(reading) == [("A", "N6-W5", message)]
    assert as_json(reading)["total"] == 32
    assert (
        built_in("pl").show(reading.doubts[0].text)
        == "Pole A: płot N6–W5 może być skreślony; policzony. Drugi odczyt daje 34."
    )


def test_the_rules_break_a_tie_and_that_is_a_doubt(monkeypatch):
    reading = read_with_chances(monkeypatch, "N4-S4", (0.4, 0.6, 0))
    assert is_right(reading, standard(), ONE_FIELD)
    [(_, item, message)] = doubts(reading)
    assert item == "N4-S4" and "not counted. The rules decided." in message


@pytest.mark.parametrize(("fence", "is_doubt"), [("N4-S4", True), ("N6-W5", False)])
def test_a_fence_that_is_nearly_sure_is_a_doubt_only_if_it_breaks_a_rule(
    monkeypatch, fence, is_doubt
):
    reading = read_with_chances(monkeypatch, fence, (0.04, 0.96, 0))
    assert is_right(reading, standard(), field_a(fences=[*FENCES, fence]))
    assert reading.needs_a_look == is_doubt


def test_the_rules_never_settle_a_doubt_about_an_illegal_fence(monkeypatch):
    reading = read_with_chances(monkeypatch, "N4-S4", (0.85, 0.15, 0))
    assert is_right(reading, standard(), ONE_FIELD) and reading.needs_a_look


@pytest.mark.parametrize(("fence", "is_doubt"), [(FENCES[0], True), ("N6-W5", False)])
def test_an_unlikely_fence_is_a_doubt_only_if_it_completes_the_field(monkeypatch, fence, is_doubt):
    game = field_a(fences=FENCES[1:])
    reading = read_with_chances(monkeypatch, fence, (0.95, 0.05, 0), game)
    assert is_right(reading, standard(), game)
    assert [item for _, item, _ in doubts(reading)] == [fence] * is_doubt


def test_a_bull_that_the_rules_have_moved_is_in_no_doubt_at_its_old_spot(monkeypatch):
    def see(planes, fit, count):
        seen, spots = see_field(planes, fit, count), [*map(str, fit.grid.spots)]
        if seen.bulls.max() > 0:
            seen.bulls[[*map(spots.index, ("6,1", "1,6", "5,2"))]] = 1, 0.8, 0.5
        return seen

    monkeypatch.setattr("rollwrite.bulls.photo.reader.see_field", see)
    [reading] = Paper().play(ONE_FIELD).read()
    assert is_right(reading, standard(), ONE_FIELD)
    assert "counted at 5,2 could be the mark at 6,1. The rules decided." in doubts(reading)[0][2]
    assert "6,1" not in [item for _, item, _ in doubts(reading)]


def test_a_scan_that_has_broken_up_the_fences_needs_a_look():
    paper = Paper().play(field_a(fences=[]))
    for fence in FENCES:
        points = np.linspace(*(paper.at("A", post) for post in fence.split("-")), 41)
        for start in range(0, 40, 6):
            paper.line(*points[start : start + 5], grey=0)
    paper.image = paper.image.convert("L").point(lambda tone: 255 * (tone > 150))
    [reading] = paper.read()
    assert reading.needs_a_look
    assert "others may be lost. Scan the sheet in grey" in doubts(reading)[-1][2]


def test_a_line_that_reaches_no_second_post_is_a_doubt():
    [reading] = Paper().play(ONE_FIELD).fence("A", "N6-W5", share=0.5).read()
    assert is_right(reading, standard(), ONE_FIELD)
    message = "a line that joins no two posts could be meant as N6–W5; not counted."
    assert doubts(reading) == [("A", "N6-W5", f"Field A: {message} The other reading gives 32.")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("begun", "share"),
    [("N6-W5", 0.8), ("S4-N1", 0.65), ("S6-E2", 0.65), ("E5-W6", 0.65), ("W6-N1", 0.55)],
)
def test_a_line_that_was_given_up_is_a_doubt_even_if_it_is_counted(begun, share):
    [reading] = Paper().play(ONE_FIELD).fence("A", begun, share=share).read()
    counted = set(reading.marks.fields[0].fences) - set(FENCES)
    assert reading.doubts and counted <= {item for _, item, _ in doubts(reading)}


def test_a_fence_that_is_drawn_twice_counts_once():
    paper = Paper().play(ONE_FIELD)
    start, end = paper.at("A", "E4"), paper.at("A", "W6")
    paper.line(*(start + (end - start) * share + (0, 1.2) for share in (0.2, 0.8)))
    [reading] = paper.read()
    assert is_right(reading, standard(), ONE_FIELD)


def test_a_white_patch_on_the_fences_is_not_scored_in_silence():
    paper = Paper().play(ONE_FIELD)
    [reading] = paper.blot((*paper.at("A", "2,2") - 4, 32, 32), 255).read()
    assert reading.exit_code in (2, 3)


def test_a_blank_sheet_is_not_scored_in_silence():
    [reading] = Paper().read()
    assert is_right(reading, standard(), Drawn({}))
    assert "No fence was seen" in doubts(reading)[0][2]


def test_rings_round_used_posts_do_not_lengthen_a_fence_along_the_hedge():
    game = field_a(fences=["S4-E6", "N3-S3", "N2-S2", "N1-W2", "N6-W1"])
    paper = Paper().play(game._replace(fields={"A": (BULLS, game.fields["A"][1][1:])}))
    paper.line(paper.at("A", "E6"), paper.at("A", "S4") + np.array([-1, -1]))
    turns = np.linspace(0, 2 * np.pi, 30)
    for post in "-".join(game.fields["A"][1]).split("-"):
        paper.line(*(paper.at("A", post) + 3 * np.stack([np.cos(turns), np.sin(turns)], 1)))
    [reading] = paper.read()
    assert is_right(reading, standard(), game) and not reading.doubts


@pytest.mark.slow
def test_a_line_or_two_left_of_the_grid_are_no_fences():
    paper = Paper().play(ONE_FIELD).fence("B", "W3-E3", grey=200).fence("B", "N3-S3", grey=200)
    [reading] = paper.read()
    assert is_right(reading, standard(), ONE_FIELD) and not reading.doubts


def test_a_dot_that_fences_cover_is_counted_and_their_bare_crossing_is_a_doubt():
    fences = ["W5-E5", "N2-S2", *FENCES[:1]]
    paper = Paper().play(field_a(bulls=BULLS[:2], fences=fences))
    [bare] = paper.read()
    assert bare.needs_a_look
    paper.blot((*paper.at("A", "5,2") - 0.4, 0.8, 0.8), 40)
    [reading] = paper.read()
    assert is_right(reading, standard(), field_a(fences=fences))
    assert {item for _, item, _ in doubts(reading)} <= {"5,2"}
