"""A played game beside the best that its dice allowed."""

import random

import pages
import pytest
from bulls_moves import legal_moves
from every_game import best_total_by_trying, small_sheet
from helpers import check, results, spec_file, write

from rollwrite.bulls.bots.greedy import FastGame
from rollwrite.bulls.bots.playing import play_game
from rollwrite.bulls.bots.strong import strong
from rollwrite.bulls.log.writing import fence_of, format_game
from rollwrite.bulls.review.answers import solve
from rollwrite.bulls.review.game_review import review
from rollwrite.bulls.rules.moves import Draw, GiveUp, Pass, Roll
from rollwrite.bulls.rules.state import BullsState
from rollwrite.core.chance import Chance
from rollwrite.games import load_spec
from rollwrite.language import ENGLISH, built_in
from rollwrite.printing.options import Printing
from rollwrite.scoring.drawing import Drawing
from rollwrite.scoring.round import Round

CODE = "ANFM-F9K6-PKV2-3V6C-XREE-THJ9-2Y7M-TJT2-FCT"


def drawn(game, printing):
    drawing = Drawing("pdf", printing)
    drawing.add_round(Round.of("", game[:1]), {game[0].source: game[2]})
    return drawing.document()


def reviewed(*lines):
    text = "\n".join(lines).replace("|", "\n")
    [result] = results(text)
    return result, result.spec, review(result)


def text_of(*lines):
    return "\n".join(reviewed(*lines)[2].lines(ENGLISH))


def greedy_log(reference, seed):
    game = FastGame(load_spec(reference)).play_in_full(Chance(seed))
    return game, [f"game: {reference}", *format_game(game)]


def careless(chance):
    def bot(state):
        if state.dice:
            return chance.choice(legal_moves(state))
        return GiveUp() if chance.random() < 0.1 else None

    return bot


def after(state, move):
    if move == "abandon":
        return state.after(GiveUp())
    rolled = state.after(Roll(state.fields[-1].printed_roll))
    move = Pass() if move == "pass" else Draw(fence_of(move))
    assert rolled.fault(move) is None
    return rolled.after(move)


def positions(spec, game):
    """Before each turn of a game of one field, and after the last."""
    states = [BullsState(spec)]
    states[0].open(0)
    for _, fence in game.fields[0].turns:
        states.append(after(states[-1], str(fence or "pass")))
    return states


def can_be_completed(state):
    if state.finished:
        return state.fields[0].complete
    return any(can_be_completed(state.after(move)) for move in legal_moves(state))


@pytest.mark.slow
def test_the_turning_is_the_first_turn_after_which_no_game_reaches_the_best():
    reasons, last_chances = set(), 0
    for seed in range(80):
        chance = random.Random(seed)
        spec = small_sheet(chance, 5, fields=1)
        game = play_game(spec, careless(chance), Chance())
        found = reviewed("game: spec.toml", *format_game(game))[2]
        [field], states, known = found.fields, positions(spec, game), {}
        best = best_total_by_trying(states[0], known)
        assert (found.best.total, found.best.proven) == (best, True), seed
        assert bool(field.turning) == (game.total < best or game.ended_by_pass), seed
        if turning := field.turning:
            before = states[turning.turn - 1]
            assert best_total_by_trying(before, known) == best, seed
            assert best_total_by_trying(after(before, turning.better), known) == best, seed
            lost = after(before, turning.played)
            assert lost.ended_by_pass or best_total_by_trying(lost, known) < best, seed
            advised = after(before, turning.bot)
            misses = advised.ended_by_pass or best_total_by_trying(advised, known) < best
            assert turning.hindsight == misses, seed
            reasons.add(turning.why.key.removeprefix("bulls-review."))
        if last := field.last_chance:
            before, last_chances = states[last.turn - 1], last_chances + 1
            assert can_be_completed(after(before, last.better)), seed
            assert not can_be_completed(after(before, last.played)), seed
    assert reasons >= {"left_too_soon", "pass_ended_game", "more_posts", "could_not_pen"}
    assert last_chances > 5


@pytest.mark.slow
def test_what_a_reason_says_of_two_bulls_or_the_hedge_is_true():
    met = set()
    for seed in range(12):
        game, log = greedy_log("raging-bulls", seed)
        for play, field in zip(game.fields, reviewed(*log)[2].fields, strict=False):
            last = field.last_chance
            if not last or "bull" not in last.why.values:
                continue
            then = BullsState(game.spec).open(0)
            then.place_bulls(play.bulls)
            for _, fence in play.turns[: last.turn]:
                then = then.after(fence) if fence else then
            chords = then.geometry.open_chords(play.bulls)
            if "no_posts" in last.why.key:
                more = [c for c in chords if not any(map(then.is_used, c.fence))]
            else:
                later = [dice for dice, _ in play.turns[last.turn :]]
                more = [c for c in chords if any(not then.fault(c.fence, d) for d in later)]
            spots = {str(bull): bull for bull in play.bulls}
            unparted = then.geometry.unparted(play.bulls, [*then.chords, *more])
            stuck = unparted[play.bulls.index(spots[last.why.values["bull"]])]
            other, grid = spots.get(last.why.values["other"]), then.geometry.grid
            assert stuck & (grid.spot_bits[other] if other else grid.border)
            met.add(last.why.key)
    assert len(met) >= 3


