"""Decide the fences, bulls and hammers from their measurements, and doubt each close call."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rollwrite.bulls.photo.bulls import SCRIBBLE_LENGTH, SpotMeasures
from rollwrite.bulls.photo.fences import USUAL_PEN, Line, Lines, Pen
from rollwrite.bulls.photo.hammers import (
    HammerRow,
    hammer_row_box,
    measure_hammers,
    realign_hammer_row,
)
from rollwrite.bulls.photo.placing import PageFit, local_warp
from rollwrite.bulls.photo.vision.filters import Array
from rollwrite.bulls.sheet.geometry import FieldPlace
from rollwrite.language import Listed, Message
from rollwrite.result import Change, Doubt, FieldMarks


class Thresholds(NamedTuple):
    """The limits for one measurement.

    Below `possible` a mark is ignored, from `counted` it is counted, and from `sure` it raises no
    doubt.
    """

    possible: float
    counted: float
    sure: float

    def is_doubtful(self, value: float) -> bool:
        """Tell whether this value is too close to call without a doubt."""
        return self.possible <= value < self.sure


_DARKNESS = Thresholds(0.33, 0.43, 0.52)  # of a line, as a share of the sheet's usual fence
_CRISP_DARKNESS = _DARKNESS._replace(sure=0.47)
_DARKEST_FOLD = 0.8
_OFF_THE_POSTS = 5.0  # pixels
_DARKEST_GRID = 0.7
_CRISP, _SMUDGE = 1.15, 2.0  # widths of a line, as shares of the pen's
_MARGIN = Thresholds(-np.inf, 0, 8)
_BULL = Thresholds(0.3, 0.4, 0.5)  # where the field still lacks one
_CLOSE_SCORES = 0.22  # marks that differ by less are fitted exactly
_CLEAR_LEAD = 2.5
_EXTRA_BULL = Thresholds(0.7, 0.8, np.inf)
_HIDDEN = 0.4  # the share of a spot under fences, from which a dot may be lost there
_BURIED = 0.15  # more ink than is left where fences merely cross
_FAINTEST_PEN = 0.12

# Lengths of line on a hammer or in the box, in units of its width.
_CROSSED = Thresholds(0.22, 0.35, 0.5)
_LIGHTLY_CROSSED = 0.26
_TICKED = Thresholds(0.15, 0.28, 0.45)
_PALEST_PEN = 0.15


def measure_pen(fields: Sequence[Lines]) -> Pen:
    """Return the usual darkness and width of these fields' fences."""
    drawn = [(line.darkness, line.width) for lines in fields for line in lines.drawn]
    if not drawn:
        return USUAL_PEN
    darknesses, widths = np.array(drawn).T
    darkness = float(np.quantile(darknesses, 0.6))
    width = float(np.median(widths[darknesses >= 0.6 * darkness]))
    return Pen(darkness if len(drawn) > 2 else max(darkness, USUAL_PEN.darkness), width)


def _doubt(
    place: FieldPlace | None,
    item: str,
    key: str,
    counted: bool,
    other: Change,
    tie: bool,
    **values: object,
) -> Doubt:
    name = place.field.name if place else None

    def worded(counted: bool, change: Change, reverse: Doubt | None) -> Doubt:
        ending = "counted" if counted else "not_counted"
        message = Message(
            f"bulls-pictures.{key}_{ending}", field=name, item=_dashed(item), **values
        )
        return Doubt(name, item, message, change, reverse)

    return worded(counted, other, worded(not counted, other.undone(), None) if tie else None)


def _either_doubt(
    place: FieldPlace, taken: Sequence[str], others: Sequence[str], change: Change
) -> Doubt:
    key = "bulls-pictures." + ("either_fence" if change.fences else "either_bull")

    def worded(taken: Sequence[str], others: Sequence[str], reverse: Doubt | None) -> Doubt:
        item, other = (Listed(map(_dashed, items)) for items in (taken, others))
        message = Message(key, field=place.field.name, item=item, other=other)
        return Doubt(place.field.name, taken[0], message, change, reverse)

    return worded(taken, others, worded(others, taken, None))


def _dashed(item: str) -> str:
    return item.replace("-", "–")


