"""An illegal move counted out in the players' words, with the moves that were legal."""

from rollwrite.core.phrases import listed
from rollwrite.wahoo.board import BASE, CENTRE
from rollwrite.wahoo.rules import Game, Route


class Explainer:
    """Speaks of one player's roll, in the position before it."""

    def __init__(self, game: Game, seat: int, colour: str, roll: int) -> None:
        self._game = game
        self._seat = seat
        self._colour = colour
        self._roll = roll

    def fault(self, rule: str, move: tuple[str, ...]) -> str:
        return f"{self._cause(rule, move)} {self._legal_moves()}"

    def _legal_moves(self) -> str:
        moves = dict.fromkeys(map(self._name, self._game.moves(self._seat, self._roll)))
        if not moves:
            return f"With a {self._roll}, {self._colour} has no move and passes."
        return f"With a {self._roll}, {self._colour} can play {listed(moves, 'or')}."

    def _cause(self, rule: str, move: tuple[str, ...]) -> str:
        game, colour = self._game, self._colour
        board, rules = game.board, game.rules
        match rule:
            case "must-move":
                return "A player who has a move must make one."
            case "ambiguous-move":
                return "This roll allows more than one move, so write which was played."
            case "no-such-hole":
                hole = next(hole for hole in move if hole not in board.holes)
                centre = " and the centre" if board.has_centre else ", and no centre"
                holes = f"1 to {board.track}, H1 to H{board.marbles}, the base{centre}"
                return f"There is no hole {hole}. This board has {holes}."
            case "no-marble":
                where = listed(game.holes(self._seat))
                return (
                    f"There is no {colour} marble {_on(move[0])}. {colour.capitalize()} has "
                    f"{where}."
                )
            case "entry-roll":
                return f"It takes a {listed(rules.enter, 'or a')} to leave the base."
            case "centre-roll":
                return f"It takes a {listed(rules.centre_exit, 'or a')} to leave the centre."
            case "farthest-marble":
                return (
                    f"One {colour} marble is blocked by its own colour, so the farthest marble "
                    "that can move must take the roll."
                )
        places_of = board.places[self._seat]
        start, end = places_of[move[0]], places_of.get(move[1])
        if rule == "overshoot":
            pips = board.last - start
            if not pips:
                return f"{move[0]} is the end of the home, so that marble moves no more."
            count = ", ".join(map(self._hole, range(start + 1, board.last + 1)))
            return (
                f"From {move[0]} the home ends after {pips} ({count}), and a {self._roll} "
                "overshoots it. The count must be exact."
            )
        if rule == "distance":
            return self._distance(start, end, move[1])
        route = next(route for route in game.routes[start, self._roll] if route.end == end)
        if rule == "own-marble":
            return self._blocked(route)
        return (
            f"This marble reached the arrow at {move[0]} along the track in this turn, so it "
            f"must wait for {colour}'s next turn to hop."
        )

    def _blocked(self, route: Route) -> str:
        mine = self._game.marbles[self._seat]
        blocker = next(
            place for place in route.path if place in route.needs_clear and place in mine
        )
        verb = "lands on" if blocker == route.end else "runs into"
        count = f"counts {self._count(route)}, and " if len(route.path) > 1 else ""
        own = f"{self._colour}'s own marble {_on(self._hole(blocker))}"
        text = f"{self._name(route)} {count}{verb} {own}."
        if moves := self._game.moves(self._seat, self._roll):
            text += f" Use the roll on the marble farthest along: {self._name(moves[0])}."
        return text

    def _distance(self, start: int, end: int | None, written: str) -> str:
        board, rules = self._game.board, self._game.rules
        if start == BASE:
            return f"Entering uses up the roll: the marble stops on its start, {self._hole(1)}."
        if start == CENTRE:
            return (
                f"From the centre a marble goes to its last arrow, {self._hole(board.arrows[-1])}."
            )
        routes = [r for r in self._game.routes[start, self._roll] if r.end != CENTRE]
        ways = [
            f"{'by the arrows' if route.hops else 'along the track'} {self._count(route)}"
            for route in routes
        ]
        text = f"A {self._roll} from {self._hole(start)} does not reach {written}."
        if ways:
            text += f" It counts {'; or '.join(ways)}."
        if end is None:
            text += f" {self._colour.capitalize()} turns home after {self._hole(board.home - 1)}."
        elif end == CENTRE and rules.centre_gate == "before":
            gates = listed((self._hole(arrow - 1) for arrow in board.arrows), "or")
            text += f" The centre is open to a marble that lands on {gates}."
        elif end == CENTRE:
            text += " The centre is one pip beyond any arrow."
        return text

    def _count(self, route: Route) -> str:
        return ", ".join(map(self._hole, route.path))

    def _name(self, route: Route) -> str:
        return f"{self._hole(route.start)}–{self._hole(route.end)}"

    def _hole(self, place: int) -> str:
        return self._game.board.hole(self._seat, place)


def _on(hole: str) -> str:
    return f"in the {hole}" if hole in ("base", "centre") else f"on {hole}"