@pytest.mark.parametrize("reference", ["raging-bulls", CODE])
def test_check_accepts_the_reviews_best_game_with_the_same_dice(reference):
    game, log = greedy_log(reference, 5)
    found, lines = reviewed(*log)[2], log[:1]
    for play, field in zip(game.fields, found.fields, strict=True):
        rolls = play.field.rolls or [dice for dice, _ in play.turns]
        lines += [f"field {field.name}", "bulls: " + " ".join(map(str, play.bulls))]
        lines += [
            f"{a} {b} {c}: {m}" for (a, b, c), m in zip(rolls, field.best.turns, strict=False)
        ]
        lines.append(f"score: {field.best.score}")
    assert check("|".join([*lines, f"total: {found.best.total}"])).problems == ()
    assert found.best.total > game.total


def test_the_strong_bots_score_is_that_of_its_own_game():
    game = play_game(load_spec(CODE), strong, Chance())
    found = reviewed(f"game: {CODE}", *format_game(game))[2]
    assert [field.bot_score for field in found.fields] == [play.score for play in game.fields]
    assert all(f.turning.hindsight for f in found.fields if f.turning)


def test_the_best_game_gets_no_advice():
    solved = solve(load_spec(CODE), rate=False)
    log = [line for f in solved.fields for line in (f"field {f.name}", *f.best.turns)]
    text = text_of(f"game: {CODE}", *log)
    assert "you scored 147, and nobody could score more" in text
    assert "Better" not in text


def test_fences_in_any_order_get_the_best_but_no_turning():
    game, _ = greedy_log(CODE, 1)
    log = [line for p in game.fields for line in (f"field {p.field.name}", *map(str, p.fences))]
    found = reviewed(f"game: {CODE}", "any order", *log)[2]
    assert found.best.total == 147
    assert not any(field.turning for field in found.fields)


def test_a_pass_that_ended_the_game_cost_the_later_fields():
    rolls = [[1, 2, 3]] * 3
    one = {"size": [3, 3], "bulls": [[2, 2]], "value": 5}
    fields = [{"name": "A", "rolls": [[4, 4, 4]], **one}, {"name": "B", "rolls": rolls, **one}]
    spec = spec_file(rules={"die": 4, "hammers": 0}, fields=fields)
    text = text_of(f"game: {spec}|field A|pass")
    assert "you scored 0, and the same dice allowed 11" in text
    assert "Your move: pass. Better: leave the field." in text
    assert "The game ended before this field." in text


def test_an_unfinished_game_has_no_best_total_and_is_not_blamed_for_stopping():
    found = reviewed(f"game: {CODE}|field A|E1-W5")[2]
    assert (found.best, found.fields[0].turning, found.fields[0].best.score) == (None, None, 24)


@pytest.mark.parametrize(
    ("log", "why"),
    [
        ("game: raging-bulls|field A|bulls: 2,3 4,4 5,2|N3-E5", "takes the dice of each turn"),
        ("game: raging-bulls|field A|bulls: 2,3 4,4 5,2|3 3 5: N3-S3", "mend this game's problems"),
        ("game: wahoo|red 6: base-1", "only games of raging-bulls"),
    ],
)
def test_what_cannot_be_reviewed_says_why_and_is_drawn_as_played(log, why):
    game = reviewed(log)
    assert (game[2].fields, why in str(game[2].verdict)) == ((), True)
    assert drawn(game, Printing()).pages == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "printing",
    [
        Printing(),
        Printing(lang="pl", paper="a5"),
        Printing(orientation="landscape"),
    ],
)
def test_the_drawing_sets_each_field_beside_its_best(printing):
    game = reviewed(*greedy_log("raging-bulls", 5)[1])
    printed = pages.read(write("review.pdf", drawn(game, printing).contents[0]))
    assert [pages.overlaps(page) for page in printed] == [[]] * len(printed)
    text, language = " ".join(map(pages.text, printed)), built_in(printing.lang or "en")
    for field in game[2].fields:
        assert language("bulls-review.played_heading", field=field.name, score=field.score) in text
        assert (
            language("bulls-review.best_heading", field=field.name, score=field.best.score) in text
        )
