"""Straighten a page, and draw its reading over it for a person to compare."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from rollwrite.bulls.photo.hammers import hammer_row_box
from rollwrite.bulls.photo.placing import PageFit
from rollwrite.bulls.photo.templates import plain_setup
from rollwrite.bulls.photo.vision.filters import Array, blur, dilate, erode, pad_to, shrink
from rollwrite.bulls.photo.vision.raster import paint
from rollwrite.bulls.photo.vision.warp import Warp, Window, straighten
from rollwrite.bulls.referee.report import play_of
from rollwrite.bulls.rules.model import Post
from rollwrite.bulls.sheet.geometry import FieldPlace
from rollwrite.language import Language, Message
from rollwrite.language.spelling import printable
from rollwrite.page.page_map import moved
from rollwrite.page.shapes import Box, Circle, Point, Shape, Style, line, rectangle, toward
from rollwrite.page.text import CENTRE, DoesNotFit
from rollwrite.result import FieldMarks, Marks, PageImage, Result

_SCALE = 5.0
_MARGIN = 4.0
_READ_COLOUR, _DOUBT_COLOUR, _FAULT_COLOUR = "#0a84d6", "#f08c00", "#d81e1e"
_ROW = 6.0  # millimetres: the height of a line of the caption
_MOST_ROWS = 8


def page_image(planes: Array, page_fit: PageFit) -> PageImage:
    """Straighten the page in colour, with the pixel positions of its posts, spots and boxes."""
    geometry, score = page_fit.layout.geometry, page_fit.layout.geometry.score
    window = Window.over(geometry.area.inset(-_MARGIN), _SCALE)
    warp = page_fit.warp
    if page_fit.hammer_row:
        corners = np.array(hammer_row_box(page_fit.hammer_row.place).corners)
        paper = np.vstack([warp.control_points, corners])
        seen = np.vstack([warp(warp.control_points), page_fit.hammer_row.warp(corners)])
        warp = Warp.fit(paper, seen, warp.reach, 0.03)
    layers = [_even_light(straighten(plane, warp, window)) for plane in planes]
    places = {
        "fields": [
            {
                "index": place.index,
                "name": place.field.name,
                "posts": {str(post): _post_at(place, post) for post in place.meadow.grid.posts},
                "spots": {str(spot): point for spot, point in place.spots.items()},
                "box": place.box,
            }
            for place in geometry.fields
        ],
        "hammers": score.hammers if score else [],
        "game_over": score.game_over if score else None,
        "total": score.total if score else None,
        "name": geometry.name,
    }
    scaled = moved(places, -window.x * _SCALE, -window.y * _SCALE, _SCALE)
    return PageImage(np.stack(layers * (3 // len(layers)), 2), scaled, _SCALE)


def _post_at(place: FieldPlace, post: Post) -> Point:
    """Return where a post is, even a missing one, since a fence may have been drawn to it."""
    x, y = place.meadow.post_at(post)
    return place.box.x + x, place.box.y + y


def _even_light(plane: Array) -> Array:
    """Divide out the light, so that the paper is evenly white."""
    paper = blur(erode(dilate(shrink(plane, 8), 7), 6), 1.5)
    paper = blur(paper.repeat(8, 0).repeat(8, 1), 3)
    even: Array = plane * 252 / pad_to(paper, plane.shape).clip(30)
    return even.clip(0, 255).astype(np.uint8)


def draw_over(image: PageImage, result: Result, language: Language) -> Array:
    """Return the page with its marks and scores drawn over it, and a caption below."""
    marks = result.marks
    assert marks
    places = moved(image.places, 0, 0, 1 / image.scale)
    height, width = (side / image.scale for side in image.pixels.shape[:2])
    caption, rows = _caption(result, language, Box(4, height + 2, width - 8, _ROW))
    window = Window(
        0,
        0,
        len(image.pixels) + round((rows * _ROW + 4) * image.scale),
        image.pixels.shape[1],
        image.scale,
    )
    canvas = np.full((window.rows, window.columns, 3), 255, np.uint8)
    canvas[: len(image.pixels)] = image.pixels
    for field in places["fields"]:
        paint(canvas, _highlights(field, marks.fields[field["index"]], result), window, 0.42)
    paint(canvas, [*_score_tags(places, marks, result), *caption], window)
    return canvas


def _highlights(field: Mapping[str, Any], marks: FieldMarks, result: Result) -> Iterator[Shape]:
    """Highlight the fences and bulls, broad and pale so that the player's lines show through."""
    changes = (d.other for d in result.doubts if d.other and d.field == field["name"])
    unsure = [item for change in changes for item in (*change.fences, *change.bulls)]
    refused = {str(one.mark) for one in play_of(result).refused if one.field == field["name"]}
    for item in dict.fromkeys([*marks.fences, *marks.bulls, *unsure]):
        colour = (
            _DOUBT_COLOUR if item in unsure else _FAULT_COLOUR if item in refused else _READ_COLOUR
        )
        counted = item in marks.fences or item in marks.bulls
        if item in field["spots"]:
            x, y = field["spots"][item]
            yield Circle(x, y, 3.2, Style(None, colour, 1.1 if counted else 0.5))
            continue
        start, end = (field["posts"][post] for post in item.split("-"))
        length = math.dist(start, end)
        dashes = [(0, length)] if counted else [(at, at + 1.5) for at in range(0, int(length), 4)]
        for dash in dashes:
            yield line([toward(start, end, at) for at in dash], Style(None, colour, 1.7))


