"""The how-to-play pages for a child: a card for each rule, with a picture and a caption."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from msgspec.structs import replace

from rollwrite.core.colours import WHITE, tint
from rollwrite.core.lengths import POINT
from rollwrite.language import Message
from rollwrite.page.parts import FAULT, Foot, pip_places
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import (
    Box,
    Group,
    Page,
    Picture,
    Point,
    Shape,
    Style,
    TextRun,
    bounding_box,
    crossed_out,
    flatten,
    rectangle,
    toward,
)
from rollwrite.page.text import CENTRE, SMALLEST, DoesNotFit
from rollwrite.wahoo.board import art, reminder
from rollwrite.wahoo.board.art import Palette
from rollwrite.wahoo.board.labels import seat_name
from rollwrite.wahoo.board.painting import board_art, marbles
from rollwrite.wahoo.board.plan import paper_geometry
from rollwrite.wahoo.rules.model import WahooSpec
from rollwrite.wahoo.rules.state import GameState, MarbleMove
from rollwrite.wahoo.rules.track import BASE, Route, track_of
from rollwrite.wahoo.rules.track import CENTRE as CENTRE_HOLE

LEARNER = 0  # the seat at the bottom of the page
_PITCH = 10.0
_GAP = 4.0
_HEAD = 7.5
_SIZES = (11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7)  # in points; a child needs at least 7
_SPACE = 1.1
_NARROWEST, _LOWEST = 38.0, 29.0  # a picture's least width and height


class Scene(NamedTuple):
    """A position and the move that illustrates one rule."""

    topic: str
    before: GameState  # with one die rolled, or both where the scene is about two dice
    route: Route
    blocked: Route | None = None  # a move that the rules forbid, shown crossed out
    second: Route | None = None  # the same marble's move with the other die

    @property
    def captured(self) -> tuple[int, int] | None:
        """The seat and place of the marble that the move captures, if any."""
        return self.before.occupant(self.before.mover, self.route.end)


def scenes(spec: WahooSpec) -> Iterator[Scene]:
    """Yield the lesson's scenes, each played out under the spec's own rules."""
    rules, track = spec.rules, track_of(spec)
    side = GameState(spec, range(track.seats)).side_of[LEARNER]
    first, home = track.arrows[0], list(range(track.home, track.last + 1))

    def scene(topic: str, face: int, move: tuple[int, int], *more: int) -> Scene:
        return _scene(spec, topic, {LEARNER: [move[0], *more]}, LEARNER, face, move)

    yield scene("enter", max(rules.enter), (BASE, 1))
    if rules.dice == 1:
        yield scene("move", 3, (1, 4))
    else:
        both = scene("dice", 3, (1, 4))
        both.before.roll((3, 2))
        yield both._replace(second=both.before.after(both.route).route_of(MarbleMove(4, 6)))
    face = 2 if rules.jump_own else 3
    own = scene("own", face, (3, 3 + face), 1)
    yield own._replace(blocked=own.before.routes[1, face][1 + face])
    # Beside the rival's own base, so that one picture shows where its marble goes.
    rival = next(seat for seat in range(track.seats) if seat not in side)
    start = rival * track.holes_per_seat + 1
    yield _scene(spec, "capture", {LEARNER: [start], rival: [3]}, LEARNER, 2, (start, start + 2))
    if rules.shortcut:
        yield scene("arrows", 2, (first, track.arrows[2]))
    if track.has_centre:
        yield scene("centre", 2, (first - (3 if rules.centre_gate == "before" else 1), CENTRE_HOLE))
        yield scene("out", min(rules.centre_exit), (CENTRE_HOLE, track.arrows[-1]))
    yield scene("home", 4, (track.home - 3, track.home + 1))
    if len(side) == 1:
        yield scene("win", 2, (track.home - 2, track.home), *home[1:])
        return
    partner = side[1]
    near = track.places[partner]["1"]
    roller = LEARNER if rules.finished_helps else partner
    yield _scene(spec, "partners", {LEARNER: home, partner: [near]}, roller, 2, (near, near + 2))


def _scene(
    spec: WahooSpec,
    topic: str,
    places: Mapping[int, Sequence[int]],
    roller: int,
    face: int,
    move: tuple[int, int],
) -> Scene:
    state = GameState(spec, range(len(spec.board.seats)))
    for seat, own in places.items():
        for place in own:
            state.shift(seat, BASE, place)
    state.set_contenders((roller,))
    state.roll((face,))
    assert state.fault(MarbleMove(*move)) is None, topic
    return Scene(topic, state, state.route_of(MarbleMove(*move)))


def _text(setup: PageSetup, key: str, **blanks: object) -> str:
    """Return one of the lesson's texts."""
    return setup.words.language(f"wahoo-lesson.{key}", **blanks)


