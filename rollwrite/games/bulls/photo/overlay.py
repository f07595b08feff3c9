"""The straightened page, and its reading drawn over it for a person to compare."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from rollwrite.engine.marks import FieldMarks, Marks
from rollwrite.engine.pages import moved
from rollwrite.engine.pictures import View
from rollwrite.engine.report import Report
from rollwrite.games.bulls.checking.report import BullsReport
from rollwrite.games.bulls.photo.hammers import rack_box
from rollwrite.games.bulls.photo.placing import Placed
from rollwrite.games.bulls.photo.prints import plain_setup
from rollwrite.games.bulls.rules.model import Post
from rollwrite.games.bulls.sheet.geometry import FieldPlace
from rollwrite.language import Language, Message
from rollwrite.language.spelling import printable
from rollwrite.page.shapes import Box, Circle, Point, Shape, Style, line, rectangle, toward
from rollwrite.page.text import CENTRE, DoesNotFit
from rollwrite.vision.filters import Array, blur, dilate, erode, shrink
from rollwrite.vision.raster import paint
from rollwrite.vision.warp import Warp, Window, straighten

_SCALE = 5.0
_MARGIN = 4.0
_READ, _UNSURE, _FAULT = "#0a84d6", "#f08c00", "#d81e1e"
_ROW = 6.0  # of the lines under the page
_MOST_ROWS = 8


def view_of(pixels: Array, placed: Placed) -> View:
    geometry, score = placed.layout.geometry, placed.layout.geometry.score
    window = Window.over(geometry.area.inset(-_MARGIN), _SCALE)
    warp = placed.warp
    if placed.rack:
        corners = np.array(rack_box(placed.rack.place).corners)
        paper = np.vstack([warp.anchors, corners])
        seen = np.vstack([warp(warp.anchors), placed.rack.warp(corners)])
        warp = Warp.through(paper, seen, warp.reach, 0.03)
    planes = np.atleast_3d(pixels)
    planes = planes[..., : 3 if planes.shape[2] > 2 else 1]
    layers = [
        _whitened(straighten(np.ascontiguousarray(planes[..., channel]), warp, window))
        for channel in range(planes.shape[2])
    ]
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
        "name": geometry.head.name,
    }
    scaled = moved(places, -window.x * _SCALE, -window.y * _SCALE, _SCALE)
    return View(np.stack(layers * (3 // len(layers)), 2), scaled, _SCALE)


def _post_at(place: FieldPlace, post: Post) -> Point:
    """A missing post too, since a fence may have been drawn to it."""
    x, y = place.meadow.post_at(post)
    return place.box.x + x, place.box.y + y


def _whitened(plane: Array) -> Array:
    """As though under an even, white light."""
    paper = blur(erode(dilate(shrink(plane, 8), 7), 6), 1.5)
    paper = blur(paper.repeat(8, 0).repeat(8, 1), 3)
    lacking = [(0, full - has) for full, has in zip(plane.shape, paper.shape, strict=True)]
    even: Array = plane * 252 / np.pad(paper, lacking, "edge").clip(30)
    return even.clip(0, 255).astype(np.uint8)


def draw_over(view: View, marks: Marks, report: Report, language: Language) -> Array:
    assert isinstance(report, BullsReport) and report.read
    places = moved(view.places, 0, 0, 1 / view.scale)
    height, width = (side / view.scale for side in view.pixels.shape[:2])
    caption, rows = _caption(report, language, Box(4, height + 2, width - 8, _ROW))
    window = Window(
        0,
        0,
        len(view.pixels) + round((rows * _ROW + 4) * view.scale),
        view.pixels.shape[1],
        view.scale,
    )
    canvas = np.full((window.rows, window.columns, 3), 255, np.uint8)
    canvas[: len(view.pixels)] = view.pixels
    for field in places["fields"]:
        paint(canvas, _on_field(field, marks.fields[field["index"]], report), window, 0.42)
    paint(canvas, [*_scores(places, marks, report), *caption], window)
    return canvas


def _on_field(field: Mapping[str, Any], marks: FieldMarks, report: BullsReport) -> Iterator[Shape]:
    """Broad and pale, as with a highlighter, so that the player's own line shows through."""
    assert report.read
    changes = (d.other for d in report.read.doubts if d.other and d.field == field["name"])
    unsure = [item for change in changes for item in (*change.fences, *change.bulls)]
    refused = {str(what) for name, what in report.refused if name == field["name"]}
    for item in dict.fromkeys([*marks.fences, *marks.bulls, *unsure]):
        colour = _UNSURE if item in unsure else _FAULT if item in refused else _READ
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


def _scores(places: Mapping[str, Any], marks: Marks, report: BullsReport) -> Iterator[Shape]:
    """Each field's score in its corner, and the total above the one that the player wrote."""
    scores = {play.field.name: play.score for play in report.play.fields}
    for field in places["fields"]:
        corner = Box(field["box"].right - 11, field["box"].bottom - 6.5, 11, 6.5)
        yield from _tag(str(scores.get(field["name"], 0)), corner)
    if total := places["total"]:
        yield from _tag(str(report.play.total), total._replace(y=total.bottom + 1.5, height=8))
    if places["hammers"]:
        last = places["hammers"][-1]
        yield from _tag(str(marks.hammers_left), Box(last.right - 7, last.bottom + 1.5, 7, 6))
    if marks.game_over and places["game_over"]:
        yield rectangle(places["game_over"].inset(-0.9), Style(None, _READ, 0.6), 1.5)


def _tag(text: str, box: Box) -> list[Shape]:
    setup = plain_setup(False)
    style = setup.type(box.height * 2.1, "bold", "#ffffff")
    return [
        rectangle(box, Style(_READ), 1.5),
        *setup.setter.fit(text, box.inset(0.3), style, CENTRE),
    ]


def _caption(report: BullsReport, language: Language, row: Box) -> tuple[list[Shape], int]:
    assert report.read
    setup = plain_setup(False)
    place = report.read.place(report.file.replace("\\", "/").rpartition("/")[2])
    heading = Message(
        "bulls-pictures.caption",
        who=report.player or place,
        total=report.play.total,
        hammers=report.play.hammers,
        verdict=report.verdict(),
    )
    remarks = [(doubt.message, "#a85c00") for doubt in report.read.doubts]
    remarks += [(problem.message, _FAULT) for problem in report.problems]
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
