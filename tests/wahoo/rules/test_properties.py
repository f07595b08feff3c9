"""Seeded games on random boards with random house rules, beside an independent judge."""

import random
from collections import Counter

from helpers import check
from strategies import random_board
from wahoo_judge import Judge

from rollwrite.wahoo.rules.state import PASS, GameState, MarbleMove, Roll, Rule
from rollwrite.wahoo.rules.track import BASE


def sit_down(spec, chance):
    teams = spec.board.teams or [[seat] for seat in spec.board.seats]
    playing = chance.sample(teams, chance.randint(2, min(3, len(teams))))
    judge = Judge(spec, [colour for team in playing for colour in team])
    # Crowded round the arrows, or nearly home, so that the rarer rules come up.
    for colour in judge.players:
        path, arrows = judge.path(colour), judge.arrows(colour)
        near = [hole for hole in path if {hole, judge.next_hole(colour, hole)} & {*arrows}]
        near += [path[0]] + ["centre"] * (spec.rules.centre_gate != "none")
        holes = chance.choice([near, near, path, path[-judge.size - 2 :], path[-judge.size :]])
        taken = {hole for own in judge.marbles.values() for hole in own if hole[0] != "H"}
        free = [hole for hole in dict.fromkeys(holes) if hole not in taken]
        count = min(len(free), judge.size - (chance.random() < 0.3))
        judge.marbles[colour][:count] = chance.sample(free, count)
        if all(map(judge.home, judge.team(colour))):
            judge.marbles[colour][0] = "base"
    judge.roller = next(colour for colour in judge.players if not judge.skipped(colour))
    return judge


def play_beside_the_judge(seed, seen):
    chance = random.Random(seed)
    spec = random_board(chance)
    judge, seat_of = sit_down(spec, chance), spec.board.seats.index
    game = GameState(spec, [seat_of(colour) for colour in judge.players])
    log = ["game: spec.toml", "players: " + " ".join(judge.players)]
    for colour, holes in judge.marbles.items():
        log.append(f"at {colour}: {' '.join(holes)}")
        for hole in holes:
            game.shift(seat_of(colour), BASE, game.track.places[seat_of(colour)][hole])
    game.set_contenders((seat_of(judge.players[0]),))
    while judge.winner is None and len(log) < 70:
        assert (game.turn, game.mover) == (seat_of(judge.roller), seat_of(judge.mover))
        assert not game.winners
        face = chance.choice([1, 2, 3, 4, 5, 6, 6, 6])
        game.push(Roll(face))
        places, verdicts = game.track.places[game.mover], judge.verdicts(face)
        starts = [*judge.marbles[judge.mover], chance.choice(list(places))]
        tried = {(): PASS}
        for start, end in [*verdicts, *((s, chance.choice(list(places))) for s in starts)]:
            tried[start, end] = MarbleMove(places[start], places[end])
        legal = []
        for holes, move in tried.items():
            fault, rule = game.fault(move), judge.broken(face, holes, verdicts)
            assert (fault and fault.rule) == rule, (seed, log, face, holes)
            seen[rule] += 1
            legal += [] if rule else [holes]
        assert Counter(game.legal_moves()) == Counter(tried[holes] for holes in legal)
        holes = chance.choice(sorted(legal))
        log.append(f"{judge.roller} {face}: {'-'.join(holes) or 'pass'}")
        seen["helps"] += judge.roller != judge.mover
        before, kept = game.copy(), [game.holes(seat) for seat in game.seats]
        judge.play(face, holes)
        game.push(tried[holes])
        assert kept == [before.holes(seat) for seat in game.seats]
        marbles = {colour: sorted(holes) for colour, holes in judge.marbles.items()}
        assert {colour: sorted(game.holes(seat_of(colour))) for colour in marbles} == marbles
    if judge.winner:
        seen["won"] += 1
        home = [sum(hole[0] == "H" for hole in judge.marbles[colour]) for colour in judge.players]
        winners = sorted(map(judge.players.index, judge.team(judge.winner)))
        assert [*map(game.home, game.seats)] == home
        assert sorted(map(game.seats.index, game.winners)) == winners
        assert (game.legal_moves(), game.fault(Roll(1)).rule) == ([], Rule.GAME_OVER)
    result = check("|".join(log))
    assert (result.problems, result.data["winner"]) == ((), judge.winner)
    assert {colour: sorted(holes) for colour, holes in result.data["marbles"].items()} == marbles
    assert {row["player"]: row["steps"] for row in result.data["standings"]} == {
        colour: sum(judge.steps(colour, hole) for hole in marbles[colour]) for colour in marbles
    }


def test_every_move_gets_the_judges_verdict():
    seen = Counter()
    for seed in range(200):
        play_beside_the_judge(seed, seen)
    of_a_log = {"players", "position", "game-over", "turn-order", "die-range", "no-such-hole"}
    expected = {*Rule, "helps", "won"} - of_a_log - {"ambiguous-move", "claim"}
    assert {name for name in expected if seen[name] < 5} == set()
