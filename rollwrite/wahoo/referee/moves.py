"""Judging moves as a log writes them, and explaining them in the players' words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from rollwrite.core.fault import Fault
from rollwrite.language import Listed, Message, Sentences, Text
from rollwrite.wahoo.log.words import Holes, Seat
from rollwrite.wahoo.rules.model import FACES
from rollwrite.wahoo.rules.state import PASS, GameState, MarbleMove, Play, Rule
from rollwrite.wahoo.rules.track import BASE, CENTRE, Route

Written = tuple[str, ...]  # two holes by their names
_OFF_THE_PATH = -2


class Refusal(NamedTuple):
    """Why the moves written for a roll are illegal."""

    fault: Fault
    game: GameState  # after the moves that were allowed
    culprit: int | None = None  # the index of the move at fault; None if too few are written


def with_start_hole(game: GameState, move: Written) -> Written:
    """Replace the word `start` by the number of the mover's start hole."""
    if "start" not in move:
        return move
    return tuple(game.track.hole(game.mover, 1) if hole == "start" else hole for hole in move)


def marble_move(game: GameState, move: Written) -> MarbleMove:
    """Turn two holes into places on the mover's path."""
    places, (start, end) = game.track.places[game.mover], with_start_hole(game, move)
    return MarbleMove(places.get(start, _OFF_THE_PATH), places.get(end, _OFF_THE_PATH))


def judge_move(game: GameState, move: Written) -> Route | Fault:
    """Judge one move by the dice that are unused."""
    verdict = game.judge(marble_move(game, move))
    if isinstance(verdict, Route) or game.is_third_six():
        return verdict
    is_on_board = game.track.holes.issuperset(with_start_hole(game, move))
    return verdict if is_on_board else Fault(Rule.NO_SUCH_HOLE)


def judge_play(game: GameState, moves: Sequence[Written] | None) -> list[Route] | Refusal:
    """Judge all the moves of a roll, or with None find the only play. The game is not changed."""
    if moves is None or (not moves and game.is_third_six()):
        plays = game.legal_plays()
        if game.rules.dice == 1:  # a roll alone stands for its one move, even where one may pass
            plays = [play for play in plays if play] or plays
        if len(plays) > 1:
            return Refusal(Fault(Rule.AMBIGUOUS_MOVE), game)
        return [step.route for step in plays[0]]
    if not moves:
        return Refusal(fault, game) if (fault := game.fault(PASS)) else []
    now = game
    routes: list[Route] = []
    for index, move in enumerate(moves):
        now = now.after(routes[-1]) if routes else game
        if not now.dice:
            return Refusal(Fault(Rule.GAME_OVER if now.winners else Rule.DISTANCE), now, index)
        verdict = judge_move(now, move)
        if isinstance(verdict, Fault):
            return Refusal(verdict, now, index)
        routes.append(verdict)
    if len(routes) < len(game.rolled):
        now = game.after(routes[0])
        if (now.dice and not now.may_pass()) or game.wastes_a_die(routes[0]):
            return Refusal(Fault(Rule.MUST_MOVE), now)
    return routes


def play_as_written(game: GameState, moves: Sequence[Written]) -> bool:
    """Play illegal moves as far as the board can hold them, and return whether a marble moved."""
    routes = []
    if game.is_third_six():  # it does the same whatever is written
        routes = game.legal_routes()
        game.play(next(iter(routes), None))
    for move in moves:
        if game.dice and (route := _by_hand(game, move)):
            routes.append(route)
            game.play(route)
    if game.dice:
        game.play(None)
    return bool(routes)


def _by_hand(game: GameState, move: Written) -> Route | None:
    made, mine = marble_move(game, move), game.marbles[game.mover]
    start, end = made.start, made.end
    if start not in mine or end == _OFF_THE_PATH or (end != BASE and end in mine):
        return None
    return game.routes.by_hand(start, end, start in game.track.arrows and end - start > FACES)


def play_holes(game: GameState, play: Play) -> list[Written]:
    """Name the two holes of each move in a play."""
    hole = game.track.hole
    return [(hole(mover, route.start), hole(mover, route.end)) for mover, route in play]


_IN_THE_WAY = {Rule.OWN_MARBLE: "own", Rule.PARTNER_MARBLE: "partner", Rule.SAFE_MARBLE: "safe"}