def caption(spec: WahooSpec, setup: PageSetup, scene: Scene) -> str:
    """Word the explanation under a scene's picture."""
    rules, words, name = spec.rules, setup.words, partial(seat_name, spec, setup)
    blanks: dict[str, object] = {"player": name(LEARNER), "face": scene.before.rolled[0]}
    keys: list[str | None] = [scene.topic]
    match scene.topic:
        case "enter":
            keys = ["enter" if rules.dice == 1 else "enter_two"]
            blanks["faces"] = reminder.list_with_or(words, sorted(rules.enter))
        case "move":
            blanks["faces"] = reminder.list_with_or(words, sorted(rules.roll_again) or [""])
            keys.append("move_must" if rules.must_move else "move_may")
            if rules.roll_again:
                keys.append("again" if rules.unused_rolls_again else "again_if_moved")
        case "dice":
            keys.append("dice_must" if rules.must_move else "dice_may")
            keys.append("double" if rules.unused_rolls_again else "double_if_moved")
        case "own":
            keys = ["own_jump" if rules.jump_own else "own"]
            keys.append("own_farthest" if rules.when_blocked == "farthest" else "own_other")
        case "capture":
            assert scene.captured
            blanks["rival"] = name(scene.captured[0])
            keys.append("capture_again" if rules.capture_rolls_again else None)
        case "arrows":
            keys = ["arrows_wait" if rules.shortcut_wait else "arrows"]
            keys.append(f"leave_{rules.leave_shortcut}")
        case "centre":
            limits = {"first": "centre_first", "not-last": "centre_not_last"}
            keys = [f"centre_{rules.centre_gate}", limits.get(rules.centre_from)]
        case "out":
            blanks["faces"] = reminder.list_with_or(words, sorted(rules.centre_exit))
            way_out = _text(setup, f"out_{rules.centre_to}", **blanks)
            return reminder.join_sentences([way_out, reminder.hop_from_centre(rules, words)])
        case "partners":
            blanks["partner"] = name(scene.before.mover)
            keys.append("partners_help" if rules.finished_helps else "partners_skip")
    return reminder.join_sentences([_text(setup, key, **blanks) for key in keys if key])


def more_rules(spec: WahooSpec, setup: PageSetup) -> list[str]:
    """Return the rules in force that no picture shows, and the spec's notes."""
    rules, words = spec.rules, setup.words
    texts = [
        reminder.join_sentences(reminder.partners(spec, setup)),
        reminder.three_sixes(rules, words),
        reminder.safe_holes(rules, words),
    ]
    return [*filter(None, texts), *spec.layout.notes]


