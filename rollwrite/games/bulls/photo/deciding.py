"""From what was measured on a page to what is drawn on it, with a doubt wherever that is close."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rollwrite.engine.marks import FieldMarks
from rollwrite.engine.pictures import Change, Doubt
from rollwrite.games.bulls.photo.bulls import SCRIBBLED, Spots
from rollwrite.games.bulls.photo.fences import Line, Lines, Pen
from rollwrite.games.bulls.sheet.geometry import FieldPlace
from rollwrite.language import Listed, Message
from rollwrite.vision.filters import Array


class Scale(NamedTuple):
    """Below `no` a mark is passed over, from `counts` it is counted, and from `yes` it is sure."""

    no: float
    counts: float
    yes: float

    def doubts(self, value: float) -> bool:
        return self.no <= value < self.yes


_DARKNESS = Scale(0.33, 0.43, 0.52)  # of a line, as a share of the sheet's usual fence
_CRISP_DARKNESS = _DARKNESS._replace(yes=0.47)
_DARKEST_CREASE = 0.8
_OFF_THE_POSTS = 5.0  # pixels
_DARKEST_GRID = 0.7
_CRISP, _SMUDGE = 1.15, 2.0  # widths of a line, as shares of the pen's
_MARGIN = Scale(-np.inf, 0, 8)
_BULL = Scale(0.3, 0.4, 0.5)  # where the field still lacks one
_CLOSE_SCORES = 0.22  # marks that differ by less get a close look
_CLEAR_LEAD = 2.5
_EXTRA_BULL = Scale(0.7, 0.8, np.inf)
_HIDDEN = 0.4  # the share of a spot under fences, from which a dot may be lost there
_BURIED = 0.15  # more ink than is left where fences merely cross
_USUAL_PEN = Pen(0.25, 1.5)
_FAINTEST_PEN = 0.12


def pen_of(fields: Sequence[Lines]) -> Pen:
    """That of the page's fences."""
    drawn = [(line.strength, line.width) for lines in fields for line in lines.drawn]
    if not drawn:
        return _USUAL_PEN
    strengths, widths = np.array(drawn).T
    darkness = float(np.quantile(strengths, 0.6))
    width = float(np.median(widths[strengths >= 0.6 * darkness]))
    return Pen(darkness if len(drawn) > 2 else max(darkness, _USUAL_PEN.darkness), width)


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


def _either(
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
    place: FieldPlace, lines: Lines, pen: Pen, runs_on: Callable[[Line], tuple[float, float]]
) -> tuple[list[str], list[Doubt]]:
    # A player may change pens between two fields.
    own = max(pen_of([lines]).darkness, pen.darkness / 2) if len(lines.drawn) > 3 else pen.darkness
    # A scanner that washes out the grid may still leave a line or two of it, as pale as pencil.
    shows = any(line.on_grid and line.strength < _DARKNESS.counts * own for line in lines.drawn)
    grid = _DARKEST_GRID if shows else _DARKNESS.no
    fences, doubts = [], []
    for line in (*lines.drawn, *lines.broken):
        name, share = str(line.fence), line.strength / own
        change, is_whole = Change(place.index, fences=(name,)), line.margin > 0
        is_pale, breadth = share < _DARKEST_CREASE, line.width / pen.width
        if share < (grid if line.on_grid else _DARKNESS.no) or (is_pale and breadth > _SMUDGE):
            continue
        if (line.astray or share < _DARKEST_GRID) and line.fence.start.side == line.fence.end.side:
            continue  # the edge of the hedge, or of a shadow on it
        # No fence runs on past its posts, but print beyond the hedge may lie in line with one.
        both_ends, one_end = runs_on(line)
        if both_ends > (0.3 if is_pale else 0.6) or (one_end > 0.5 and both_ends and share < 0.6):
            if is_whole and not is_pale:
                doubts.append(_doubt(place, name, "crease", False, change, False))
            continue
        may_be_fold = one_end > 0.5 and share < 0.6 and line.aside > _OFF_THE_POSTS
        if counted := is_whole and share >= _DARKNESS.counts and not may_be_fold:
            fences.append(name)
        # Rubbing out smears a line, and folds and the grid are level or upright.
        is_crisp = breadth < _CRISP and not _is_square(line)
        scale = _CRISP_DARKNESS if is_crisp else _DARKNESS
        if scale.doubts(share) or (one_end > 0.5 and share < (0.8 if both_ends > 0.2 else 0.6)):
            if is_whole:
                doubts.append(_doubt(place, name, "faint", counted, change, True))
        elif line.rivals:
            doubts.append(_rivalry(place, line))
        elif _MARGIN.doubts(line.margin):
            doubts.append(_doubt(place, name, "broken", counted, change, line.margin > -12))
        elif counted and line.may_be_unfinished:
            doubts.append(_doubt(place, name, "broken", counted, change, False))
    return sorted(fences, key=_in_order), doubts


