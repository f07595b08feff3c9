"""The panels of a sheet: sums to fill in, the fields' cards, the score, the ranks and the rules."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rollwrite.bulls.rules.model import BullsSpec, Field
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.field_view import SHADES, known_setter, scallops
from rollwrite.bulls.sheet.geometry import (
    QUIET,
    FieldPlace,
    ScorePlace,
    beside_qr,
    roll_grid,
)
from rollwrite.bulls.spec.frame import Frame
from rollwrite.core.colours import WHITE, parse_colour, tint
from rollwrite.language import Message
from rollwrite.page.blocks import with_logo
from rollwrite.page.parts import HANDWRITING, text_columns, text_height, title
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import (
    Box,
    Circle,
    Group,
    Path,
    Shape,
    Style,
    line,
    polygon,
    rectangle,
)
from rollwrite.page.text import CENTRE, RIGHT, SMALLEST, DoesNotFit

BLANK_INSET = 0.25  # from a cell to the edge of its box
_GAPS = (0.6, 1.3)
PEN = Style(None, HANDWRITING, 0.6)
_RANK_ROW = 8.6
_TITLE_HEIGHTS = (13.5, 18.5, 26.0)
EXAMPLE = Box(0, 0, 31.0, 22.5)
_EXAMPLE_FIELD = Box(0, 0, 31.0, 19.3)
_WIDE = 120.0  # from here on the example stands beside the text, and not under it


class Label(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()  # the first that fits goes under the text, and moves no box


class Sign(NamedTuple):
    text: str


class Blank(NamedTuple):
    """A box to fill in, in a sum such as `penned [ ] × 3 + unused posts [ ] = [ ]`."""

    is_result: bool = False


Part = Label | Sign | Blank


def least_sum_width(setup: PageSetup, parts: Sequence[Part]) -> float:
    return sum(_widths(setup, part)[0] for part in parts) + _GAPS[0] * (len(parts) - 1)


def _sum_cells(setup: PageSetup, box: Box, parts: Sequence[Part]) -> tuple[list[Box], float]:
    """Return a box for each part, and how roomy they are, from 0 (tightest) to 1."""
    widths = [_widths(setup, part) for part in parts]
    least = least_sum_width(setup, parts)
    most = sum(roomy for _, roomy in widths) + _GAPS[1] * (len(parts) - 1)
    if least > box.width + 1e-6:
        raise DoesNotFit(Message("bulls-sheet.no_room_for_sum"))
    roominess = min(1.0, (box.width - least) / (most - least))
    gap = _GAPS[0] + (_GAPS[1] - _GAPS[0]) * roominess
    rest = box.centred(least + (most - least) * roominess, box.height)
    cells = []
    for tight, roomy in widths:
        cell, rest = rest.split_left(tight + (roomy - tight) * roominess, gap)
        cells.append(cell)
    return cells, roominess


def blanks_in(setup: PageSetup, box: Box, parts: Sequence[Part]) -> list[Box]:
    """Return the boxes to fill in of a sum."""
    cells = zip(parts, _sum_cells(setup, box, parts)[0], strict=True)
    return [cell for part, cell in cells if isinstance(part, Blank)]


def draw_sum(setup: PageSetup, box: Box, parts: Sequence[Part]) -> list[Shape]:
    cells, roominess = _sum_cells(setup, box, parts)
    shapes: list[Shape] = []
    for part, cell in zip(parts, cells, strict=True):
        if isinstance(part, Label):
            shapes += _draw_label(setup, cell, part, 6.5 + 1.5 * roominess)
        elif isinstance(part, Sign):
            style = setup.type(7.5 + 2.5 * roominess, "bold")
            shapes.append(setup.setter.label(part.text, *cell.centre, style))
        else:
            shapes += draw_blank(setup, cell, part)
    return shapes


def _draw_label(setup: PageSetup, cell: Box, label: Label, size: float) -> list[Shape]:
    fit, small = setup.setter.fit, setup.type(SMALLEST, colour=tint(setup.ink, 0.85))
    wider = cell.inset(-0.3, -0.2)
    for note in label.notes:
        if max(setup.setter.width(word, small) for word in ["", *note.split()]) > wider.width:
            continue
        below, above = wider.split_bottom(setup.setter.height(note, wider.width, small))
        if setup.setter.height(label.text, wider.width, small) <= above.height:
            spare = max(
                0, above.height - setup.setter.height(label.text, wider.width, setup.type(size))
            )
            above = above._replace(y=above.y + spare / 2, height=above.height - spare)
            below = below._replace(y=below.y - spare / 2)
            return [
                *fit(label.text, above, setup.type(size), CENTRE),
                *fit(note, below, small, CENTRE),
            ]
    return [*fit(label.text, cell, setup.type(size), RIGHT)]


def draw_blank(setup: PageSetup, box: Box, blank: Blank) -> list[Shape]:
    edge = (setup.accent, 0.5) if blank.is_result else (tint(setup.ink, 0.7), 0.25)
    return [rectangle(box.inset(BLANK_INSET), Style(WHITE, *edge), 1.2)]


def _widths(setup: PageSetup, part: Part) -> tuple[float, float]:
    """Return a part's least and preferred widths."""
    width = setup.setter.width
    if isinstance(part, Blank):
        return (8.0, 12.5) if part.is_result else (7.0, 10.0)
    if isinstance(part, Sign):
        return width(part.text, setup.type(7.5, "bold")), width(part.text, setup.type(10, "bold"))
    words, small = part.text.split() or [""], setup.type(SMALLEST)
    two_lines = min(
        max(width(" ".join(words[:cut]), small), width(" ".join(words[cut:]), small))
        for cut in range(len(words))
    )
    return two_lines + 0.1, width(part.text, setup.type(8)) + 0.2


