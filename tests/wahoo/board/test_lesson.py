"""The how-to-play page shows only what the referee accepts, and says this spec's rules."""

import random

import pages
import pytest
from helpers import check, faults, load
from strategies import random_board

import rollwrite
from rollwrite.printing.options import Printing
from rollwrite.wahoo.board.lesson import caption, more_rules, scenes


def as_log(spec, scene, route):
    state, names = scene.before, spec.board.seats
    lines = ["game: spec.toml", f"players: {' '.join(names)}"]
    lines += [f"at {names[seat]}: {' '.join(state.holes(seat))}" for seat in state.seats]
    holes = (state.track.hole(state.mover, place) for place in (route.start, route.end))
    return "|".join([*lines, f"{names[state.turn]} {state.rolled[0]}: {'-'.join(holes)}"])


@pytest.mark.parametrize("seed", range(40))
def test_the_referee_accepts_every_picture_and_refuses_the_crossed_out_move(seed):
    spec = random_board(random.Random(seed))
    shown = {scene.topic: scene for scene in scenes(spec)}
    assert {"enter", "capture", "home"} <= shown.keys()
    assert ("arrows" in shown) == spec.rules.shortcut
    assert ("centre" in shown) == ("out" in shown) == (spec.rules.centre_gate != "none")
    assert ("partners" in shown) == bool(spec.board.teams) != ("win" in shown)
    for topic, scene in shown.items():
        result = check(as_log(spec, scene, scene.route))
        assert (faults(result), result.finished) == ([], topic == "win")
        if topic == "capture":
            assert scene.captured[0] not in scene.before.side_of[0]
            assert set(result.data["marbles"][spec.board.seats[scene.captured[0]]]) == {"base"}
    [(_, rule)] = faults(check(as_log(spec, shown["own"], shown["own"].blocked)))
    assert rule == "own-marble"


@pytest.mark.parametrize("seed", range(10))
def test_the_referee_accepts_the_picture_of_two_dice(seed):
    spec = random_board(random.Random(seed), dice=2)
    [scene] = [scene for scene in scenes(spec) if scene.topic in ("dice", "move")]
    moves = " ".join(f"{route.start}-{route.end}" for route in (scene.route, scene.second))
    position = as_log(spec, scene, scene.route).rpartition("|")[0]
    assert faults(check(f"{position}|red {scene.before.rolled[0]} 2: {moves}")) == []


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"enter": [2, 5]}, "Roll a 2 or 5 to bring"),
        ({"unused_rolls_again": False}, "If you moved with a 1 or 6"),
        ({"dice": 2}, "Use both dice if you can. Both the same? Roll again!"),
        ({"dice": 2, "must_move": False}, "just one, or none"),
        ({"jump_own": True}, "You may jump over it"),
        ({"centre_gate": "past"}, "step from an arrow"),
        ({"centre_from": "first"}, "Only your first arrow"),
        (
            {"centre_to": "any", "centre_exit": [6]},
            "Only a 6 gets you out of the centre. Go to any",
        ),
        ({"centre_to": "any"}, "you may hop without waiting"),
        ({"when_blocked": "farthest"}, "stuck on the track, move the farthest"),
        ({"finished_helps": False}, "Red is home and rests, while Green plays on"),
        ({"three_sixes": "lose-turn"}, "The third 6"),
    ],
)
def test_the_words_follow_the_rules(rules, says):
    def said(spec):
        setup = Printing().setup(spec, "pdf")
        return " ".join(
            [*(caption(spec, setup, s) for s in scenes(spec)), *more_rules(spec, setup)]
        )

    assert says in said(load("wahoo-partners", rules=rules))
    assert says not in said(load("wahoo-partners"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "lang", "paper"),
    [
        (1, "pl", "a4"),
        (2, "en", "letter"),
        *((seed, ("en", "pl")[seed % 2], ("a4", "a3")[seed % 3 == 0]) for seed in range(3, 9)),
    ],
)
def test_it_is_one_legible_page(seed, lang, paper):
    spec = random_board(random.Random(seed), dice=1 + (seed % 4 < 2)).origin.reference
    assert rollwrite.build(spec, "out.pdf", how_to_play=True, lang=lang, paper=paper).pages == 2
    page = pages.read("out.pdf")[1]
    assert {"en": "how to play", "pl": "jak grać"}[lang] in pages.text(page)
    assert "{" not in pages.text(page)
    assert pages.overlaps(page) == []
    assert min(size for _, size, _ in pages.letters(page)) > 5.99
    assert pages.within(pages.ink_box("out.pdf", 1), pages.safe_area(*pages.size(page)))
