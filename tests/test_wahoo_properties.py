"""Seeded games on random boards with random house rules."""

import random

from helpers import check
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import boards

from rollwrite.wahoo.board import BASE, CENTRE
from rollwrite.wahoo.rules import Game


def ends_by_counting(game, seat, start, roll, waiting):
    """The rule book, a pip at a time: where this marble can go, and whether the way is clear."""
    board, rules, mine = game.board, game.rules, game.marbles[seat]
    if start == BASE:
        return [(1, 1 not in mine)] if roll in rules.enter else []
    if start == CENTRE:
        return (
            [(board.arrows[-1], board.arrows[-1] not in mine)] if roll in rules.centre_exit else []
        )
    ends = []

    def go(place, pips, clear, may_hop, has_hopped):
        if not pips:
            ends.append((place, clear and place not in mine))
            if rules.centre_gate == "before" and place + 1 in board.arrows:
                ends.append((CENTRE, clear and place not in mine and CENTRE not in mine))
            return
        if place != start and place in mine and (place >= board.home or not rules.jump_own):
            clear = False
        if pips == 1 and rules.centre_gate == "past" and place in board.arrows:
            ends.append((CENTRE, clear and CENTRE not in mine))
        on_shortcut = may_hop and place in board.arrows[:-1]
        if on_shortcut:
            go(place + board.share, pips - 1, clear, True, True)
        if place < board.last and not (
            on_shortcut and has_hopped and rules.leave_shortcut == "last"
        ):
            go(place + 1, pips - 1, clear, False, False)

    go(start, roll, True, rules.shortcut and start not in waiting, False)
    return ends


def moves_by_counting(game, seat, roll, waiting):
    board = game.board
    ends = {
        start: ends_by_counting(game, seat, start, roll, waiting) for start in game.marbles[seat]
    }
    moves = {(start, end) for start in ends for end, clear in ends[start] if clear}
    stuck = [
        s for s in ends if BASE < s < board.home and ends[s] and not any(c for _, c in ends[s])
    ]
    if stuck and moves and game.rules.when_blocked == "farthest":
        farthest = max(board.steps(start) for start, _ in moves)
        return {move for move in moves if board.steps(move[0]) == farthest}
    return moves


@settings(max_examples=120)
@given(boards(), st.integers(0, 10**6))
def test_random_games(spec, seed):
    chance, colours = random.Random(seed), spec.board.seats
    game = Game(spec, chance.sample(range(len(colours)), chance.randint(2, 3)))
    board, waiting = game.board, set()
    game.begin_turn(game.seats[0])
    log = ["game: spec.toml", "players: " + " ".join(colours[seat] for seat in game.seats)]
    while game.winner is None and len(log) < 250:
        seat, roll = game.turn, chance.randint(1, 6)
        routes = game.moves(seat, roll)
        listed = {(route.start, route.end) for route in routes}
        assert listed == moves_by_counting(game, seat, roll, waiting)
        starts = {*game.marbles[seat], chance.randint(CENTRE, board.last)}
        tried = [(start, end) for start in starts for end in range(CENTRE, board.last + 1)]
        assert {
            move for move in tried if not isinstance(game.judge(seat, roll, *move), str)
        } == listed
        route = chance.choice(routes) if routes else None
        move = f"{board.hole(seat, route.start)}-{board.hole(seat, route.end)}" if route else "pass"
        log.append(f"{colours[seat]} {roll}: {move}")
        game.play(seat, roll, route)
        if game.turn != seat:
            waiting = set()
        elif route:
            waiting.discard(route.start)
            if spec.rules.shortcut_wait and route.end - route.start == roll:
                waiting.add(route.end)
        assert all(len(places) == spec.board.marbles for places in game.marbles.values())
        holes = [
            board.xy(s, place) for s in game.seats for place in game.marbles[s] if place != BASE
        ]
        assert len(set(holes)) == len(holes)
    result = check("|".join(log))
    assert result.problems == ()
    assert {colour: sorted(holes) for colour, holes in result.data["marbles"].items()} == {
        colours[seat]: sorted(board.hole(seat, place) for place in game.marbles[seat])
        for seat in game.seats
    }