class Cards:
    """Draws what surrounds each field: its name, number of bulls, printed rolls and sum."""

    def __init__(self, spec: BullsSpec, setup: PageSetup, frame: Frame) -> None:
        self._spec = spec
        self._setup = setup
        self._frame = frame

    def draw(self, place: FieldPlace) -> list[Shape]:
        field, beside = place.field, self._frame.beside
        shapes = (self._heading_beside if beside else self._heading_above)(field, place.heading)
        if field.rolls:
            shapes += self._rolls(field, place.side)
        elif beside:
            shapes += self._bull_heads(field, place.side)
        if place.sum:
            parts = sum_parts(self._spec, self._setup, field)
            shapes += draw_sum(self._setup, place.sum, parts)
        return shapes

    def _badge(self, name: str, box: Box) -> list[Shape]:
        setup = self._setup
        fill, letter = (WHITE, setup.accent) if setup.ink_saver else (setup.accent, WHITE)
        disc = Circle(*box.centre, box.width / 2 - 0.2, Style(fill, setup.accent, 0.4))
        style = setup.type(box.width * (2.1 if len(name) == 1 else 1.4), "title", letter)
        return [
            disc,
            *known_setter(self._spec, setup, name).fit(name, box.inset(0.3), style, CENTRE),
        ]

    def _count(self, field: Field) -> str:
        return self._setup.words.count("bulls", field.bull_count)

    def _heading_beside(self, field: Field, box: Box) -> list[Shape]:
        setup = self._setup
        badge, rest = box.split_top(9.6)
        one_line = setup.setter.width(self._count(field), setup.type(SMALLEST, "bold")) <= box.width
        count = rest.centred(rest.width, 3.6) if one_line else rest
        return [
            *self._badge(field.name, badge.centred(9.6, 9.6)),
            *setup.setter.fit(self._count(field), count, setup.type(8, "bold"), CENTRE),
        ]

    def _bull_heads(self, field: Field, box: Box) -> list[Shape]:
        """Draw a head for each bull, so that a child can count them."""
        setup = self._setup
        size = min(8.4, box.height / field.bull_count)
        head = art.bull_of(self._spec, setup)
        count = field.bull_count if size >= 5 else 0
        return [
            art.place(head, box.centre[0], box.y + (i + 0.5) * size, size * 0.9)
            for i in range(count)
        ]

    def _heading_above(self, field: Field, box: Box) -> list[Shape]:
        setup = self._setup
        count, name = box.inset(1, 0).split_right(15, 1)
        shapes: list[Shape] = [
            *setup.setter.fit(self._count(field), count, setup.type(8.5, "bold"), RIGHT)
        ]
        if len(field.name) <= 2:
            return shapes + self._badge(field.name, name.split_left(name.height)[0])
        setter = known_setter(self._spec, setup, field.name)
        return [*shapes, *setter.fit(field.name, name, setup.type(14, "title", setup.accent))]

    def _rolls(self, field: Field, box: Box) -> list[Shape]:
        setup, shapes = self._setup, list[Shape]()
        columns, rows = roll_grid(self._frame, field)
        cells = box._replace(height=min(box.height, rows * 4.6)).cells(columns, rows)
        for index, dice in enumerate(field.rolls):
            cell = cells[index % rows * columns + index // rows].inset(0.1, 0.15)
            if index % rows % 2 == 0 and not setup.ink_saver:
                shapes.append(rectangle(cell, Style(tint(setup.accent, 0.1)), 0.8))
            number, faces = cell.split_left(3.7, 0.7)
            grey = setup.type(6, colour=tint(setup.ink, 0.72))
            shapes += setup.setter.fit(f"{index + 1}.", number, grey, RIGHT)
            for face, place in zip(dice, faces.cells(3), strict=True):
                shapes += setup.setter.fit(str(face), place, setup.type(8.5, "bold"), CENTRE)
        return shapes


def sum_parts(spec: BullsSpec, setup: PageSetup, field: Field) -> list[Part]:
    """Return the sum under a field."""
    words, each = setup.words, spec.rules.post_points
    penned: list[Part] = [Label(words("penned")), Blank()]
    if not each:
        return [*penned, Sign(f"× {field.value} ="), Blank(is_result=True)]
    return [
        *penned,
        Sign(f"× {field.value} +"),
        Label(words("unused_posts"), (words("if_complete"), words("if_complete_short"))),
        Blank(),
        Sign("=" if each == 1 else f"× {each} ="),
        Blank(is_result=True),
    ]


def draw_score(spec: BullsSpec, setup: PageSetup, place: ScorePlace) -> list[Shape]:
    """Draw the hammers, the game-over box and the total."""
    fit = setup.setter.fit
    frame = Style(setup.pale_fill(setup.accent, 0.08), tint(setup.accent, 0.45), 0.25)
    hammer = art.hammer_of(spec, setup)
    shapes = [
        rectangle(place.box.inset(0.15), frame, 2),
        *(
            replace(art.place(hammer, *square.centre, square.width), turn=tilt)
            for square, tilt in zip(place.hammer_pictures, place.tilts, strict=True)
        ),
        *draw_blank(setup, place.game_over, Blank()),
        *fit(setup.words("out_of_hammers"), place.caption, setup.type(7.5)),
    ]
    if spec.rules.hammers:
        shapes += draw_sum(setup, place.tally, hammer_parts(spec, setup))
    style = setup.type(15, "title", setup.accent)
    shapes += fit(setup.words("total"), place.total_caption, style, RIGHT)
    return shapes + draw_blank(setup, place.total, Blank(is_result=True))


def hammer_parts(spec: BullsSpec, setup: PageSetup) -> list[Part]:
    """Return the sum for the hammers."""
    each = Sign(f"× {spec.rules.hammer_points} =")
    return [Label(setup.words("hammers")), Blank(), each, Blank(is_result=True)]


class RankTable:
    """Measures and draws the table of ranks."""

    def __init__(self, spec: BullsSpec, setup: PageSetup) -> None:
        self._spec = spec
        self._setup = setup

    def height(self, width: float) -> float:
        return _RANK_ROW * self._rank_rows(width)

    def _widest_rank(self) -> float:
        """Return the width of the longest name, in millimetres per point of font size."""
        setup = self._setup
        names = (setup.words.name(rank.name) for rank in self._spec.given_ranks)
        return max(0.1, *(setup.setter.width(name, setup.type(1, "bold")) for name in names))

    def least_width(self) -> float:
        """Return the width of one column."""
        return max(15.5, self._widest_rank() * SMALLEST + 0.45)

    def _rank_rows(self, width: float) -> int:
        return math.ceil(len(self._spec.given_ranks) / max(1, int(width // self.least_width())))

    def draw(self, box: Box) -> list[Shape]:
        setup, ranks = self._setup, self._spec.ranks
        rows = self._rank_rows(box.width)
        shapes: list[Shape] = []
        cells = box.cells(math.ceil(len(ranks) / rows), rows)
        size = max(SMALLEST, min(8, (cells[0].width - 2) / self._widest_rank()))
        style = setup.type(round(size, 2), "bold", setup.accent)
        for index, (rank, cell) in enumerate(zip(ranks, cells, strict=False)):
            fill = setup.pale_fill(setup.accent, 0.06 + 0.2 * index / len(ranks))
            edge = tint(setup.accent, 0.45) if setup.ink_saver else None
            shapes.append(rectangle(cell.inset(0.15, 0.3), Style(fill, edge), 1.4))
            points, name = cell.inset(0.2, 0.8).split_top(3.3)
            shapes += setup.setter.fit(
                self._rank_range(index, points.width), points, setup.type(7), CENTRE
            )
            shapes += setup.setter.fit(setup.words.name(rank.name), name, style, CENTRE)
        return shapes

    def _rank_range(self, index: int, width: float) -> str:
        setup, ranks = self._setup, self._spec.ranks
        low = ranks[index].lowest
        if index == len(ranks) - 1:
            text = setup.words("rank_from", n=low if index else 0)
            winking = f"{text} {setup.words('rank_wink')}"
            return (
                winking if index and setup.setter.width(winking, setup.type(6)) <= width else text
            )
        above = ranks[index + 1].lowest
        if not index:
            return setup.words("rank_under", n=above)
        return setup.words("rank_between", low=low, high=above - 1) if above > low + 1 else str(low)


def reminder_height(spec: BullsSpec, setup: PageSetup, width: float) -> float:
    text = text_height(setup, rule_paragraphs(spec, setup), rules_text(Box(0, 0, width, 0)).width)
    return text + EXAMPLE.height + 2 if width < _WIDE else max(EXAMPLE.height, text)


def rules_text(panel: Box) -> Box:
    """Return the part of the rules panel that holds the text."""
    return _example_and_text(panel)[1]


def _example_and_text(panel: Box) -> tuple[Box, Box]:
    if panel.width < _WIDE:
        example, text = panel.split_bottom(EXAMPLE.height, 2)
    else:
        example, text = panel.split_right(EXAMPLE.width, 3)
    return example.centred(EXAMPLE.width, EXAMPLE.height), text


def draw_reminder(
    spec: BullsSpec, setup: PageSetup, panel: Box, qr: Box | None
) -> tuple[Sequence[Shape], Box | None]:
    """Draw the short rules. Also return the example's box, if the QR code leaves room for it."""
    paragraphs = rule_paragraphs(spec, setup)
    for box in (panel, beside_qr(panel, qr._replace(x=qr.x - 1)) if qr else panel):
        example, text = _example_and_text(box)
        if panel.width < _WIDE:
            text = rules_text(panel)
        if box.width < EXAMPLE.width or (qr and qr.inset(-QUIET).meets(example)):
            continue
        if text_height(setup, paragraphs, text.width) <= text.height + 1e-6:
            return text_columns(setup, paragraphs, text), example
    return text_columns(setup, paragraphs, rules_text(panel)), None


def rule_paragraphs(spec: BullsSpec, setup: PageSetup) -> list[str]:
    words, rules, fields = setup.words, spec.rules, spec.fields
    listed = any(field.rolls for field in fields)
    passing = "rule_pass_voluntary" if rules.voluntary_pass else "rule_pass"
    posts, ends = "rule_posts" if rules.post_points else "", "rule_list_ends" if listed else ""
    scoring = "rule_score", posts, "rule_give_up", ends
    turn = words("rule_turn_listed" if listed else "rule_turn", die=rules.die)
    return [
        words("rule_order_fixed" if all(f.fixed_bulls for f in fields) else "rule_order"),
        f"{turn} {words('rule_ponds')}" if any(f.ponds for f in fields) else turn,
        words("rule_pairs"),
        words(passing if rules.hammers else "rule_pass_no_hammers"),
        " ".join(map(words, filter(None, scoring))),
    ]


def draw_example(spec: BullsSpec, setup: PageSetup, box: Box) -> list[Shape]:
    """Draw a penned bull and a loose one."""
    green = parse_colour(spec.layout.hedge)
    fences = [[(2.5, 14.3), (28.5, 14.3)], [(4, 16.9), (13.2, 2.4)], [(8.2, 2.4), (20.3, 16.9)]]
    colours = setup.accent, setup.ink, setup.ink_saver
    hedge = Style(setup.pale_fill(green, 0.27), tint(green, 0.8))
    pen = Style(setup.pale_fill(SHADES[0], 1))
    picture: list[Shape] = [
        Path(scallops(_EXAMPLE_FIELD.inset(0.8), 3, 0.6), hedge),
        Path(scallops(_EXAMPLE_FIELD.inset(2.2), 2.2, -0.4), Style(WHITE)),
        polygon([(5.65, 14.3), (11.04, 5.8), (18.13, 14.3)], pen),
        art.place(art.bull_of(spec, setup), 11.4, 11.3, 4.8),
        art.place(art.bull_of(spec, setup), 22.3, 8.4, 4.8),
        *(line(fence, Style(None, setup.ink, 0.35)) for fence in fences),
        *(art.place(art.post(*colours), *end, 1.5) for fence in fences for end in fence),
    ]
    captions, meadow = box.split_bottom(3.2)
    scale = meadow.height / _EXAMPLE_FIELD.height
    meadow = meadow.centred(_EXAMPLE_FIELD.width * scale, meadow.height)
    shapes: list[Shape] = [Group(picture, meadow.x, meadow.y, scale)]
    cells = captions.split_left(box.width * 0.63)
    for key, cell in zip(("example_penned", "example_loose"), cells, strict=True):
        shapes += setup.setter.fit(setup.words(key), cell, setup.type(7, "bold"), CENTRE)
    return shapes


def draw_title(spec: BullsSpec, setup: PageSetup, box: Box) -> list[Shape]:
    """Draw the title after the spec's logo, or else after a bull."""
    shapes, rest = with_logo(spec, setup, box)
    if not shapes:
        logo, rest = box.split_left(box.height, 2)
        mascot = art.bull_of(spec, setup, logo.width, snorting=True)
        shapes = [art.place(mascot, *logo.centre, logo.width * 0.94)]
    return [*shapes, *title(setup, rest, spec.title)]


def title_height(spec: BullsSpec, setup: PageSetup, width: float) -> float:
    """Return the least height for `draw_title`. It reads no picture, so allows for a wide logo."""
    *lower, tallest = _TITLE_HEIGHTS

    def fitting(height: float) -> float:
        taken = width * 0.3 + 2.5 if spec.layout.art.logo else max(height, min(width / 5, 22)) + 2
        title(setup, Box(0, 0, width - taken, height), spec.title)
        return height

    for height in lower:
        with suppress(DoesNotFit):
            return fitting(height)
    return fitting(tallest)


def round_and_date(setup: PageSetup, row: Box, round: str) -> tuple[Box, Box]:
    """Share the date's row between the round's tag, if any, and the line for the date."""
    if not round:
        return row.split_right(0)[0], row
    wanted = setup.setter.width(round, setup.type(10, "bold")) + 3.2
    tag, date = row.split_right(min(wanted, row.width * 0.6), 1.5)
    return tag.split_bottom(min(6.4, tag.height))[0].inset(0.15), date


def draw_round(setup: PageSetup, tag: Box, round: str) -> list[Shape]:
    """Draw the round's name in its tag. One too long for that is shortened, but not in the code."""
    frame = Style(setup.pale_fill(setup.accent, 0.1), setup.accent, 0.25)
    space = tag.inset(0.9, 0.2)
    while setup.setter.height(round, space.width, setup.type(SMALLEST, "bold")) > space.height:
        round = round[:-2] + "…"
    words = setup.setter.fit(round, space, setup.type(10, "bold", setup.accent), CENTRE)
    return [rectangle(tag, frame, 1.4), *words]