class Pictures:
    """Draws the lesson's scenes on a faded board."""

    def __init__(self, spec: WahooSpec, setup: PageSetup) -> None:
        self._spec = spec
        self._setup = setup
        self._geometry = paper_geometry(spec, _PITCH)
        self._palette = Palette(spec, setup)
        board = board_art(self._geometry, self._palette, with_symbols=False)
        self._board = board if setup.ink_saver else _faded(board)

    def die(self, scene: Scene, face: int, box: Box) -> Iterator[Shape]:
        """Draw one of the scene's dice, in the colour of the player who rolled it."""
        tones = self._palette.seats[scene.before.turn]
        yield rectangle(box, Style(WHITE, tones.edge, box.width * 0.07), box.width * 0.2)
        for pip in pip_places(box.inset(box.width * 0.12), face):
            yield art.disc(pip, box.width * 0.095, Style(tones.edge))

    def window(self, scene: Scene, box: Box) -> Iterator[Shape]:
        """Draw the part of the board where the scene happens, with its move."""
        geometry, state = self._geometry, scene.before
        wanted = bounding_box(self._points_to_show(scene)).inset(-0.85 * _PITCH)
        scale = min(box.width / wanted.width, box.height / wanted.height, 1.05)
        view = self._kept_on_board(wanted.centred(box.width / scale, box.height / scale))
        x, y = box.x - view.x * scale, box.y - view.y * scale
        counted = list(self._step_numbers(scene))
        shapes = [
            Group(self._board, shared=True),
            *marbles(geometry, self._palette, state.marbles),
            *self._moves(scene),
        ]
        yield Group(shapes, x, y, scale, clip=view)
        size = max(SMALLEST, _PITCH * 0.44 * scale / POINT)
        for number, (across, down) in counted:
            at = x + across * scale, y + down * scale
            yield art.disc(at, size * POINT * 0.66, Style(WHITE, self._setup.ink, 0.2))
            yield self._setup.setter.label(str(number), *at, self._setup.type(size, "bold"))
        yield rectangle(box, Style(None, self._palette.track, 0.3))

    def _kept_on_board(self, view: Box) -> Box:
        """Slide the view so that as little of it as possible lies off the board."""

        def slid(start: float, length: float, whole: float) -> float:
            return min(max(start, 0), whole - length) if length < whole else (whole - length) / 2

        width, height = self._geometry.width, self._geometry.height
        return view._replace(x=slid(view.x, view.width, width), y=slid(view.y, view.height, height))

    def _at(self, seat: int, place: int) -> Point:
        """Return a place's position. For the base, that is the hole that is emptied first."""
        geometry = self._geometry
        if place == BASE:
            return geometry.at(geometry.board.base_holes(seat)[-1])
        return geometry.place_at(seat, place)

    def _stops(self, scene: Scene, route: Route) -> list[Point]:
        return [self._at(scene.before.mover, place) for place in (route.start, *route.path)]

    def _points_to_show(self, scene: Scene) -> Iterator[Point]:
        geometry, board = self._geometry, self._geometry.board
        yield from self._stops(scene, scene.route)
        yield from (at for _, at in self._step_numbers(scene))
        yield from self._stops(scene, scene.blocked) if scene.blocked else ()
        if scene.route.start == BASE or scene.captured:
            seat = scene.captured[0] if scene.captured else LEARNER
            yield from map(geometry.at, board.base_holes(seat))
        if scene.topic in ("home", "win", "partners"):
            yield from (self._at(LEARNER, place) for place in (board.home - 1, board.last))
        if scene.topic in ("centre", "out"):
            yield self._at(LEARNER, board.arrows[0])

    def _step_numbers(self, scene: Scene) -> Iterator[tuple[int, Point]]:
        """Yield each step's number and where to print it, clear of a captured marble."""
        if scene.route.start in (BASE, CENTRE_HOLE):
            return
        stops = self._stops(scene, scene.route)
        if scene.captured:
            # Off the track, on the side away from the base, or it would seem to be the next hole's.
            ahead = toward(stops[-1], stops[-2], -0.3 * _PITCH)
            base = self._geometry.place_at(scene.captured[0], BASE)
            stops[-1] = toward(ahead, base, -0.62 * _PITCH)
        yield from enumerate(stops[1 : scene.before.rolled[0] + 1], 1)
        yield from enumerate(self._stops(scene, scene.second)[1:], 1) if scene.second else ()

    def _moves(self, scene: Scene) -> Iterator[Shape]:
        ink, stops = self._setup.ink, self._stops(scene, scene.route)
        tones = self._palette.seats[scene.before.mover]
        onward = self._stops(scene, scene.second)[1:] if scene.second else []
        for end in (stops[-1], *onward[-1:]):
            yield art.disc(end, _PITCH * 0.45, Style(None, WHITE, _PITCH * 0.17))
            yield art.disc(end, _PITCH * 0.45, Style(None, tones.edge, _PITCH * 0.1))
        # Arrows curve toward the inside of the track, except into home, where they would cross.
        side = 1 if self._spec.board.direction == "clockwise" else -1
        side = -side if scene.route.end >= self._geometry.board.home else side
        for start, end in pairwise([*stops, *onward]):
            yield from _step_arrow(start, end, ink, side)
        if scene.captured:
            yield from _step_arrow(
                stops[-1], self._at(scene.captured[0], BASE), ink, -side, dashed=True
            )
        if scene.blocked:
            start, *_, end = self._stops(scene, scene.blocked)
            yield from _step_arrow(start, end, FAULT, -side, dashed=True)
            middle = Box(*_arc(start, end, -side)[12], 0, 0).inset(-_PITCH * 0.27)
            for colour, width in ((WHITE, 0.26), (FAULT, 0.14)):
                yield crossed_out(middle, Style(None, colour, _PITCH * width))


def _arc(start: Point, end: Point, side: int) -> list[Point]:
    bow = _PITCH * (1.3 if math.dist(start, end) < 1.5 * _PITCH else 1.8)
    return art.arc(start, end, side * bow)


def _step_arrow(
    start: Point, end: Point, colour: str, side: int, dashed: bool = False
) -> list[Shape]:
    curve = art.trimmed(_arc(start, end, side), _PITCH * 0.36)
    head = _PITCH * (0.26 if math.dist(start, end) < 1.5 * _PITCH else 0.38)
    dash = (_PITCH * 0.14, _PITCH * 0.16) if dashed else ()
    return [
        *art.arrow(curve, Style(None, WHITE, _PITCH * 0.15), head),
        *art.arrow(curve, Style(None, colour, _PITCH * 0.075, dash), head),
    ]


def _faded(shapes: list[Shape]) -> list[Shape]:
    """Make the shapes paler, so that the move stands out."""
    faded: list[Shape] = []
    for shape, _ in flatten(shapes):
        assert not isinstance(shape, TextRun | Picture)
        fill, stroke = (colour and tint(colour, 0.56) for colour in shape.style[:2])
        faded.append(replace(shape, style=shape.style._replace(fill=fill, stroke=stroke)))
    return faded


