"""Judging the lines before the first roll: who plays, who starts, and where the marbles stand."""

from rollwrite.core.phrases import counted, listed, quoted, suggestion
from rollwrite.log.lines import fold
from rollwrite.log.syntax import Span, Unreadable
from rollwrite.wahoo import log
from rollwrite.wahoo.board import BASE
from rollwrite.wahoo.model import FACES, WahooSpec
from rollwrite.wahoo.rules import Game


class Fault(Exception):
    """A line that can be read, and breaks a rule."""

    def __init__(self, rule: str, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.span = span


class Setup:
    def __init__(self, spec: WahooSpec) -> None:
        self._spec = spec
        self.colours = spec.board.seats
        self.game = Game(spec, [])
        self.may_start: list[int] = []
        self._placed: set[int] = set()

    def seat(self, word: str, span: Span | None = None) -> int:
        """The seat that a colour, or its first letter, stands for."""
        key = fold(word)
        names = [fold(colour) for colour in self.colours]
        if key in names:
            return names.index(key)
        seats = [seat for seat, name in enumerate(names) if name[0] == key]
        seats = [seat for seat in seats if seat in self.game.seats] or seats
        if len(seats) > 1:
            choices = listed((self.colours[seat] for seat in seats), "or")
            raise Unreadable(f"{quoted(word)} could be {choices}. Write the colour out.", span)
        if not seats:
            hint = suggestion(word, self.colours, f"Its seats are {listed(self.colours)}.")
            raise Fault("players", f"This board has no seat {quoted(word)}. {hint}", span)
        return seats[0]

    def player(self, word: str, span: Span | None = None) -> int:
        seat = self.seat(word, span)
        if not self.game.seats:
            raise Fault("players", self.no_players())
        if seat not in self.game.seats:
            message = f"{self.colours[seat].capitalize()} is not playing. The players are "
            raise Fault("players", f"{message}{self.names(self.game.seats)}.", span)
        return seat

    def no_players(self) -> str:
        example = " ".join(self.colours[:2])
        return f'The players are not named. Below "game:", add a line like "players: {example}".'

    def names(self, seats: list[int], joiner: str = "and") -> str:
        return listed((self.colours[seat] for seat in seats), joiner)

    def players(self, entry: log.Players) -> None:
        seats = [self.seat(word.text, word.span) for word in entry.colours]
        self._once_each(seats, entry.colours)
        if self.game.seats:
            message = 'The players are already named. Start a new game with a "game:" line.'
            raise Fault("players", message)
        if len(seats) < 2:
            raise Fault("players", f"It takes at least two players, from {listed(self.colours)}.")
        self.game = Game(self._spec, seats)
        self.may_start = list(self.game.seats)

    def first(self, entry: log.First) -> None:
        seats = [self.player(word.text, word.span) for word in entry.colours]
        self._once_each(seats, entry.colours)
        rolls = [int(word.text) for word in entry.rolls] or [1]
        highest = [seat for seat, roll in zip(seats, rolls, strict=True) if roll == max(rolls)]
        if len(self.may_start) == 1 and highest != self.may_start:
            raise Fault(
                "turn-order", f"It is already settled that {self.names(self.may_start)} starts."
            )
        if len(self.may_start) > 1 and not set(seats) <= set(self.may_start):
            message = f"Only {self.names(self.may_start)}, who tied for highest, roll again."
            raise Fault("turn-order", message)
        for word in entry.rolls:
            if not 1 <= int(word.text) <= FACES:
                raise Fault("die-range", no_such_face(int(word.text)), word.span)
        self.may_start = sorted(highest)

    def at(self, entry: log.At, under_way: bool) -> None:
        seat = self.player(entry.colour.text, entry.colour.span)
        game, colour = self.game, self.colours[seat]
        if under_way:
            raise Fault("position", 'An "at" line belongs before the first roll.')
        if seat in self._placed:
            raise Fault("position", f'There is already an "at" line for {colour}. Keep one.')
        if len(entry.holes) != game.board.marbles:
            raise Fault(
                "position",
                f"{colour.capitalize()} has {counted(game.board.marbles, 'marble')}, but this line "
                f'names {len(entry.holes)}. Write "base" for each one in the base.',
            )
        places: list[int] = []
        for hole in entry.holes:
            place = 1 if hole.text == "start" else game.board.places[seat].get(hole.text)
            if place is None:
                message = (
                    f"Hole {hole.text} is not on {colour}'s path, so its marble cannot be there."
                )
                raise Fault("position", message, hole.span)
            if place != BASE and (place in places or game.occupant(seat, place)):
                raise Fault("position", f"Two marbles cannot share {hole.text}.", hole.span)
            places.append(place)
        if game.winner is not None and min(places) >= game.board.home:
            raise Fault("position", "Two players cannot both have every marble home.")
        self._placed.add(seat)
        for place in places:
            game.shift(seat, BASE, place)

    def _once_each(self, seats: list[int], words: list[log.Word]) -> None:
        for index, seat in enumerate(seats):
            if seat in seats[:index]:
                message = f"{self.colours[seat].capitalize()} is named twice."
                raise Fault("players", message, words[index].span)


def no_such_face(roll: int) -> str:
    return f"No die shows {roll}: it has the numbers 1 to {FACES}."
