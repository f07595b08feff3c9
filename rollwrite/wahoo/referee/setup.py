"""Judging the lines before the first roll: who plays, who starts, and where the marbles stand."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from rollwrite.language import Listed, Message, Text
from rollwrite.log.syntax import Span
from rollwrite.wahoo.log.grammar import At, First, Players, Teams, Word
from rollwrite.wahoo.log.words import Holes, Seat, SeatNames
from rollwrite.wahoo.rules.model import ALL_FACES, FACES, WahooSpec
from rollwrite.wahoo.rules.position import Side, bad_seating
from rollwrite.wahoo.rules.state import GameState, Rule, highest
from rollwrite.wahoo.rules.track import BASE


class RuleBroken(Exception):
    """A line that can be read, and breaks a rule."""

    def __init__(self, rule: Rule, message: Text, span: Span | None = None) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.span = span


def no_such_face(face: int) -> Message:
    return Message("wahoo-check.die_range", face=face, faces=FACES)


def seating_fault(spec: WahooSpec, seats: Sequence[int], teams: Sequence[Side]) -> Text | None:
    """Say why these seats cannot play together, if they cannot."""
    if not (bad := bad_seating(seats, teams)):
        return None
    names = spec.board.seats
    return Message(
        f"wahoo-check.{bad.why}",
        n=len(bad.seats),
        seats=Listed(Seat(names[seat]) for seat in bad.seats or range(len(names))),
    )


class Setup:
    """Builds a game from a log's headings. `spec` takes on the log's own teams."""

    def __init__(self, spec: WahooSpec, names: SeatNames) -> None:
        self.spec = spec
        self.game = GameState(spec, [])
        self.seat_names = names
        self.people: dict[int, str] = {}  # who plays each seat, where the log says
        self._placed: set[int] = set()

    def name(self, seat: int) -> Text:
        """Name the person who plays a seat, or else its colour."""
        return self.people.get(seat) or Seat(self.spec.board.seats[seat])

    def names(self, seats: Iterable[int], joiner: Literal["and", "or"] = "and") -> Listed:
        return Listed(map(self.name, seats), joiner)

    def seat(self, word: Word) -> int:
        """Return the seat that a word names."""
        seat = self.seat_names.seat(word.text, self.game.seats, word.span)
        if seat is None:
            raise RuleBroken(Rule.PLAYERS, self.seat_names.no_seat(word.text), word.span)
        return seat

    def player(self, word: Word) -> int:
        """Return the seat that a word names, which must be playing."""
        seat = self.seat(word)
        if not self.game.seats:
            raise RuleBroken(Rule.PLAYERS, self.no_players())
        if seat not in self.game.seats:
            message = Message(
                "wahoo-check.not_playing", seat=self.name(seat), seats=self.names(self.game.seats)
            )
            raise RuleBroken(Rule.PLAYERS, message, word.span)
        return seat

    def no_players(self) -> Text:
        seats = range(len(self.spec.board.seats) if self.spec.board.teams else 2)
        return Message("wahoo-check.no_players", seats=Listed(map(self.name, seats), ","))

    def players(self, entry: Players) -> list[int]:
        """Judge a `players:` line, note its people, and return its seats."""
        seats = [self.seat(word) for word in entry.colours]
        self._once_each(seats, entry.colours)
        if self.game.seats:
            raise RuleBroken(Rule.PLAYERS, Message("wahoo-check.players_again"))
        people: dict[int, str] = {}
        for index, name in entry.people.items():
            if refusal := self.seat_names.refusal_of_name(name.text, people.values()):
                raise RuleBroken(Rule.PLAYERS, refusal, name.span)
            people[seats[index]] = name.text
        self.people.update(people)
        return seats

    def teams(self, entry: Teams, earlier: Sequence[Side]) -> list[Side]:
        """Judge a `teams:` line, and return its teams."""
        if self.game.seats:
            raise RuleBroken(Rule.PLAYERS, Message("wahoo-check.teams_late"))
        teams = [[self.seat(word) for word in team] for team in entry.teams]
        words = [word for team in entry.teams for word in team]
        self._once_each([seat for team in teams for seat in team], words, set().union(*earlier))
        return [tuple(sorted(team)) for team in teams]

    def sit_down(self, seats: Sequence[int], teams: Sequence[Side]) -> None:
        """Begin the game from the `players:` and `teams:` lines, of which one may be missing."""
        spec, board = self.spec, self.spec.board
        seats = seats or [seat for team in teams for seat in team]
        if message := seating_fault(spec, seats, teams or board.team_seats()):
            raise RuleBroken(Rule.PLAYERS, message)
        if teams:
            named = tuple(tuple(board.seats[seat] for seat in team) for team in sorted(teams))
            self.spec = replace(spec, board=replace(board, teams=named))
        self.game = GameState(self.spec, seats)

    def first(self, entry: First) -> None:
        """Judge a `first:` line, and settle who starts or rolls again."""
        seats = [self.player(word) for word in entry.colours]
        self._once_each(seats, entry.colours)
        faces = [int(word.text) for word in entry.rolls] or [1]
        best, contenders = highest(dict(zip(seats, faces, strict=True))), self.game.contenders
        if len(contenders) == 1 and best != contenders:
            message = Message("wahoo-check.start_settled", seat=self.name(*contenders))
            raise RuleBroken(Rule.TURN_ORDER, message)
        if len(contenders) > 1 and not set(seats) <= set(contenders):
            message = Message("wahoo-check.only_tied", seats=self.names(contenders))
            raise RuleBroken(Rule.TURN_ORDER, message)
        for word in entry.rolls:
            if int(word.text) not in ALL_FACES:
                raise RuleBroken(Rule.DIE_RANGE, no_such_face(int(word.text)), word.span)
        if len(contenders) > 1:
            self.game.set_contenders(best)

    def at(self, entry: At, under_way: bool) -> None:
        """Judge an `at` line, and place its marbles."""
        seat = self.player(entry.colour)
        game, name = self.game, self.name(seat)
        if under_way:
            raise RuleBroken(Rule.POSITION, Message("wahoo-check.at_late"))
        if seat in self._placed:
            raise RuleBroken(Rule.POSITION, Message("wahoo-check.at_again", seat=name))
        if len(entry.holes) != game.track.marbles:
            message = Message(
                "wahoo-check.at_count", seat=name, n=game.track.marbles, named=len(entry.holes)
            )
            raise RuleBroken(Rule.POSITION, message)
        places = self._places(seat, entry.holes)
        partners = [other for other in game.side_of[seat] if other != seat]
        if game.winners and min(places) >= game.track.home and all(map(game.is_home, partners)):
            key = "wahoo-check.two_teams_home" if partners else "wahoo-check.two_players_home"
            raise RuleBroken(Rule.POSITION, Message(key))
        self._placed.add(seat)
        for place in places:
            game.shift(seat, BASE, place)
        if len(game.contenders) == 1:  # whoever starts may now be home
            game.begin_turn(*game.contenders)

    def _places(self, seat: int, holes: Sequence[Word]) -> list[int]:
        places: list[int] = []
        for hole in holes:
            place = 1 if hole.text == "start" else self.game.track.places[seat].get(hole.text)
            if place is None:
                message = Message(
                    "wahoo-check.at_path", hole=Holes(hole.text), seat=self.name(seat)
                )
                raise RuleBroken(Rule.POSITION, message, hole.span)
            if place != BASE and (place in places or self.game.occupant(seat, place)):
                message = Message("wahoo-check.at_shared", hole=Holes(hole.text))
                raise RuleBroken(Rule.POSITION, message, hole.span)
            places.append(place)
        return places

    def _once_each(self, seats: list[int], words: list[Word], earlier: Iterable[int] = ()) -> None:
        seen = set(earlier)
        for seat, word in zip(seats, words, strict=True):
            if seat in seen:
                message = Message("wahoo-check.named_twice", seat=self.name(seat))
                raise RuleBroken(Rule.PLAYERS, message, word.span)
            seen.add(seat)
