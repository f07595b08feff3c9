"""Seeded games on random boards with random house rules, beside an independent judge."""

import random
from collections import Counter

import pytest
from helpers import check
from strategies import random_board
from wahoo_judge import TABLE, Judge

from rollwrite.wahoo.referee.moves import judge_play, play_holes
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


def begin(chance, dice):
    """A judge and a game in one random position, and the log that sets it up."""
    spec = random_board(chance, dice)
    judge, seat_of = sit_down(spec, chance), spec.board.seats.index
    game = GameState(spec, [seat_of(colour) for colour in judge.players])
    log = ["game: spec.toml", "players: " + " ".join(judge.players)]
    for colour, holes in judge.marbles.items():
        log.append(f"at {colour}: {' '.join(holes)}")
        for hole in holes:
            game.shift(seat_of(colour), BASE, game.track.places[seat_of(colour)][hole])
    game.set_contenders((seat_of(judge.players[0]),))
    return judge, game, log


def play_beside_the_judge(seed, seen):
    chance = random.Random(seed)
    judge, game, log = begin(chance, 1)
    seat_of = judge.seats.index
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
        moves = [MarbleMove(route.start, route.end) for route in game.legal_routes()]
        assert Counter(moves + [PASS] * game.may_pass()) == Counter(tried[h] for h in legal)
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


def position(judge):
    return tuple(tuple(sorted(holes)) for holes in judge.marbles.values())


def ends_in(judge, moves, faces):
    for face, move in zip(faces, moves, strict=True):
        judge = judge.after(face, move)
    return position(judge)


def near_misses(judge, dice, plays, chance):
    """Legal plays cut short, reversed and made longer, and moves whose count alone is right."""
    counted = sorted({move for face in dice for move in judge.verdicts(face)})
    path = judge.path(judge.mover)
    counted += [(hole, chance.choice(path)) for hole in judge.marbles[judge.mover]]
    yield from [(), *((move,) for move in counted)]
    for play in chance.sample(sorted(plays), min(3, len(plays))):
        yield from (play, play[:1], play[::-1], (*play, chance.choice(counted)))
        yield *play[:1], chance.choice(counted)


def play_two_dice_beside_the_judge(seed, seen):
    chance = random.Random(seed)
    judge, game, log = begin(chance, 2)
    for _ in range(8):
        if judge.winner:
            break
        assert (judge.seats[game.turn], judge.seats[game.mover]) == (judge.roller, judge.mover)
        dice = chance.choice([1, 1, 2, 3, 4, 5, 6]), chance.choice([1, 1, 2, 3, 4, 5, 6])
        game.roll(dice)
        plays, where = judge.plays(dice), (seed, log, dice)
        for moves in near_misses(judge, dice, plays, chance):
            verdict = judge_play(game, moves)
            rule = None if isinstance(verdict, list) else verdict.fault.rule
            assert rule == (None if moves in plays else judge.broken_by_play(dice, moves)), where
            seen[rule] += 1
            seen["wasted die"] += (
                rule == "must-move" and bool(moves) and not verdict.game.legal_routes()
            )
        ends = {ends_in(judge, *play) for play in plays.items()}
        listed = [tuple(play_holes(game, play)) for play in game.legal_plays()]
        assert sorted(ends_in(judge, moves, plays[moves]) for moves in listed) == sorted(ends), (
            where
        )
        assert isinstance(judge_play(game, None), list) == (len(ends) == 1), where
        firsts = {play_holes(game, [(game.mover, route)])[0] for route in game.legal_routes()}
        assert firsts == {moves[0] for moves in plays if moves}, where
        moves, mover = chance.choice(sorted(plays)), judge.mover
        written = " ".join(map("-".join, moves)) or "pass"
        log.append(f"{judge.roller} {dice[0]} {dice[1]}: {written}")
        for route in judge_play(game, moves):
            seen["second die for a partner"] += judge.seats[game.mover] != mover
            game.play(route)
        if game.dice:
            game.play(None)
        judge.play_two(dice, moves, plays[moves])
        assert tuple(tuple(sorted(game.holes(seat))) for seat in game.seats) == position(judge)
    seen["won"] += bool(judge.winner)
    result = check("|".join(log))
    assert (result.problems, result.data["winner"]) == ((), judge.winner)
    assert tuple(tuple(sorted(h)) for h in result.data["marbles"].values()) == position(judge)


@pytest.mark.parametrize("seed", range(8))
def test_every_play_of_two_dice_gets_the_judges_verdict(seed):
    play_two_dice_beside_the_judge(seed, Counter())


@pytest.mark.slow
def test_and_so_do_the_rarer_plays():
    seen = Counter()
    for seed in range(8, 130):
        play_two_dice_beside_the_judge(seed, seen)
    expected = {*TABLE, "must-move", "game-over", "won", "wasted die", "second die for a partner"}
    # The other die's `distance` comes later in the table than this, except on a double.
    assert {name for name in expected - {"shortcut-wait"} if not seen[name]} == set()
