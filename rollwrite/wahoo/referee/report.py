"""The position and standings of a checked game, for people and for programs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from rollwrite.language import Language, Listed, Message, Named, Sentences, Text, Worded
from rollwrite.language.spelling import printable
from rollwrite.referee import Report
from rollwrite.result import Result, Score, Source, Summary
from rollwrite.wahoo.log.words import Holes, Seat
from rollwrite.wahoo.referee.moves import Written, play_holes
from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.state import GameState, Play


class Slip(NamedTuple):
    """The first illegal roll, with the position before it, for the drawing."""

    marbles: dict[int, list[int]]
    moves: list[tuple[int, Written]]  # each with its marble's seat, up to the one at fault


class Question(NamedTuple):
    """The answer to a last roll such as `red 3: ?`."""

    plays: list[Play]
    answer: list[Text]


class WahooPlay(NamedTuple):
    """The position behind a result."""

    state: GameState
    spec: WahooSpec  # with the log's own teams, if it names any
    slip: Slip | None
    question: Question | None
    people: Mapping[int, str]


def play_of(result: Result) -> WahooPlay:
    """Return the position behind the result of a game of Wahoo."""
    assert isinstance(result.play, WahooPlay)
    return result.play


class WahooReport(Report):
    """What the referee has found in a game so far."""

    def __init__(
        self, source: Source, spec: WahooSpec, play: GameState, people: Mapping[int, str]
    ) -> None:
        super().__init__(source)
        self._named_spec = spec
        self.spec = spec  # with the log's own teams, if it names any
        self.play = play
        self.kept_by: str | None = None
        self.people = people
        self.slip: Slip | None = None
        self.question: Question | None = None

    def mark_slip(self, seat: int, moves: Sequence[Written]) -> None:
        """Keep the position before an illegal roll, if it is the first. `seat` moved last."""
        earlier = [(self.play.mover, move) for move in moves[:-1]]
        made = earlier + [(seat, move) for move in moves[-1:]]
        self.slip = self.slip or Slip(self.play.copy().marbles, made)

    def scored_result(self) -> Result:
        """Return the findings as a result, with the standings."""
        play, title = self.play, Named(self.spec.title)
        result = replace(
            self.result(self._named_spec),
            heading=title,
            details=self._details(),
            play=WahooPlay(play, self.spec, self.slip, self.question, self.people),
        )
        if not play.seats:
            return result
        return replace(
            result,
            score=self._score(),
            heading=Message("wahoo-report.played_by", title=title, seats=self._names(play.seats)),
            summary=Summary([*self._rows()], [1, 2], remarks=[*self._remarks()]),
        )

    def _details(self) -> dict[str, Any]:
        play, colours = self.play, self.spec.board.seats
        details: dict[str, Any] = {"winner": None if play.winner is None else colours[play.winner]}
        if play.has_teams:
            details["winners"] = [colours[seat] for seat in play.winners]
            details["teams"] = [
                {"players": [colours[seat] for seat in side], **self._progress(*side)}
                for side in play.side_standings()
            ]
        if self.kept_by:
            details["player"] = self.kept_by
        if self.people:
            details["names"] = {colours[seat]: self.people[seat] for seat in sorted(self.people)}
        if self.question:
            details["question"] = [
                " ".join(map("-".join, play_holes(play, one))) or "pass"
                for one in self.question.plays
            ]
        return details | {
            "marbles": {colours[seat]: play.holes(seat) for seat in play.seats},
            "standings": [{"player": colours[s], **self._progress(s)} for s in play.standings()],
        }

    def _progress(self, *seats: int) -> dict[str, int]:
        return {"home": self.play.home(*seats), "steps": self.play.steps(*seats)}

    def _score(self) -> Score:
        """Score the winners, or whoever leads. Partners share their team's points."""
        play, colours = self.play, self.spec.board.seats
        side = play.winners or play.side_standings()[0]
        return Score(
            play.home(*side),
            Message("wahoo-report.winner" if self.finished else "wahoo-report.leader", n=len(side)),
            play.steps(*side),
            self._names(side),
            [
                (self.people.get(seat, colours[seat]), play.home(*play.side_of[seat]))
                for seat in play.seats
            ],
        )

    def _rows(self) -> Iterator[list[Text | int]]:
        play = self.play
        first = "team" if play.has_teams else "player"
        yield [Message(f"wahoo-report.column_{c}") for c in (first, "home", "steps", "marbles")]
        for side in play.side_standings():
            if len(side) > 1:
                yield [self._names(side), play.home(*side), play.steps(*side), ""]
            for seat in side:
                name: Text = Seat(self.spec.board.seats[seat])
                if seat in self.people:
                    name = Message("wahoo-report.person", name=self.people[seat], seat=name)
                yield [
                    Worded(partial(_indented, name)) if len(side) > 1 else name,
                    play.home(seat),
                    play.steps(seat),
                    Sentences(*map(Holes, play.holes(seat))),
                ]

    def _remarks(self) -> Iterator[Text]:
        play = self.play
        if play.winners:
            yield Message("wahoo-report.won", n=len(play.winners), seats=self._names(play.winners))
        elif self.question:
            yield from self.question.answer
        elif len(play.contenders) == 1:
            key = "wahoo-report.next" if play.turn == play.mover else "wahoo-report.next_helps"
            yield Message(key, seat=self._names([play.turn]), partner=self._names([play.mover]))
        if self.kept_by:
            yield Message("wahoo-report.kept_by", name=printable(self.kept_by))

    def _names(self, seats: Iterable[int]) -> Listed:
        return Listed(self.people.get(s) or Seat(self.spec.board.seats[s]) for s in seats)


def _indented(text: Text, language: Language) -> str:
    return f"  {language.show(text)}"
