"""A league: each player's score in each round, their total and their place."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, Literal, NamedTuple

from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import identity
from rollwrite.core.model import Spec
from rollwrite.core.progress import Progress, silent, tracked
from rollwrite.language import Listed, Message, Quoted, Sentences, Text
from rollwrite.result import Result, Standing
from rollwrite.scoring.players import near_misses, same_name
from rollwrite.scoring.round import Merit, Round, places

By = Literal["scores", "places"]


class Entry(NamedTuple):
    """One player's part in one round."""

    merit: Merit  # with 0 points for a game that does not count
    result: Result

    @property
    def is_forgiven(self) -> bool:
        return self.result.standing is Standing.FORGIVEN


class Row(NamedTuple):
    """One player's line in the league."""

    player: str
    place: int
    total: int
    rounds: tuple[Entry | None, ...]
    places: tuple[int, ...]
    dropped: frozenset[int]  # the rounds that are not counted

    def as_json(self, by: By) -> dict[str, Any]:
        """The object that `league --json` prints."""
        scores = [entry and entry.merit.points for entry in self.rounds]
        data = {"player": self.player, "place": self.place, "total": self.total, "rounds": scores}
        return data | {"places": list(self.places)} if by == "places" else data


class League(NamedTuple):
    """Rounds, added up."""

    rounds: Sequence[Round]
    by: By
    rows: list[Row]  # best first
    notes: list[Text]

    @property
    def results(self) -> list[Result]:
        return [result for one in self.rounds for result in one.results]

    @property
    def lacks_a_round(self) -> bool:
        """Whether no game of some round could be read. Then it must not replace a whole table."""
        return not all(map(any, zip(*(row.rounds for row in self.rows), strict=True)))


def league(rounds: Sequence[Round], by: By = "scores", best: int | None = None) -> League:
    """Add rounds up, by scores or by places. With `best`, only so many count for each player."""
    if best is not None and best < 1:
        raise RollwriteError(Message("league.bad_best"))
    register = _Register()
    for one in rounds:
        register.add_round(one)
    if not register.names:
        raise RollwriteError(Message("league.no_games"))
    round_places = [
        dict(zip(entries, places([entry.merit for entry in entries.values()]), strict=True))
        for entries in register.rounds
    ]
    rows = []
    for key, name in register.names.items():
        entries = tuple(entries.get(key) for entries in register.rounds)
        own_places = tuple(place.get(key, len(register.names)) for place in round_places)
        values = own_places if by == "places" else [e.merit.points if e else 0 for e in entries]
        best_first = sorted(range(len(values)), key=values.__getitem__, reverse=by == "scores")
        total = sum(values[index] for index in best_first[:best])
        dropped = frozenset(best_first[best:] if best else ())
        rows.append(Row(name, 0, total, entries, own_places, dropped))
    final = places([row.total if by == "scores" else -row.total for row in rows])
    rows = [row._replace(place=place) for row, place in zip(rows, final, strict=True)]
    rows.sort(key=lambda row: (row.place, same_name(row.player)))
    return League(rounds, by, rows, [*register.notes, *register.warnings()])


class _Register:
    """Who played what. Players are keyed by `same_name`."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self.rounds: list[dict[str, Entry]] = []
        self.notes: list[Text] = []
        self._games: set[str] = set()
        self._named: set[str] = set()

    def add_round(self, played: Round) -> None:
        self.rounds.append({})
        for result in played.results:
            file = str(result.source)
            if result.standing is Standing.UNREADABLE or not result.spec:
                self.notes.append(Message("league.unreadable", file=file))
                continue
            self.notes += [Message("league.doubt", file=file, doubt=d.text) for d in result.doubts]
            self._games.add(result.spec.game)
            if score := result.score:
                for player, points in score.seats or [(result.player or "", score.points)]:
                    entry = Entry(Merit(result.counts, points if result.counts else 0), result)
                    self._enter(player, entry, played.name)

    def _enter(self, name: str, entry: Entry, round_name: str) -> None:
        entries, file = self.rounds[-1], str(entry.result.source)
        player = name or file
        facts = {"file": file, "player": Quoted(player), "round": Quoted(round_name)}
        if not name:
            self.notes.append(Message("league.no_name", file=file))
        self.notes += _remarks(entry.result, facts)
        if first := entries.get(same_name(player)):
            if (first.merit, first.is_forgiven) == (entry.merit, entry.is_forgiven):
                self.notes.append(Message("league.same_twice", **facts))
                return
            others = (f"{player} ({number})" for number in count(2))
            player = next(other for other in others if same_name(other) not in entries)
            self.notes.append(Message("league.name_twice", other=Quoted(player), **facts))
        elif name:
            self._named.add(same_name(player))
        entries[same_name(player)] = entry
        self.names.setdefault(same_name(player), " ".join(player.split()))

    def warnings(self) -> Iterator[Text]:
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


def _remarks(result: Result, facts: dict[str, Any]) -> Iterator[Text]:
    if not result.counts:
        hint = Message("league.try_lenient") if result.can_be_forgiven else None
        yield Sentences(Message("league.illegal", **facts), hint)
    elif not result.finished:
        yield Message("league.unfinished", **facts)
    if result.standing is Standing.WRONG_CLAIM:
        yield Message("league.wrong_claim", **facts)


def round_names(paths: Sequence[str]) -> list[str]:
    """`week1` for `club/week1.log`, unless two rounds would get one name. A repeat is refused."""
    for index, path in enumerate(paths):
        if "\0" not in path and identity(path) in map(identity, paths[:index]):
            raise RollwriteError(Message("league.round_twice", round=Quoted(path, 200)))
    bare = [os.path.basename(os.path.abspath(path)) for path in paths]
    names = [
        n if os.path.isdir(p) else os.path.splitext(n)[0] for n, p in zip(bare, paths, strict=True)
    ]
    return names if len(set(names)) == len(names) else list(paths)


def best_totals(played: Round, progress: Progress = silent, most: int | None = None) -> list[int]:
    """The best possible total of each sheet that prints its rolls, unless over `most` differ."""
    from rollwrite.bulls.review.answers import best_total
    from rollwrite.bulls.rules.model import BullsSpec

    sheets: list[Spec] = []
    for spec in {id(result.spec): result.spec for result in played.results}.values():
        if spec and spec not in sheets:
            sheets.append(spec)
    if most and len(sheets) > most:
        return []
    return [
        best.total
        for sheet in tracked(sheets, len(sheets), Message("solve.solving"), progress)
        if isinstance(sheet, BullsSpec) and (best := best_total(sheet))
    ]