def _score_tags(places: Mapping[str, Any], marks: Marks, result: Result) -> Iterator[Shape]:
    """Put each field's score in its corner, and the total by the one that the player wrote."""
    scores = {play.field.name: play.score for play in play_of(result).state.fields}
    for field in places["fields"]:
        corner = Box(field["box"].right - 11, field["box"].bottom - 6.5, 11, 6.5)
        yield from _tag(str(scores.get(field["name"], 0)), corner)
    if total := places["total"]:
        yield from _tag(
            str(play_of(result).state.total), total._replace(y=total.bottom + 1.5, height=8)
        )
    if places["hammers"]:
        last = places["hammers"][-1]
        yield from _tag(str(marks.hammers_left), Box(last.right - 7, last.bottom + 1.5, 7, 6))
    if marks.game_over and places["game_over"]:
        yield rectangle(places["game_over"].inset(-0.9), Style(None, _READ_COLOUR, 0.6), 1.5)


def _tag(text: str, box: Box) -> list[Shape]:
    setup = plain_setup(False)
    style = setup.type(box.height * 2.1, "bold", "#ffffff")
    return [
        rectangle(box, Style(_READ_COLOUR), 1.5),
        *setup.setter.fit(text, box.inset(0.3), style, CENTRE),
    ]


def _caption(result: Result, language: Language, row: Box) -> tuple[list[Shape], int]:
    setup = plain_setup(False)
    place = re.split(r"[/\\]", str(result.source))[-1]
    heading = Message(
        "bulls-pictures.caption",
        who=result.player or place,
        total=play_of(result).state.total,
        hammers=play_of(result).state.hammers,
        verdict=result.verdict,
    )
    remarks = [(doubt.text, "#a85c00") for doubt in result.doubts if doubt.matters]
    remarks += [(problem.message, _FAULT_COLOUR) for problem in result.problems]
    lines = [
        (heading, setup.ink),
        *remarks[:_MOST_ROWS],
        (Message("bulls-pictures.key"), "#555555"),
    ]
    shapes: list[Shape] = []
    for number, (text, colour) in enumerate(lines):
        style = setup.type(9, colour=colour) if number else setup.type(13, "bold")
        box, shown = row._replace(y=row.y + number * _ROW), printable(language.show(text))
        try:
            shapes += setup.setter.fit(shown, box, style)
        except DoesNotFit:
            shapes += setup.setter.fit(shown[: int(box.width)] + "…", box, style)
    return shapes, len(lines)