class _Grid(NamedTuple):
    size: float
    picture: float  # its height
    cards: list[Box]


def lesson_pages(spec: WahooSpec, setup: PageSetup) -> list[Page]:
    """Draw the lesson on one page, or on up to three if the paper is small."""
    every = list(scenes(spec))
    for count in (1, 2, 3):
        each = math.ceil(len(every) / count)
        try:
            return [
                _lesson_page(spec, setup, every, start, each)
                for start in range(0, len(every), each)
            ]
        except DoesNotFit:
            continue
    raise DoesNotFit(Message("wahoo-lesson.no_room"))


def _lesson_page(
    spec: WahooSpec, setup: PageSetup, every: Sequence[Scene], start: int, count: int
) -> Page:
    shown = every[start : start + count]
    foot = Foot(setup, setup.canvas.inset(0.2), spec.origin)
    head, body = foot.above.split_top(11, 1)
    title = _text(setup, "title", title=setup.words.name(spec.title))
    shapes: list[Shape] = [
        *setup.setter.fit(title, head, setup.type(27, "title", setup.accent), CENTRE),
        *foot.game_line(spec.origin.pinned),
        *foot.credit(),
    ]
    zoom = 1.25 if body.width > 160 else 1
    if start == 0:
        key = "opening" if spec.rules.dice == 1 else "opening_two"
        opening, style = _text(setup, key, n=spec.board.marbles), setup.type(8.4 * zoom)
        strip, body = body.split_top(setup.setter.height(opening, body.width, style), 2.5)
        shapes += setup.setter.fit(opening, strip, style, CENTRE)
    if start + count >= len(every):
        for text in reversed(more_rules(spec, setup)):
            line = Box(0, 0, body.width, 0)
            types = setup.type(7 * zoom), setup.type(7 * zoom, "bold", setup.accent)
            strip, body = body.split_bottom(setup.setter.flow_height([text], [line], *types), 1.2)
            shapes += setup.setter.flow([text], [strip], *types)
    texts = [caption(spec, setup, scene) for scene in shown]
    grid, pictures = _grid(setup, texts, body), Pictures(spec, setup)
    style = setup.type(grid.size)
    for number, (scene, text, card) in enumerate(
        zip(shown, texts, grid.cards, strict=False), start
    ):
        top, rest = card.split_top(_HEAD, _SPACE)
        window, words = rest.split_top(grid.picture, _SPACE)
        for face in reversed(scene.before.rolled):
            die, top = top.split_right(_HEAD, 1)
            shapes += pictures.die(scene, face, die.inset(0.3))
        words = words._replace(height=setup.setter.height(text, words.width, style))
        shapes += _card_head(setup, number + 1, _text(setup, f"{scene.topic}_title"), top)
        shapes += pictures.window(scene, window)
        shapes += setup.setter.fit(text, words, style)
    return setup.canvas_page(shapes, title if start == 0 else "")


def _grid(setup: PageSetup, texts: Sequence[str], body: Box) -> _Grid:
    """Choose the columns and text size that give the best product of text and picture size."""
    grids = []
    for size, columns in product(_SIZES, range(2, 6)):
        width = body.cells(columns, 1, _GAP)[0].width
        if width < _NARROWEST:
            continue
        heights = [setup.setter.height(text, width, setup.type(size)) for text in texts]
        rows = [
            max(heights[first : first + columns]) + _HEAD + 2 * _SPACE
            for first in range(0, len(texts), columns)
        ]
        picture = min(width, (body.height - sum(rows) + _GAP) / len(rows) - _GAP)
        if picture >= _LOWEST:
            cards, rest = [], body
            for height in rows:
                row, rest = rest.split_top(height + picture, _GAP)
                cards += row.cells(columns, 1, _GAP)
            grids.append(_Grid(size, picture, cards))
    if not grids:
        raise DoesNotFit(Message("wahoo-lesson.no_room"))
    return max(grids, key=lambda grid: grid.size * min(grid.picture, 0.8 * grid.cards[0].width))


def _card_head(setup: PageSetup, number: int, title: str, box: Box) -> Iterator[Shape]:
    badge, rest = box.split_left(box.height * 0.84, 1.5)
    saving = setup.ink_saver
    yield art.disc(
        badge.centre, badge.width / 2 - 0.15, Style(WHITE if saving else setup.accent, setup.accent)
    )
    yield setup.setter.label(
        str(number), *badge.centre, setup.type(11, "bold", setup.accent if saving else WHITE)
    )
    yield from setup.setter.fit(title, rest, setup.type(14, "title", setup.accent))
