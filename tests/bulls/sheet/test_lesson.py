"""The page for beginners: the referee accepts its games, and its words follow the spec."""

from pathlib import Path

import pages
import pytest
from helpers import check, faults, load, spec_file

from rollwrite.bulls.log.writing import format_game
from rollwrite.bulls.sheet.lesson_examples import examples
from rollwrite.bulls.spec.label import sheet_part
from rollwrite.games import load_spec
from rollwrite.printing.build import build, with_options
from rollwrite.printing.options import Printing

ROUGH = [{"name": "Top", "bulls": 3, "value": 7, "ponds": [[1, 1]], "missing_posts": ["N1"]}]


def refereed(state, *more):
    lines = [f"game: {sheet_part(state.spec)}", *format_game(state, claims=not more), *more]
    return check("|".join(lines))


@pytest.mark.parametrize("gap", [1, 0.5])
@pytest.mark.parametrize("die", [4, 5, 6, 7, 8, 12])
def test_the_referee_agrees_with_every_picture(die, gap):
    games = examples(load(rules={"die": die, "post_gap": gap}, fields=ROUGH))
    shown = [*games.turns, games.one_loose, games.given_up, games.triple, games.passed]
    results = [refereed(state) for state in shown]
    assert [faults(result) for result in results] == [[]] * len(shown)
    fields = [result.data["fields"][0] for result in results]
    assert [field["penned"] for field in fields[:6]] == [0, 0, 0, 2, 1, 1]
    assert (fields[3]["score"], fields[5]["score"]) == (14 + 4 * min(die, 8) - 1 - 7, 7)
    assert results[-1].data["hammers_left"] == 2
    for state, different in ((games.turns[2], 2), (games.triple, 1)):
        dice, fence = state.fields[0].turns[-1]
        earlier = {post for other in state.fields[0].fences[:-1] for post in other}
        assert (len(set(dice)), len(earlier & {*fence})) == (different, 3 - different)
    for fence, rule in ((games.through_bull, "through-bull"), (games.same_side, "same-side")):
        assert faults(refereed(games.start, str(fence))) == [(4, rule)]


def lesson(spec, **options):
    document = build(spec, "pdf", Printing(how_to_play=True, **options))
    Path("out.pdf").write_bytes(document.contents[0])
    return pages.read("out.pdf")


@pytest.mark.slow
def test_one_page_is_added_however_many_copies():
    *sheets, page = lesson(load_spec("raging-bulls"), copies=4, per_page=2, paper="a4")
    assert (len(sheets), pages.size(page)) == (2, (210, 297))
    for words in ("A pair!", "Cross out a hammer", "hedge is not a fence", "2 × 3 + 17 = 23"):
        assert words in pages.text(page)
    assert "pond" not in pages.text(page)


@pytest.mark.slow
def test_its_words_follow_the_rules():
    rules = {"die": 8, "hammers": 0, "post_points": 0}
    text = pages.text(lesson(load(rules=rules, fields=ROUGH))[-1])
    for words in ("8-sided", "no hammers", "pond", "missing post", "2 × 7 = 14"):
        assert words in text
    assert "each post with no fence" not in text
    listed = pages.text(lesson(with_options(load_spec("quick-round-up"), {"rolls": "1"}))[-1])
    assert "next roll from the list" in listed
    assert "Roll one die" not in listed


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "count"), [("letter", 1), ("a5", 2)])
def test_the_longest_polish_fits_without_overlap(paper, count):
    fields = [{"name": "A", "bulls": 2, "value": 1000, "rolls": [[1, 2, 3]]}, *ROUGH]
    rules = {"voluntary_pass": True, "post_points": 1000, "hammer_points": 1000}
    spec = load_spec(spec_file(rules=rules, fields=fields, layout={"panels": ["ranks"]}))
    printed = lesson(spec, paper=paper, lang="pl")[1:]
    assert len(printed) == count
    assert "kiedy chcesz" in pages.text(printed[-1])
    assert [pages.overlaps(page) for page in printed] == [[]] * count