class Explainer:
    """Words what the current roll allows. Marbles go by `seats`, and players by `name`."""

    def __init__(self, game: GameState, seats: Sequence[str], name: Callable[[int], Text]) -> None:
        self._game = game
        self._seats = seats
        self._player = name
        self._mover = Seat(seats[game.mover])

    def refusal(self, refusal: Refusal, moves: Sequence[Written]) -> Text:
        """Say why the moves of this roll are refused, and what was legal."""
        game, (fault, now, index) = self._game, refusal
        if fault.rule == Rule.THREE_SIXES:
            return self._third_six()
        if index is None:
            cause = self._too_few(fault, now)
        elif not now.dice:
            cause = self._too_many(now, moves[index], index)
        else:
            cause = Explainer(now, self._seats, self._player).cause(moves[index])
            if index:
                after = Message(
                    "wahoo-check.after_move", move=Holes(*moves[0]), face=Listed(now.dice, "or")
                )
                cause = Sentences(after, cause)
        advice = None
        if fault.rule == Rule.OWN_MARBLE and not index and (legal := game.legal_routes()):
            advice = Message("wahoo-check.use_farthest", move=self._name(legal[0]))
        elif fault.rule == Rule.DISTANCE and len(moves) + game.moves_made < len(game.rolled):
            advice = Message("wahoo-check.no_sum")
        return Sentences(cause, advice, self._helping(), self.legal_plays())

    def _too_few(self, fault: Fault, now: GameState) -> Text:
        if fault.rule == Rule.AMBIGUOUS_MOVE:
            return Message("wahoo-check.ambiguous_move")
        return Message("wahoo-check.both_dice" if now.moves_made else "wahoo-check.must_move")

    def _too_many(self, now: GameState, move: Written, made: int) -> Text:
        if now.winner is not None:
            return Message("wahoo-check.game_over", seat=self._player(now.winner))
        if made < len(self._game.rolled):
            return Message("wahoo-check.why_home", seat=self._player(self._game.turn))
        return Message("wahoo-check.no_die_left", move=Holes(*move))

    def answer(self) -> list[Text]:
        """Answer a question: the legal plays, and why each other marble cannot move."""
        game = self._game
        if game.is_third_six():
            return [self._third_six()]
        moving = {route.start for route in game.legal_routes()}
        moving |= {r.start for play in game.legal_plays() for s, r in play if s == game.mover}
        places = game.track.places[game.mover]
        stuck = (
            hole for hole in dict.fromkeys(game.holes(game.mover)) if places[hole] not in moving
        )
        reasons = [
            Message("wahoo-check.stuck", hole=Holes(hole), why=self.why_stuck(hole))
            for hole in stuck
        ]
        return [Sentences(self._helping(), self.legal_plays()), *reasons]

    def why_stuck(self, hole: str) -> Text:
        """Say what blocks each route of the marble on this hole, each cause once."""
        game, causes = self._game, []
        start = game.track.places[game.mover].get(hole)
        if start is None or start not in game.marbles[game.mover]:
            return self.cause((hole, hole))
        for face in game.dice:
            for end in game.routes[start, face] or (start,):
                causes.append(self._cause_with((hole, game.track.hole(game.mover, end)), face))
        return Sentences(*dict.fromkeys(causes))

    def cause(self, move: Written) -> Text:
        """Say why no unused die allows this move."""
        game = self._game
        move = with_start_hole(game, move)
        if not game.track.holes.issuperset(move) and not game.is_third_six():
            return self._no_such_hole(move)
        return Sentences(*dict.fromkeys(self._cause_with(move, face) for face in game.dice))

    def _cause_with(self, move: Written, face: int) -> Text:
        game, mover = self._game, self._mover
        fault = game.judge_die(marble_move(game, move), face)
        if isinstance(fault, Route):
            return Message("wahoo-check.wastes_die", move=self._name(fault))
        match fault.rule:
            case Rule.THREE_SIXES:
                return self._third_six()
            case Rule.NO_MARBLE:
                key = {"base": "none_in_base", "centre": "none_in_centre"}.get(move[0], "none_on")
                marbles = Listed(map(Holes, game.holes(game.mover)))
                return Message(f"wahoo-check.{key}", seat=mover, hole=move[0], marbles=marbles)
            case Rule.ENTRY_ROLL:
                return Message("wahoo-check.entry_roll", faces=Listed(game.rules.enter, "or"))
            case Rule.CENTRE_ROLL:
                faces = Listed(game.rules.centre_exit, "or")
                return Message("wahoo-check.centre_roll", faces=faces)
            case Rule.FARTHEST_MARBLE:
                return Message("wahoo-check.farthest_marble", seat=mover)
            case Rule.SHORTCUT_WAIT:
                return Message("wahoo-check.shortcut_wait", hole=move[0])
        places = game.track.places[game.mover]
        start, end = places[move[0]], places.get(move[1])
        if fault.rule == Rule.OVERSHOOT:
            return self._overshoot(start, face)
        if end is None or fault.rule == Rule.DISTANCE:
            return self._distance(start, end, move[1], face)
        return self._in_the_way(fault, game.routes[start, face][end])

    def _helping(self) -> Text | None:
        if self._game.turn == self._game.mover:
            return None
        helper = self._player(self._game.turn)
        return Message("wahoo-check.helping", seat=helper, partner=self._mover)

    def legal_plays(self) -> Text:
        """List all that may be done with the roll."""
        game = self._game
        seat, plays = self._player(game.turn), game.legal_plays()
        face = Listed(game.dice, "or") if game.moves_made else Listed(game.rolled)
        moves = [self._play(play) for play in plays if play]
        if not moves:
            return Message("wahoo-check.no_move", face=face, seat=seat)
        can_play = Message("wahoo-check.can_play", face=face, seat=seat, moves=Listed(moves, "or"))
        return Sentences(can_play, Message("wahoo-check.may_pass") if () in plays else None)

    def _play(self, play: Play) -> Text:
        first, *rest = (Holes(*move) for move in play_holes(self._game, play))
        return Message("wahoo-check.then", first=first, second=rest[0]) if rest else first

    def _third_six(self) -> Text:
        if back := self._game.legal_routes():
            return Message("wahoo-check.sixes_send_back", seat=self._mover, move=self._name(*back))
        return Message("wahoo-check.sixes_end_turn")

    def _no_such_hole(self, move: Sequence[str]) -> Text:
        track = self._game.track
        hole = next(hole for hole in move if hole not in track.holes)
        return Message(
            "wahoo-check.no_such_hole" if track.has_centre else "wahoo-check.no_such_hole_plain",
            hole=Holes(hole),
            track=track.track,
            home=track.marbles,
        )

    def _overshoot(self, start: int, face: int) -> Text:
        rest = range(start + 1, self._game.track.last + 1)
        if not rest:
            return Message("wahoo-check.end_of_home", hole=self._holes(start))
        return Message(
            "wahoo-check.overshoot",
            hole=self._holes(start),
            n=len(rest),
            count=self._count(rest),
            face=face,
        )

    def _in_the_way(self, fault: Fault, route: Route) -> Text:
        place, seat = cast(int, fault.facts["place"]), cast(int, fault.facts["seat"])
        how = "centre" if place == CENTRE else "lands" if place == route.end else "runs"
        meeting = Message(
            f"wahoo-check.{_IN_THE_WAY[Rule(fault.rule)]}_{how}",
            move=self._name(route),
            seat=Seat(self._seats[seat]),
            hole=self._holes(place),
        )
        count = Message("wahoo-check.counts", count=self._count(route.path))
        return Sentences(meeting, count if len(route.path) > 1 else None)

    def _distance(self, start: int, end: int | None, written: str, face: int) -> Text:
        game = self._game
        if start == BASE:
            key = "wahoo-check.stops_on_start" if game.rules.dice == 1 else "wahoo-check.die_enters"
            return Message(key, hole=self._holes(1))
        if start == CENTRE:
            exits = Listed(map(self._holes, sorted(game.routes.centre_exits)), "or")
            last = game.rules.centre_to == "last"
            return Message("wahoo-check.out_last" if last else "wahoo-check.out_any", holes=exits)
        missed = Message(
            "wahoo-check.distance", face=face, start=self._holes(start), end=Holes(written)
        )
        return Sentences(missed, self._routes_counted(start, face), self._how_to_reach(end))

    def _routes_counted(self, start: int, face: int) -> Text | None:
        routes = [r for r in self._game.routes[start, face].values() if r.end != CENTRE]
        return Sentences(
            *(
                Message(
                    "wahoo-check.by_arrows" if route.hops else "wahoo-check.along_track",
                    count=self._count(route.path),
                )
                for route in routes
            )
        )

    def _how_to_reach(self, end: int | None) -> Text | None:
        game = self._game
        if end is None:
            last = self._holes(game.track.home - 1)
            return Message("wahoo-check.turns_home", seat=self._mover, hole=last)
        if end != CENTRE:
            return None
        before = game.rules.centre_gate == "before"
        gates = Listed((self._holes(arrow - before) for arrow in game.routes.centre_arrows), "or")
        return Message(
            "wahoo-check.gate_before" if before else "wahoo-check.gate_past", holes=gates
        )

    def _count(self, places: Sequence[int]) -> Text:
        return Listed(map(self._holes, places), ",")

    def _name(self, route: Route) -> Text:
        return self._holes(route.start, route.end)

    def _holes(self, *places: int) -> Text:
        return Holes(*(self._game.track.hole(self._game.mover, place) for place in places))
