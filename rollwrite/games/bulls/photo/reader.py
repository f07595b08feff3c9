"""The reader of pictures, as the rest of rollwrite sees it."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from rollwrite.engine.marks import FieldMarks
from rollwrite.engine.pictures import DecodeQR, Doubt, Refusal, SeenPage
from rollwrite.games.bulls.notation.marks import format_marks
from rollwrite.games.bulls.photo import deciding
from rollwrite.games.bulls.photo.bulls import bull_odds, bull_scores, measure_spots, with_habit
from rollwrite.games.bulls.photo.creases import runs_on
from rollwrite.games.bulls.photo.crossed import read_hammers
from rollwrite.games.bulls.photo.fences import find_lines
from rollwrite.games.bulls.photo.finding import Found, Search
from rollwrite.games.bulls.photo.grass import see_grass
from rollwrite.games.bulls.photo.overlay import draw_over, view_of
from rollwrite.games.bulls.photo.placing import Placed
from rollwrite.games.bulls.rules.model import BullsSpec
from rollwrite.language import Message, Text
from rollwrite.vision.filters import Array, greys_of

__all__ = ["draw_over", "field_names", "format_marks", "pages_in"]
_SHORTEST = 500  # pixels along a picture that could show a sheet
_LEAST_STEP = 17  # pixels
_MOST_BLUR = 0.085  # grid steps


def field_names(spec: BullsSpec) -> list[str]:
    return [field.name for field in spec.fields]


def pages_in(
    pixels: Array, spec: BullsSpec | None, decode_qr: DecodeQR | None, with_views: bool
) -> Sequence[SeenPage | Refusal]:
    height, width = pixels.shape[:2]
    if max(height, width) < _SHORTEST or min(height, width) < _SHORTEST / 3:
        return [Refusal(Message("bulls-pictures.few_pixels", width=width, height=height))]
    picture, printed = greys_of(pixels)
    results: list[SeenPage | Refusal] = []
    for found in Search(printed, spec, decode_qr).run():
        if isinstance(found, Refusal):
            results.append(found)
        elif flaw := _flaw(found.placed):
            results.append(Refusal(flaw, wants_detail=True))
        else:
            page = _read(picture, found)
            results.append(
                page._replace(view=view_of(pixels, found.placed)) if with_views else page
            )
    return results


def _flaw(placed: Placed) -> Text | None:
    for place in placed.layout.geometry.fields:
        fit = placed.fits[place.index]
        middle = np.array([place.meadow.width, place.meadow.height]) / 2
        if fit.warp.scales(middle)[1] * place.step < _LEAST_STEP:
            return Message("bulls-pictures.too_small")
        if fit.blur * max(1, place.step / 10.5) ** 0.5 > _MOST_BLUR:
            return Message("bulls-pictures.too_blurred", field=place.field.name)
    return None


def _read(picture: Array, found: Found) -> SeenPage:
    placed, layout = found.placed, found.placed.layout
    places = layout.geometry.fields
    grasses = see_grass(picture, [(placed.fits[place.index], place.field) for place in places])
    lines = find_lines(grasses)
    pen = deciding.pen_of(lines)
    spots = [
        measure_spots(grass, found_lines, pen, not place.field.fixed_bulls)
        for grass, found_lines, place in zip(grasses, lines, places, strict=True)
    ]
    spots = with_habit(spots)
    rolled = [0 if place.field.fixed_bulls else place.field.bull_count for place in places]
    fields, doubts = {}, list[Doubt]()
    all_scores, usual = bull_scores(spots, rolled, pen)
    for index, scores in enumerate(all_scores):
        place = places[index]
        fences, unsure = deciding.decide_fences(
            place, lines[index], pen, partial(runs_on, picture, placed.fits[place.index])
        )
        bulls = [str(bull) for bull in sorted(place.field.fixed_bulls)]
        if not bulls:
            odds = partial(bull_odds, spots[index], usual, pen) if usual else None
            bulls, more = deciding.decide_bulls(place, scores, spots[index], bool(fences), odds)
            unsure += more
        fields[place.index] = FieldMarks(bulls, fences)
        doubts += [*unsure, *deciding.field_doubts(place, spots[index], fences, unsure)]
    if layout.page == 0:
        doubts += deciding.general_doubts([(place, fields[place.index]) for place in places], pen)
    left, game_over, notes = layout.spec.rules.hammers, False, [found.note] if found.note else []
    if placed.rack:
        left, game_over, unsure = read_hammers(picture, placed, placed.rack, pen.darkness)
        doubts += unsure
    elif left and not layout.frame.score:
        notes.append(Message("bulls-pictures.no_hammers"))
    player = found.label.player if found.label else None
    return SeenPage(
        layout.spec, player, layout.page, layout.pages, fields, left, game_over, doubts, notes, None
    )
