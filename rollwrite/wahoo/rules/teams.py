"""Who plays with whom."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

Side = tuple[int, ...]  # a team's seats in the order of play, or a lone player's


class BadSeating(NamedTuple):
    why: Literal["too_few", "unequal", "no_team", "half_team", "one_team"]
    seats: Sequence[int] = ()  # those at fault


def bad_seating(seats: Collection[int], teams: Sequence[Side]) -> BadSeating | None:
    """Why these seats cannot play together. Without teams, each plays alone."""
    if not teams:
        return BadSeating("too_few") if len(seats) < 2 else None
    if len({len(team) for team in teams}) > 1:
        return BadSeating("unequal")
    if alone := sorted(set(seats).difference(*teams)):
        return BadSeating("no_team", alone)
    playing = sides_of(seats, teams)
    if absent := [seat for team in playing for seat in team if seat not in seats]:
        return BadSeating("half_team", absent)
    return BadSeating("one_team") if len(playing) < 2 else None


def sides_of(seats: Collection[int], teams: Sequence[Side]) -> tuple[Side, ...]:
    if not teams:
        return tuple((seat,) for seat in sorted(seats))
    return tuple(team for team in teams if not set(team).isdisjoint(seats))
