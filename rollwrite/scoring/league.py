"""A league: each player's score in each round, their total and their place."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, Literal, NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.engine.places import shared_places
from rollwrite.engine.report import Report
from rollwrite.language import Listed, Message, Quoted, Sentences, Text
from rollwrite.scoring.players import near_misses, same_name

By = Literal["scores", "places"]
Standing = Literal["legal", "lenient", "illegal"]


class Round(NamedTuple):
    name: str
    reports: Iterable[Report]


class Entry(NamedTuple):
    """One player's game in one round."""

    score: int
    standing: Standing
    doubted: bool = False


class Row(NamedTuple):
    player: str
    place: int
    total: int
    rounds: tuple[Entry | None, ...]
    places: tuple[int, ...]
    dropped: frozenset[int]  # the rounds that are not counted

    def as_json(self, by: By) -> dict[str, Any]:
        scores = [entry and entry.score for entry in self.rounds]
        data = {"player": self.player, "place": self.place, "total": self.total, "rounds": scores}
        return data | {"places": list(self.places)} if by == "places" else data


class League(NamedTuple):
    rounds: tuple[str, ...]
    by: By
    rows: list[Row]  # best first
    notes: list[Text]
    exit_code: int  # as `check` would give for the same games
    heeds_lenient: bool  # whether lenient marking applies to any of them

    @property
    def lacks_a_round(self) -> bool:
        """Whether no game of some round could be read. Then it must not replace a whole table."""
        return not all(map(any, zip(*(row.rounds for row in self.rows), strict=True)))


def league(rounds: Iterable[Round], by: By = "scores", best: int | None = None) -> League:
    """Only each game's score is kept, so a round may be read as it is counted."""
    if by not in ("scores", "places"):
        raise RollwriteError(Message("league.bad_by"))
    if best is not None and best < 1:
        raise RollwriteError(Message("league.bad_best"))
    register = _Register()
    for name, reports in rounds:
        register.take_round(name, reports)
    if not register.names:
        raise RollwriteError(Message("league.no_games"))
    places = [_places(entries) for entries in register.rounds]
    rows = []
    for key, name in register.names.items():
        entries = tuple(entries.get(key) for entries in register.rounds)
        own_places = tuple(place.get(key, len(register.names)) for place in places)
        values = own_places if by == "places" else [e.score if e else 0 for e in entries]
        best_first = sorted(range(len(values)), key=values.__getitem__, reverse=by == "scores")
        total = sum(values[index] for index in best_first[:best])
        dropped = frozenset(best_first[best:] if best else ())
        rows.append(Row(name, 0, total, entries, own_places, dropped))
    rows.sort(key=lambda row: (-row.total if by == "scores" else row.total, same_name(row.player)))
    place_of = shared_places(row.total for row in rows)
    rows = [row._replace(place=place_of[row.total]) for row in rows]
    return League(
        tuple(register.round_names),
        by,
        rows,
        [*register.notes, *register.doubts()],
        register.exit_code,
        register.heeds_lenient,
    )


def _places(entries: dict[str, Entry]) -> dict[str, int]:
    merits = {key: (e.standing != "illegal", e.score) for key, e in entries.items()}
    place_of = shared_places(sorted(merits.values(), reverse=True))
    return {key: place_of[merit] for key, merit in merits.items()}


class _Register:
    """Who played what. Players are keyed by their name as it compares."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self.round_names: list[str] = []
        self.rounds: list[dict[str, Entry]] = []
        self.notes: list[Text] = []
        self.exit_code = 0
        self.heeds_lenient = False
        self._games: set[str] = set()
        self._named: set[str] = set()

    def take_round(self, name: str, reports: Iterable[Report]) -> None:
        self.round_names.append(name)
        self.rounds.append({})
        for report in reports:
            file = report.place
            self.exit_code = max(self.exit_code, report.exit_code)
            if report.exit_code == 2 or not report.game:
                self.notes.append(Message("league.unreadable", file=file))
                continue
            self.notes += [Message("league.doubt", file=file, doubt=d) for d in report.doubts]
            self._games.add(report.game)
            self.heeds_lenient |= report.can_be_lenient
            for placing in report.players():
                player = str(placing.player)
                if not player:
                    self.notes.append(Message("league.no_name", file=file))
                facts = {"file": file, "player": Quoted(player or file)}
                entry = Entry(
                    placing.score, "lenient" if report.provisional else "legal", bool(report.doubts)
                )
                if not placing.trusted:
                    entry = Entry(0, "illegal", bool(report.doubts))
                    hint = Message("league.try_lenient") if report.lenience_would_help else None
                    self.notes.append(Sentences(Message("league.illegal", **facts), hint))
                elif not report.finished:
                    self.notes.append(Message("league.unfinished", **facts))
                if report.problems and not report.provisional:
                    self.notes.append(Message("league.wrong_claim", **facts))
                self._enter(player or file, entry, facts | {"round": Quoted(name)}, bool(player))

    def _enter(self, player: str, entry: Entry, facts: dict[str, Any], named: bool) -> None:
        entries = self.rounds[-1]
        if (first := entries.get(same_name(player))) and first[:2] == entry[:2]:
            self.notes.append(Message("league.same_twice", **facts))
            return
        if same_name(player) in entries:
            others = (f"{player} ({number})" for number in count(2))
            player = next(other for other in others if same_name(other) not in entries)
            self.notes.append(Message("league.name_twice", other=Quoted(player), **facts))
        elif named:
            self._named.add(same_name(player))
        entries[same_name(player)] = entry
        self.names.setdefault(same_name(player), " ".join(player.split()))

    def doubts(self) -> Iterator[Text]:
        if len(self._games) > 1:
            yield Message("league.mixed_games", games=Listed(sorted(self._games)))
        # Two who played in the same round are two people, however alike their names.
        played = {
            key: {index for index, entries in enumerate(self.rounds) if key in entries}
            for key in self.names
            if key in self._named
        }
        absentees = [key for key, rounds in played.items() if len(rounds) < len(self.rounds)]
        for names in near_misses([self.names[key] for key in absentees]):
            if not played[same_name(names[0])] & played[same_name(names[1])]:
                first, second = map(Quoted, names)
                yield Message("league.near_miss", first=first, second=second)
