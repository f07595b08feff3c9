"""The best play for known dice: in one field, and in a game whose fields share its hammers."""

import math
from collections.abc import Iterable, Sequence
from functools import reduce
from heapq import nsmallest
from operator import itemgetter, or_
from typing import NamedTuple

from rollwrite.bulls.bots.cuts import cuts_of, essential
from rollwrite.bulls.review.choices import Choices
from rollwrite.bulls.review.search import Line, OutOfSteps, Search
from rollwrite.bulls.rules.model import Dice, Fence
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.rules.solutions import PASS, BestField
from rollwrite.core.progress import Progress, tracked
from rollwrite.language import Message

_NARROW, _WIDE = 4, 200  # beam widths: before the exact search, and after one that did not finish
# Risks are whole numbers, so that every platform keeps the same positions.
_UNIT = 10_000
_POST = _UNIT // 10  # what an unused post makes up for
_PASS = 3 * _POST
_RISK = [round(_UNIT * math.exp(-0.06 * ways)) for ways in range(900)]


class BestLine(NamedTuple):
    """The best line that was found, and whether it is proven to be the best."""

    line: Line
    proven: bool


def best_line(
    play: FieldPlay, rolls: Sequence[Dice], hammers: int, budget: int, enough: int | None = None
) -> BestLine:
    """Search for the best line with at most `hammers` passes. Stop early at a gain of `enough`."""
    line = _beam_search(play, rolls, hammers, _NARROW)
    if play.complete or (enough is not None and line.gain >= enough):
        return BestLine(line, True)
    search = Search(Choices(play, rolls), hammers, line.gain, budget)
    try:
        search.run(enough)
    except OutOfSteps:
        wide = _beam_search(play, rolls, hammers, _WIDE)
        return BestLine(max(search.best or line, wide, key=lambda line: line.gain), False)
    return BestLine(search.best or line, True)


def best_game(
    fields: Sequence[tuple[FieldPlay, Sequence[Dice]]],
    hammers: int,
    budget: int,
    progress: Progress,
) -> tuple[list[Line], bool]:
    """Choose a line for each field for the highest total gain, and say whether that is proven.

    No best game runs out of hammers, since leaving a field before the roll costs nothing.
    """
    stage = Message("solve.searching")
    options = [
        [best_line(play, rolls, hammers, budget)]
        for play, rolls in tracked(fields, len(fields), stage, progress)
    ]
    if sum(found[0].line.passes for found in options) > hammers:
        for (play, rolls), found in zip(fields, options, strict=True):
            while passes := found[-1].line.passes:
                found.append(best_line(play, rolls, passes - 1, budget))
    # The best lines for the fields so far, by the number of hammers that they use.
    games: dict[int, list[Line]] = {0: []}
    for found in options:
        longer = [
            (spent + o.line.passes, [*g, o.line]) for spent, g in games.items() for o in found
        ]
        longer.sort(key=lambda game: _gain(game[1]))
        games = {spent: lines for spent, lines in longer if spent <= hammers}
    best = max((games[spent] for spent in sorted(games)), key=_gain)
    return best, all(option.proven for found in options for option in found)


def as_text(move: Fence | None) -> str:
    return str(move) if move else PASS


def as_best(line: Line, proven: bool) -> BestField:
    return BestField(line.score, tuple(map(as_text, line.moves)), proven)


def _gain(lines: Iterable[Line]) -> int:
    return sum(line.gain for line in lines)


class _Position(NamedTuple):
    play: FieldPlay
    moves: tuple[Fence | None, ...]
    drawn: int
    used: int  # posts
    free: int  # the fences between two unused posts
    needs: list[int]


def _beam_search(play: FieldPlay, rolls: Sequence[Dice], hammers: int, width: int) -> Line:
    """Find a good line quickly, by following only the `width` most promising positions."""
    cuts, rules = cuts_of(play.geometry.grid), play.rules
    usable, (drawn, free) = cuts.usable(play.geometry, play.bulls), cuts.drawn_and_free(play)
    used = reduce(or_, (chord.ends for chord in play.chords), 0)
    needs = [
        need
        for own in cuts.needs_by_bull(play.bulls, usable)
        for need in essential(need for need in own if not need & drawn)
    ]
    beam = [_Position(play, (), drawn, used, free, needs)]
    best = Line((), play.score, play.score)
    full = len(play.bulls) * play.field.value
    for dice in rolls:
        offers: dict[int, tuple[int, _Position, int | None]] = {}
        for here in beam:
            passes = here.moves.count(None)
            fences = here.play.fences_for(dice)
            for index in map(cuts.index.__getitem__, fences):
                if (key := here.drawn | 1 << index) not in offers:
                    bit, free = 1 << index, here.free & cuts.apart[index]
                    risk = sum([_RISK[(n & free).bit_count()] for n in here.needs if not n & bit])
                    posts = (here.used | cuts.grid.chords[index].ends).bit_count()
                    offers[key] = risk + posts * _POST + passes * _PASS, here, index
            if passes < hammers and (rules.voluntary_pass or not fences):
                risk = sum([_RISK[(need & here.free).bit_count()] for need in here.needs])
                risk += here.used.bit_count() * _POST + (passes + 1) * _PASS
                offers[here.drawn] = risk, here, None
        beam = []
        for _, here, fence in nsmallest(width, offers.values(), key=itemgetter(0)):
            there = _after(here, fence)
            lost, score = there.moves.count(None) * rules.hammer_points, there.play.score
            if score - lost > best.gain:
                best = Line(there.moves, score, score - lost)
            if full + there.play.unused_posts * rules.post_points - lost > best.gain:
                beam.append(there)
    return best


def _after(here: _Position, index: int | None) -> _Position:
    if index is None:
        return here._replace(moves=(*here.moves, None))
    cuts, bit = cuts_of(here.play.geometry.grid), 1 << index
    chord = cuts.grid.chords[index]
    return _Position(
        here.play.after(chord.fence),
        (*here.moves, chord.fence),
        here.drawn | bit,
        here.used | chord.ends,
        here.free & cuts.apart[index],
        [need for need in here.needs if not need & bit],
    )