def decide_fences(
    place: FieldPlace, lines: Lines, pen: Pen, fold_evidence: Callable[[Line], tuple[float, float]]
) -> tuple[list[str], list[Doubt]]:
    """Decide which of a field's lines are fences, and which of them are in doubt."""
    # A player may change pens between two fields.
    usual = (
        max(measure_pen([lines]).darkness, pen.darkness / 2)
        if len(lines.drawn) > 3
        else pen.darkness
    )
    # A scanner that washes out the grid may still leave a line or two of it, as pale as pencil.
    grid_shows = any(
        line.on_grid and line.darkness < _DARKNESS.counted * usual for line in lines.drawn
    )
    least_on_grid = _DARKEST_GRID if grid_shows else _DARKNESS.possible
    fences, doubts = [], []
    for line in (*lines.drawn, *lines.broken):
        name, share = str(line.fence), line.darkness / usual
        change, is_unbroken = Change(place.index, fences=(name,)), line.margin > 0
        is_pale, breadth = share < _DARKEST_FOLD, line.width / pen.width
        if share < (least_on_grid if line.on_grid else _DARKNESS.possible) or (
            is_pale and breadth > _SMUDGE
        ):
            continue
        is_along_side = line.fence.start.side == line.fence.end.side
        if is_along_side and (line.is_off_posts or share < _DARKEST_GRID):
            continue  # the edge of the hedge, or of a shadow on it
        # No fence runs on past its posts, but print beyond the hedge may lie in line with one.
        both_ends, one_end = fold_evidence(line)
        if both_ends > (0.3 if is_pale else 0.6) or (one_end > 0.5 and both_ends and share < 0.6):
            if is_unbroken and not is_pale:
                doubts.append(_doubt(place, name, "crease", False, change, False))
            continue
        may_be_fold = one_end > 0.5 and share < 0.6 and line.aside > _OFF_THE_POSTS
        if counted := is_unbroken and share >= _DARKNESS.counted and not may_be_fold:
            fences.append(name)
        # Rubbing out smears a line, and folds and the grid are level or upright.
        is_crisp = breadth < _CRISP and not _is_level_or_upright(line)
        thresholds = _CRISP_DARKNESS if is_crisp else _DARKNESS
        if thresholds.is_doubtful(share) or (
            one_end > 0.5 and share < (0.8 if both_ends > 0.2 else 0.6)
        ):
            if is_unbroken:
                doubts.append(_doubt(place, name, "faint", counted, change, True))
        elif line.rivals:
            doubts.append(_rival_fence_doubt(place, line))
        elif _MARGIN.is_doubtful(line.margin):
            doubts.append(_doubt(place, name, "broken", counted, change, line.margin > -12))
        elif counted and line.may_be_unfinished:
            doubts.append(_doubt(place, name, "broken", counted, change, False))
    return sorted(fences, key=_fence_order), doubts


def _is_level_or_upright(line: Line) -> bool:
    short, long = sorted(abs(line.ends[1] - line.ends[0]))
    return bool(short < 0.08 * long)


def _rival_fence_doubt(place: FieldPlace, line: Line) -> Doubt:
    taken = [str(fence) for fence in (line.fence, *line.partners)]
    others = [str(fence) for fence in line.rivals]
    return _either_doubt(place, taken, others, Change(place.index, fences=(*taken, *others)))


def _fence_order(fence: str) -> list[tuple[int, int]]:
    return [("NESW".index(post[0]), int(post[1:])) for post in fence.split("-")]


def decide_bulls(
    place: FieldPlace,
    scores: Array,
    spots: SpotMeasures,
    has_fences: bool,
    odds_of: Callable[[int], float] | None,
) -> tuple[list[str], list[Doubt]]:
    """Decide which spots of a field have bulls, and which of them are in doubt.

    The field's count of bulls says how many marks to expect, but no bull is made up to reach it.
    """
    field, grid = place.field, place.meadow.grid
    # A dot under a fence shows no shape, so it may make up the count but is never sure.
    buried = np.minimum(_BULL.counted * spots.buried / _BURIED, 0.95 * _BULL.sure)
    scores = np.maximum(scores, buried * (spots.hidden > _HIDDEN))
    scores = np.where([spot in field.ponds for spot in grid.spots], 0, scores)
    count = field.bull_count
    odds = _bull_log_odds(scores, count, odds_of, spots.scribbles >= SCRIBBLE_LENGTH)
    order = np.lexsort((-scores, -odds))
    names = [str(spot) for spot in grid.spots]
    is_played = has_fences or (scores > _BULL.sure).sum() * 2 >= count
    least = _BULL.counted if is_played else _EXTRA_BULL.possible
    taken = [int(i) for i in order[:count] if scores[i] >= least]
    doubts = []
    rest = [int(i) for i in order[len(taken) :]]

    def doubt(index: int, counted: bool, tie: bool) -> None:
        change = Change(place.index, bulls=(names[index],))
        doubts.append(_doubt(place, names[index], "bull", counted, change, tie))

    if len(taken) == count and rest:
        last, extra = taken[-1], rest[0]
        lead = odds[last] - odds[extra]
        is_alike = lead < 2 * _CLEAR_LEAD
        if scores[extra] >= _EXTRA_BULL.counted and is_alike and spots.scribbles < SCRIBBLE_LENGTH:
            taken += [i for i in rest if scores[i] >= _EXTRA_BULL.counted]
            doubt(taken[-1], True, scores[taken[-1]] < scores[taken[:count]].mean() - 0.08)
        elif lead < _CLEAR_LEAD or scores[extra] > scores[last] + 0.1:
            change = Change(place.index, bulls=(names[last], names[extra]))
            doubts.append(_either_doubt(place, [names[last]], [names[extra]], change))
        elif scores[extra] >= _EXTRA_BULL.possible and (
            spots.scribbles < SCRIBBLE_LENGTH or (scores[extra] >= 0.88 and is_alike)
        ):
            doubt(extra, False, False)
        elif scores[last] < _BULL.sure:
            doubt(last, True, False)
    elif is_played and rest:
        # A small dot can lie hidden under a fence.
        likeliest = max(rest, key=lambda i: scores[i] + 0.3 * spots.hidden[i])
        doubt(likeliest, False, scores[likeliest] >= _BULL.possible)
    else:
        for index in taken:
            doubt(index, True, True)
    return [names[index] for index in sorted(taken)], doubts