def _is_square(line: Line) -> bool:
    short, long = sorted(abs(line.ends[1] - line.ends[0]))
    return bool(short < 0.08 * long)


def _rivalry(place: FieldPlace, line: Line) -> Doubt:
    taken = [str(fence) for fence in (line.fence, *line.partners)]
    others = [str(fence) for fence in line.rivals]
    return _either(place, taken, others, Change(place.index, fences=(*taken, *others)))


def _in_order(fence: str) -> list[tuple[int, int]]:
    return [("NESW".index(post[0]), int(post[1:])) for post in fence.split("-")]


def decide_bulls(
    place: FieldPlace,
    scores: Array,
    spots: Spots,
    has_fences: bool,
    odds_of: Callable[[int], float] | None,
) -> tuple[list[str], list[Doubt]]:
    """The field's count of bulls tells how many marks to expect, but never makes one up."""
    field, grid = place.field, place.meadow.grid
    # A dot under a fence has no shape to go by, so it can fill a lack but is never sure.
    buried = np.minimum(_BULL.counts * spots.buried / _BURIED, 0.95 * _BULL.yes)
    scores = np.maximum(scores, buried * (spots.hidden > _HIDDEN))
    scores = np.where([spot in field.ponds for spot in grid.spots], 0, scores)
    count = field.bull_count
    odds = _odds(scores, count, odds_of, spots.scribbles >= SCRIBBLED)
    order = np.lexsort((-scores, -odds))
    names = [str(spot) for spot in grid.spots]
    is_played = has_fences or (scores > _BULL.yes).sum() * 2 >= count
    least = _BULL.counts if is_played else _EXTRA_BULL.no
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
        if scores[extra] >= _EXTRA_BULL.counts and is_alike and spots.scribbles < SCRIBBLED:
            taken += [i for i in rest if scores[i] >= _EXTRA_BULL.counts]
            doubt(taken[-1], True, scores[taken[-1]] < scores[taken[:count]].mean() - 0.08)
        elif lead < _CLEAR_LEAD or scores[extra] > scores[last] + 0.1:
            change = Change(place.index, bulls=(names[last], names[extra]))
            doubts.append(_either(place, [names[last]], [names[extra]], change))
        elif scores[extra] >= _EXTRA_BULL.no and (
            spots.scribbles < SCRIBBLED or (scores[extra] >= 0.88 and is_alike)
        ):
            doubt(extra, False, False)
        elif scores[last] < _BULL.yes:
            doubt(last, True, False)
    elif is_played and rest:
        # A small dot can lie hidden under a fence.
        likeliest = max(rest, key=lambda i: scores[i] + 0.3 * spots.hidden[i])
        doubt(likeliest, False, scores[likeliest] >= _BULL.no)
    else:
        for index in taken:
            doubt(index, True, True)
    return [names[index] for index in sorted(taken)], doubts


def _odds(
    scores: Array, count: int, odds_of: Callable[[int], float] | None, has_numbers: bool
) -> Array:
    """Infinite for the marks that are plainly among the bulls, and for those that are not."""
    order = np.argsort(-scores, kind="stable")
    if not odds_of or count >= len(order):
        return 25 * scores
    odds = np.full(len(scores), -np.inf)
    odds[order[:count]] = np.inf
    last, extra = scores[order[count - 1 : count + 1]]
    if extra >= _BULL.no and (last - extra < _CLOSE_SCORES or (has_numbers and last < 0.85)):
        weakest = [i for i in order[:count] if scores[i] < max(extra + _CLOSE_SCORES, last + 0.03)]
        others = [i for i in order[count : count + 3] if scores[i] >= max(_BULL.no, extra - 0.4)]
        for index in (*weakest, *others):
            odds[index] = odds_of(index) + 2.5 * scores[index]
    return odds


def field_doubts(
    place: FieldPlace, spots: Spots, fences: Sequence[str], others: Sequence[Doubt]
) -> Iterator[Doubt]:
    """Of what is hidden, and of ink that no reading explains."""
    name, known = place.field.name, spots.printed[~np.isnan(spots.printed)]
    if (known < 0.15).sum() >= max(4, 0.15 * len(known)):
        yield Doubt(name, "", Message("bulls-pictures.covered", field=name))
    elif spots.stray and not any(doubt.other and doubt.other.fences for doubt in others):
        if (fence := str(spots.stray)) in fences:
            yield Doubt(name, "", Message("bulls-pictures.beside", field=name, item=_dashed(fence)))
        else:
            yield _doubt(place, fence, "stray", False, Change(place.index, fences=(fence,)), False)


def general_doubts(fields: Sequence[tuple[FieldPlace, FieldMarks]], pen: Pen) -> Iterator[Doubt]:
    if not any(marks.fences for _, marks in fields):
        yield Doubt(None, "", Message("bulls-pictures.nothing_drawn"))
    elif pen.darkness < _FAINTEST_PEN:
        yield Doubt(None, "", Message("bulls-pictures.all_faint"))
