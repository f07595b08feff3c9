"""The page that a player gets back: their sheet as it was played, marked and added up.

It has no `game:` line, and its QR code says what it is, so a scan of it is passed over.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollwrite.bulls.log.writing import fence_of
from rollwrite.bulls.referee.report import play_of
from rollwrite.bulls.rules.geometry import grid_of
from rollwrite.bulls.rules.model import BullsSpec, Fence, Field, Spot
from rollwrite.bulls.rules.play import FieldPlay
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.field_view import FieldView, clear_place, draw_played, loose_ring
from rollwrite.bulls.sheet.geometry import step_within
from rollwrite.bulls.sheet.qr_code import HANDED_BACK
from rollwrite.bulls.sheet.remarks import Remark, loose_reasons, remarks_on, score_reason
from rollwrite.core.colours import WHITE, tint
from rollwrite.language import Message, Named, Sentences, Text
from rollwrite.page.parts import FAULT, HANDWRITING, UNSURE, shortened
from rollwrite.page.qr import draw_qr, qr_rows
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Circle, Group, Page, Shape, Style, crossed_out, rectangle
from rollwrite.page.text import CENTRE, LEFT, RIGHT, SMALLEST, DoesNotFit, TextStyle
from rollwrite.result import Result, Standing

_GAP = 3.0
_LEAST_STEP, _MOST_STEP = 4.2, 16.0
_NARROWEST_CARD = 40.0
_MOST_ADDED = 6  # fields that the total names one by one
_REMARKS_SHARE = 0.22  # of the page's height, at most
_CODE = 15.0
_DISC = 2.5  # the radius of a remark's sign


class Place(NamedTuple):
    """A place in a round."""

    place: int
    out_of: int
    is_shared: bool

    def text(self) -> Text:
        endings = {} if self.place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
        ordinal = Message(f"hand-back.ordinal_{endings.get(self.place % 10, 'th')}", n=self.place)
        key = "hand-back.shared_place" if self.is_shared else "hand-back.place"
        return Message(key, place=ordinal, count=self.out_of)


class _Term(NamedTuple):
    """A number or a sign in a sum, and what is written under it."""

    text: str
    label: Text = ""


def hand_back_pages(result: Result, place: Place | None, setup: PageSetup) -> Iterator[Page]:
    """Draw one page, or more if the fields would be too small on one."""
    return _HandBack(result, place, setup).pages()


class _HandBack:
    def __init__(self, result: Result, place: Place | None, setup: PageSetup) -> None:
        self._result = result
        self._place = place
        self._setup = setup
        self._show = setup.words.language.show
        self._state = play_of(result).state
        assert isinstance(result.spec, BullsSpec)
        self._spec = result.spec
        self._plays = {play.field.name: play for play in self._state.fields}
        self._remarks = remarks_on(result)
        self._colour = UNSURE if result.needs_a_look else FAULT
        # Small paper gets smaller panels and type, so that the fields keep their share.
        self._scale = max(0.72, min(1.0, math.sqrt(math.prod(setup.canvas[2:]) / (198 * 267))))
        self._views: dict[tuple[object, float], FieldView] = {}

    def pages(self) -> Iterator[Page]:
        setup, fields, scale = self._setup, self._spec.fields, self._scale
        head, rest = setup.canvas.inset(0.4).split_top(29 * scale, _GAP)
        foot, rest = rest.split_bottom(3.4, 1)
        remarks, rest = self._draw_remarks(rest)
        total, body = rest.split_bottom(18 * scale, _GAP)
        corner, total = total.split_right(_CODE, _GAP)
        code = draw_qr(qr_rows(HANDED_BACK), corner.centred(_CODE, _CODE))
        credit = self._fit(setup.words("credit"), foot, self._type(7, colour=self._grey), RIGHT)
        common = [*self._head(head), *self._total(total), code, *remarks, *credit]
        cells, step = self._layout(body)
        for first in range(0, len(fields), len(cells)):
            cards = zip(fields[first:], cells, strict=False)
            shapes = [shape for field, cell in cards for shape in self._card(field, cell, step)]
            yield setup.canvas_page(
                [*common, *shapes], "" if first else (self._result.player or "")[:60]
            )

    @property
    def _grey(self) -> str:
        return tint(self._setup.ink, 0.8)

    def _type(self, size: float, is_bold: bool = False, colour: str = "") -> TextStyle:
        size = max(SMALLEST, size * self._scale)
        return self._setup.type(size, "bold" if is_bold else "plain", colour)

    def _title(self, size: float) -> TextStyle:
        return self._setup.type(size * self._scale, "title", self._setup.accent)

    def _fit(self, text: Text, box: Box, style: TextStyle, anchor: float = LEFT) -> list[Shape]:
        short = shortened(self._setup, self._show(text), box, style)
        return [*self._setup.setter.fit(short, box, style, anchor)]

    def _panel(self, box: Box, colour: str, share: float = 0.08) -> Shape:
        return rectangle(
            box, Style(self._setup.pale_fill(colour, share), tint(colour, 0.5), 0.3), 3
        )

    def _head(self, box: Box) -> list[Shape]:
        setup, result, date = self._setup, self._result, play_of(self._result).date
        score, rest = box.split_right(min(78, box.width * 0.42), _GAP)
        logo, words = rest.split_left(box.height * 0.86, 2)
        name, under = words.split_top(box.height * 0.62)
        # Among others a missing name must show. A game on its own goes by its title.
        who = result.player or (Message("round.unnamed") if self._place else None)
        first, *about = filter(None, (who, result.round, Named(self._spec.title), date))
        mascot = art.bull_of(self._spec, setup, 25, snorting=True)
        return [
            art.place(mascot, *logo.centre, logo.width * 0.94),
            *self._fit(first, name, self._title(38)),
            *self._fit(" · ".join(map(self._show, about)), under.inset(0, 1), self._type(13, True)),
            *self._score(score),
        ]

    def _score(self, box: Box) -> list[Shape]:
        """The score that counts, and beside it the place and the rank."""
        result, colour = self._result, self._setup.accent
        lines: list[Text] = [self._place.text()] if self._place else []
        number, unit = str(result.points), Message("hand-back.points", n=result.points)
        if result.standing is Standing.UNREADABLE:
            number, unit, lines = "×", Message("hand-back.no_score"), []
        elif result.needs_a_look:
            number, colour = f"{number}?" if result.counts else "?", UNSURE
            unit, lines = Message("hand-back.for_now"), [result.for_people().verdict]
        elif result.counts and result.score and result.score.rank:
            lines.append(result.score.rank)
        if result.standing is Standing.FORGIVEN and not result.needs_a_look:
            number += "*"
        inner = box.inset(2)
        left, right = inner.split_left(inner.width * 0.47, 1.5) if lines else (inner, inner)
        under, figure = left.split_bottom(left.height * 0.22)
        shapes = [
            self._panel(box, colour, 0.12),
            *self._one_line(number, figure, self._type(46, True, colour)),
            *self._fit(unit, under, self._type(11, True), CENTRE),
        ]
        for line, cell in zip(lines, right.cells(1, len(lines) or 1), strict=False):
            shapes += self._fit(line, cell, self._type(15, True), CENTRE)
        return shapes

    def _one_line(self, text: str, box: Box, style: TextStyle) -> list[Shape]:
        size = style.size * min(1, box.width / self._setup.setter.width(text, style))
        return [self._setup.setter.label(text, *box.centre, style._replace(size=size))]

    def _layout(self, body: Box) -> tuple[list[Box], float]:
        """The cards of one page, and the grid step. The fewest pages win, then the largest step."""
        count = len(self._spec.fields)
        sizes = {field.size for field in self._spec.fields}
        grids = [grid_of(size, self._spec.rules.post_gap) for size in sizes]
        for pages in range(1, count + 1):
            per_page, layouts = math.ceil(count / pages), []
            for columns in range(1, per_page + 1):
                cells = body.cells(columns, math.ceil(per_page / columns), _GAP)[:per_page]
                room = self._parts(cells[0])[1]
                step = min(step_within(grid, room.width, room.height) for grid in grids)
                if step >= _LEAST_STEP and cells[0].width >= _NARROWEST_CARD:
                    layouts.append((cells, min(step, _MOST_STEP)))
            if layouts:
                return max(layouts, key=lambda layout: layout[1])
        raise DoesNotFit(Message("bulls-review.no_room"))

    def _parts(self, card: Box) -> tuple[Box, Box, Box]:
        """A card's heading, field and sum."""
        scale = min(self._scale, max(0.72, card.height / 90))
        heading, rest = card.inset(1.8, 1.2).split_top(8 * scale, 0.6)
        sum_box, field = rest.split_bottom(10.5 * scale, 0.8)
        return heading, field, sum_box

    def _card(self, field: Field, box: Box, step: float) -> list[Shape]:
        setup, play = self._setup, self._plays.get(field.name)
        if (field.size, step) not in self._views:
            grid = grid_of(field.size, self._spec.rules.post_gap)
            self._views[field.size, step] = FieldView(setup, self._spec, grid, step)
        view = self._views[field.size, step]
        heading, room, under = self._parts(box)
        terms = _field_terms(play, setup) if play and play.bulls else [_Term("0")]
        return [
            rectangle(box, Style(None, tint(setup.accent, 0.35), 0.3), 3),
            *self._heading(field, play, heading),
            Group(self._field(view, field, play), *room.centred(view.width, view.height)[:2]),
            *self._sum(terms, under),
        ]

    def _heading(self, field: Field, play: FieldPlay | None, box: Box) -> list[Shape]:
        """The field's name, and how it ended: with the reason why a bull is loose."""
        title, style = self._show(Message("bulls-report.field", field=field.name)), self._title(16)
        width = min(self._setup.setter.width(title, style) + 0.1, box.width * 0.3)
        name, rest = box.split_left(width, 2)
        shapes, plain = self._fit(title, name, style), self._type(9.5)
        if play and play.complete:
            well_done = self._type(11, True)
            return shapes + self._fit(Message("hand-back.complete"), rest, well_done, RIGHT)
        if not (play and play.bulls):
            is_marked = any(remark.field == field.name for remark in self._remarks)
            state = Message("hand-back.not_scored" if is_marked else "hand-back.not_played")
            return shapes + self._fit(state, rest, plain, RIGHT)
        ring, words = rest.split_left(4.6, 1.2)
        reasons = self._show(Sentences(*loose_reasons(play)))
        spare = max(0, words.width - self._setup.setter.width(reasons, plain) - 0.1)
        return [
            *shapes,
            loose_ring(self._setup, (ring.centre[0] + spare, ring.centre[1]), 2.1),
            *self._fit(reasons, words.split_left(spare)[1], plain),
        ]

    def _field(self, view: FieldView, field: Field, play: FieldPlay | None) -> list[Shape]:
        """The field as it was played, with the sign of each remark on its fence or bull."""
        refused = [one.mark for one in play_of(self._result).refused if one.field == field.name]
        if play and play.bulls:
            shapes = draw_played(view, play, numbered=False)
        else:  # it was not played, or has the wrong bulls, so no fence of it was judged
            spots = [s for s in refused if isinstance(s, Spot) and s in view.grid.spot_bits]
            pencil = Style(None, HANDWRITING, 0.3)
            marks = self._result.marks
            drawn = marks.fields[self._spec.fields.index(field)].fences if marks else []
            fences = [fence for fence in map(fence_of, drawn) if _is_on(view, fence)]
            shapes = view.draw(
                field,
                field.fixed_bulls or spots,
                over=[view.fence(fence, pencil) for fence in fences],
            )
        bulls, legal = (play.bulls, play.fences) if play else ((), [])
        taken = [view.spot_at(spot) for spot in (*bulls, *field.ponds)]
        dashed, signs = Style(None, self._colour, max(0.5, view.step * 0.075), (1.8, 1.4)), []
        for remark in (one for one in self._remarks if one.field == field.name):
            for mark in remark.marks:
                if isinstance(mark, Fence) and _is_on(view, mark):
                    shapes.append(view.fence(mark, dashed))
                    taken.append(clear_place(view, mark, legal, taken))
                elif isinstance(mark, Spot) and mark in view.grid.spot_bits:
                    x, y = view.spot_at(mark)
                    taken.append((x + view.step * 0.25 + 1.2, y - view.step * 0.25 - 1.2))
                else:
                    continue
                signs += self._sign(remark.sign, *taken[-1])
        return [*shapes, *signs]

    def _sign(self, text: str, x: float, y: float) -> list[Shape]:
        setup, radius = self._setup, _DISC * self._scale
        fill, letter = (WHITE, self._colour) if setup.ink_saver else (self._colour, WHITE)
        style = self._type(10.5 if len(text) == 1 else 8.5, True, letter)
        return [
            Circle(x, y, radius, Style(fill, self._colour, 0.35)),
            setup.setter.label(text, x, y, style),
        ]

    def _sum(self, terms: Sequence[_Term], box: Box) -> list[Shape]:
        """A sum on one line, with each number's meaning under it. Its last term is the answer."""
        setter, labels = self._setup.setter, [self._show(term.label) for term in terms]
        under, line = box.split_bottom(box.height * 0.36)
        for shrink in (1, 0.9, 0.8, 0.7, 0.6):
            number = self._setup.type(max(SMALLEST, line.height * 2.3 * shrink), "bold")
            label = self._setup.type(max(SMALLEST, under.height * 2.3 * shrink), colour=self._grey)
            widths = [
                max(setter.width(term.text, number), setter.width(text, label)) + 2.4 * shrink
                for term, text in zip(terms, labels, strict=True)
            ]
            if sum(widths) <= box.width:
                break
        else:
            return self._fit(" ".join(term.text for term in terms), box, number, CENTRE)
        start = box.centre[0] - sum(widths) / 2
        middles = [start + sum(widths[:index]) + width / 2 for index, width in enumerate(widths)]
        halves = [setter.width(term.text, number) / 2 for term in terms]
        shapes: list[Shape] = []
        for index, (term, x) in enumerate(zip(terms, middles, strict=True)):
            if index % 2:  # a sign stands midway between its numbers, however wide their labels
                before, after = index - 1, index + 1
                x = (middles[before] + halves[before] + middles[after] - halves[after]) / 2
            style = number._replace(colour=HANDWRITING) if index == len(terms) - 1 else number
            shapes.append(setter.label(term.text, x, line.centre[1], style))
            if labels[index]:
                shapes.append(setter.label(labels[index], x, under.centre[1], label))
        return shapes

    def _total(self, box: Box) -> list[Shape]:
        """The hammers with their sum, and then the sum of the whole sheet."""
        setup, state, rules = self._setup, self._state, self._spec.rules
        shapes: list[Shape] = []
        if rules.hammers:
            panel, box = box.split_left(box.width * 0.4, _GAP)
            row, tally = panel.inset(2).split_left(panel.width * (0.45 if state.finished else 0.9))
            shapes += [self._panel(panel, setup.accent), *self._hammers(row)]
            if state.finished:
                left = _Term(f"{state.hammers} × {rules.hammer_points}", setup.words("hammers"))
                terms = [left, _Term("="), _Term(str(state.hammer_score))]
                shapes += self._sum(terms, tally.inset(0, 1.2))
        return [
            *shapes,
            self._panel(box, setup.accent),
            *self._sum(self._total_terms(), box.inset(2, 3.2 * self._scale)),
        ]

    def _hammers(self, box: Box) -> Iterator[Shape]:
        setup, count = self._setup, self._spec.rules.hammers
        hammer, rows = art.hammer_of(self._spec, setup), 1 + (count > 5)
        for number, cell in enumerate(box.cells(math.ceil(count / rows), rows)[:count]):
            size = min(cell.width, cell.height)
            yield art.place(hammer, *cell.centre, size)
            if number < count - self._state.hammers:
                cross = cell.centred(size * 0.75, size * 0.75)
                yield crossed_out(cross, Style(None, HANDWRITING, 0.6))

    def _total_terms(self) -> list[_Term]:
        state, result = self._state, self._result
        parts = [
            _Term(str(play.score), Message("bulls-report.field", field=play.field.name))
            for play in state.fields
        ]
        if not 0 < len(parts) <= _MOST_ADDED:
            parts = [_Term(str(state.total - state.hammer_score), Message("hand-back.fields"))]
        if state.finished and self._spec.rules.hammers:
            parts.append(_Term(str(state.hammer_score), Message("bulls-report.hammers")))
        label = Message("bulls-report.total" if state.finished else "bulls-report.so_far")
        if not (result.counts or result.needs_a_look):
            label = Message("hand-back.not_counted")
        added = [term for part in parts for term in (_Term("+"), part)][1:]
        total = _Term(f"{state.total}{'?' * result.needs_a_look}", label)
        return [*added, _Term("="), total] if len(parts) > 1 else [total]

    def _draw_remarks(self, box: Box) -> tuple[list[Shape], Box]:
        """Draw the remarks at the foot of the box, and give what is left of it."""
        lead = score_reason(self._result)
        if not (lead or self._remarks):
            return [], box
        setter, width, indent = self._setup.setter, box.width - 5, 2 * _DISC * self._scale + 2
        plain, bold = self._type(11), self._type(11, True)
        rows = [(Remark("", lead), bold)] if lead else []
        rows += [(remark, plain) for remark in self._remarks]
        heights = [
            min(setter.height(self._show(remark.text), width - indent, style), 14) + 1.2
            for remark, style in rows
        ]
        most, count = self._setup.canvas.height * _REMARKS_SHARE, len(rows)
        while count > 2 and sum(heights[:count]) > most:
            count -= 1
        if count < len(rows):
            more = Message("page.more_problems", n=len(rows) - count + 1)
            rows[count - 1 :], heights[count - 1 :] = [(Remark("", more), plain)], [5.0]
        panel, rest = box.split_bottom(sum(heights) + 3, _GAP)
        is_faulty = self._remarks or not self._result.counts
        shapes = [self._panel(panel, self._colour if is_faulty else self._setup.accent, 0.05)]
        space = panel.inset(2.5, 1.5)
        for (remark, style), height in zip(rows, heights, strict=True):
            row, space = space.split_top(height)
            if remark.sign:
                sign, row = row.split_left(indent - 2, 2)
                shapes += self._sign(remark.sign, *sign.centre)
            shapes += self._fit(remark.text, row, style)
        return shapes, rest


def _is_on(view: FieldView, fence: Fence) -> bool:
    return fence.start != fence.end and all(post in view.grid.post_bits for post in fence)


def _field_terms(play: FieldPlay, setup: PageSetup) -> list[_Term]:
    terms = [_Term(f"{play.penned} × {play.field.value}", setup.words("penned"))]
    if play.complete and (each := play.rules.post_points):
        posts = f"{play.unused_posts}" + (f" × {each}" if each != 1 else "")
        terms += [_Term("+"), _Term(posts, setup.words("unused_posts"))]
    return [*terms, _Term("="), _Term(str(play.score), Message("hand-back.points", n=play.score))]