def _bull_log_odds(
    scores: Array, count: int, odds_of: Callable[[int], float] | None, has_numbers: bool
) -> Array:
    """Return each spot's log odds: infinite where it plainly is, or is not, among the bulls."""
    order = np.argsort(-scores, kind="stable")
    if not odds_of or count >= len(order):
        return 25 * scores
    odds = np.full(len(scores), -np.inf)
    odds[order[:count]] = np.inf
    last, extra = scores[order[count - 1 : count + 1]]
    if extra >= _BULL.possible and (last - extra < _CLOSE_SCORES or (has_numbers and last < 0.85)):
        weakest = [i for i in order[:count] if scores[i] < max(extra + _CLOSE_SCORES, last + 0.03)]
        others = [
            i for i in order[count : count + 3] if scores[i] >= max(_BULL.possible, extra - 0.4)
        ]
        for index in (*weakest, *others):
            odds[index] = odds_of(index) + 2.5 * scores[index]
    return odds


def field_doubts(
    place: FieldPlace, spots: SpotMeasures, fences: Sequence[str], others: Sequence[Doubt]
) -> Iterator[Doubt]:
    """Yield a doubt if part of the field is covered, or has a line that no reading explains."""
    name, known = place.field.name, spots.printed[~np.isnan(spots.printed)]
    if (known < 0.15).sum() >= max(4, 0.15 * len(known)):
        yield Doubt(name, "", Message("bulls-pictures.covered", field=name))
    elif spots.stray and not any(doubt.other and doubt.other.fences for doubt in others):
        if (fence := str(spots.stray)) in fences:
            yield Doubt(name, "", Message("bulls-pictures.beside", field=name, item=_dashed(fence)))
        else:
            yield _doubt(place, fence, "stray", False, Change(place.index, fences=(fence,)), False)


def general_doubts(fields: Sequence[tuple[FieldPlace, FieldMarks]], pen: Pen) -> Iterator[Doubt]:
    """Yield a doubt if the page has no fences, or only very faint ones."""
    if not any(marks.fences for _, marks in fields):
        yield Doubt(None, "", Message("bulls-pictures.nothing_drawn"))
    elif pen.darkness < _FAINTEST_PEN:
        yield Doubt(None, "", Message("bulls-pictures.all_faint"))


def read_hammers(
    picture: Array, page_fit: PageFit, row: HammerRow, pen: float
) -> tuple[int, bool, list[Doubt]]:
    """Return the hammers left, whether the box is ticked, and doubts. `pen` is a darkness."""
    row = realign_hammer_row(picture, row, local_warp(page_fit, hammer_row_box(row.place)))
    lengths = measure_hammers(picture, row, max(pen, _PALEST_PEN))
    if row.place.ringed and len(row.place.hammers) == 1:
        # With no other to compare it with, a mark on an unknown picture cannot be ruled out.
        lengths[0] = max(lengths[0], (_CROSSED.possible + _CROSSED.counted) / 2)
    return _decide_hammers(lengths)


def _decide_hammers(lengths: Array) -> tuple[int, bool, list[Doubt]]:
    *hammers, box = lengths.tolist()
    # A player crosses all out alike, and a bold scribble may stray onto the next hammer.
    boldest = min(max(hammers, default=0), 4)
    is_light = _CROSSED.sure < boldest < 1  # single strokes, much of which the print hides
    least = _LIGHTLY_CROSSED if is_light else max(_CROSSED.counted, 0.18 * boldest)
    thresholds = Thresholds(_CROSSED.possible, least, max(_CROSSED.sure, 0.3 * boldest))
    doubts = []
    for number, length in enumerate(hammers, 1):
        if thresholds.is_doubtful(length):
            crossed = length >= thresholds.counted
            change = Change(hammers_left=1 if crossed else -1)
            doubts.append(
                _doubt(None, f"hammer {number}", "hammer", crossed, change, True, number=number)
            )
    left, ticked = sum(length < thresholds.counted for length in hammers), box >= _TICKED.counted
    if (ticked and left) or (_TICKED.is_doubtful(box) and (ticked or not left)):
        tie = _TICKED.is_doubtful(box)
        doubts.append(_doubt(None, "game over", "box", ticked, Change(game_over=True), tie))
    return left, ticked, doubts
