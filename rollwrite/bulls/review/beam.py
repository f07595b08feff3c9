"""A good line at once, for the exact search to beat: follow only the most promising positions."""

import math
from collections.abc import Sequence
from functools import reduce
from heapq import nsmallest
from operator import itemgetter, or_
from typing import NamedTuple

from rollwrite.bulls.bots.cuts import cuts_of, essential
from rollwrite.bulls.review.line import Line
from rollwrite.bulls.rules.model import Dice, Fence
from rollwrite.bulls.rules.play import FieldPlay

# Risks are whole numbers, so that every platform keeps the same positions.
_UNIT = 10_000
_POST = _UNIT // 10  # what an unused post makes up for
_PASS = 3 * _POST
_RISK = [round(_UNIT * math.exp(-0.06 * ways)) for ways in range(900)]


class _Position(NamedTuple):
    play: FieldPlay
    moves: tuple[Fence | None, ...]
    drawn: int
    used: int  # posts
    free: int  # the fences between two unused posts
    needs: list[int]


def beam_search(play: FieldPlay, rolls: Sequence[Dice], hammers: int, width: int) -> Line:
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
