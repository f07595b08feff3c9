"""A booklet's title page, with a table for each sheet's score and the running total."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet import art
from rollwrite.core.colours import WHITE, tint
from rollwrite.core.model import Spec
from rollwrite.language import Message
from rollwrite.page import pictures
from rollwrite.page.parts import blank_line, pip_places, shortened
from rollwrite.page.qr import TABLE, draw_qr, qr_rows
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Circle, Group, Page, Shape, Style, rectangle
from rollwrite.page.text import CENTRE, LEFT, DoesNotFit

_LOWEST_ROW, _TALLEST_ROW = 7.5, 15.0
_HEADINGS = 8.0
_CODE = 13.0
_GAP = 5.0


def cover_pages(
    sheets: Sequence[tuple[Spec, str]], owner: str, round: str, setup: PageSetup
) -> Iterator[Page]:
    """Draw the cover of these sheets, each with its player. A long table takes further pages."""
    words, first = setup.words, sheets[0][0]
    titles = [words.name(spec.title) for spec, _ in sheets]
    is_mixed = len(set(titles)) > 1
    title = words.language("cover.title") if is_mixed else titles[0]
    aim = words.language("cover.games", n=len(sheets)) if is_mixed else words("tagline")
    subtitle = round or (aim if is_mixed else words("subtitle") or aim)
    labels = [player or name * is_mixed for (_, player), name in zip(sheets, titles, strict=True)]
    rows = list(enumerate(labels, 1))
    is_class = len({player for _, player in sheets}) > 1  # whose scores do not add up
    background = pictures.art(first, setup, "background")
    foot, above = setup.canvas.inset(11 if background else 2).split_bottom(_CODE, _GAP)
    most_blocks = max(1, int((above.width + _GAP) // (92 if any(labels) else 62)))
    for page in count():
        # The banner takes what a short table leaves.
        spare = above.height - 18 - _HEADINGS - len(rows) * _TALLEST_ROW
        tallest = min(max(above.height * 0.36, spare), above.height * 0.7)
        banner, rest = above.split_top(above.height * 0.18 if page else tallest, 3)
        line, table = rest.split_top(10, _GAP)
        room = int((table.height - _HEADINGS) // _LOWEST_ROW)
        if room < 1 or table.width < 80:
            raise DoesNotFit(Message("cover.no_room"))
        shown, rows = rows[: room * most_blocks], rows[room * most_blocks :]
        date, name = line.split_right(line.width * 0.32, _GAP)
        shapes: list[Shape] = []
        if background:
            panel = line._replace(height=foot.bottom - line.y).inset(-4)
            shapes.append(Group([background.covering(setup, setup.canvas)], clip=setup.canvas))
            shapes.append(rectangle(panel, Style(WHITE), 4))
            banner = banner.inset(-4)._replace(height=banner.height - 1)
        shapes += [
            *_banner(first, setup, banner, title, subtitle),
            *blank_line(setup, name, words("name"), owner),
            *blank_line(setup, date, words("date")),
            *_table(setup, table, shown, math.ceil(len(shown) / room), is_class),
            *_foot(setup, foot, with_total=not (rows or is_class)),
        ]
        yield setup.canvas_page(shapes, "" if page else owner or title)
        if not rows:
            return


def _banner(spec: Spec, setup: PageSetup, box: Box, title: str, subtitle: str) -> list[Shape]:
    shapes: list[Shape] = [
        rectangle(box, Style(setup.pale_fill(setup.accent, 0.12), setup.accent, 0.9), 6),
        rectangle(box.inset(2.2), Style(None, setup.accent, 0.25), 4.2),
    ]
    inner = box.inset(8, max(4, box.height * 0.085))
    if box.height > 55:
        picture, inner = inner.split_top(inner.height * 0.54, 1)
        shapes += _emblem(spec, setup, picture)
    under, main = inner.split_bottom(inner.height * 0.26)
    return [
        *shapes,
        *setup.setter.fit(title, main, setup.type(68, "title", setup.accent), CENTRE),
        *setup.setter.fit(subtitle, under, setup.type(15), CENTRE),
    ]


def _emblem(spec: Spec, setup: PageSetup, box: Box) -> Iterator[Shape]:
    """Draw the spec's logo, or else its bull or a large die, between two tumbling dice."""
    size, (x, y) = min(box.height, box.width / 2.4), box.centre
    yield _die(setup, 3, x - size * 0.92, y + size * 0.14, size * 0.38, -16)
    yield _die(setup, 5, x + size * 0.92, y + size * 0.14, size * 0.38, 13)
    if own := pictures.art(spec, setup, "logo") or pictures.art(spec, setup, "bull"):
        yield own.fitted(setup, box.centred(size * 1.25, size))
    elif isinstance(spec, BullsSpec):
        mascot = art.bull(setup.accent, setup.ink, setup.ink_saver, snorting=True)
        yield art.place(mascot, x, y, size)
    else:
        yield _die(setup, 6, x, y, size * 0.72, 6)


def _die(setup: PageSetup, face: int, x: float, y: float, side: float, turn: float) -> Shape:
    box = Box(0, 0, 0, 0).centred(side, side)
    pips = pip_places(box.inset(side * 0.1), face)
    shapes: list[Shape] = [
        rectangle(box, Style(WHITE, setup.ink, side * 0.04), side * 0.18),
        *(Circle(*at, side * 0.085, Style(setup.accent)) for at in pips),
    ]
    return Group(shapes, x, y, turn=turn)


def _table(
    setup: PageSetup, box: Box, rows: Sequence[tuple[int, str]], blocks: int, is_class: bool
) -> Iterator[Shape]:
    """Draw the rows in blocks side by side, each under its own headings."""
    each, fit = math.ceil(len(rows) / blocks), setup.setter.fit
    height = min(_TALLEST_ROW, (box.height - _HEADINGS) / each)
    size, is_labelled = min(14, height * 1.3), any(label for _, label in rows)
    solid = Style(setup.pale_fill(setup.accent, 1), setup.accent, 0.3)
    on_solid = setup.accent if setup.ink_saver else WHITE

    def cells(row: Box) -> list[Box]:
        label, blanks = row.split_left(row.width * (0.56 if is_labelled else 0.34))
        return [label.inset(2, 0), *blanks.cells(2)]

    for index, block in enumerate(box.cells(blocks, gap=_GAP)):
        head, rest = block.split_top(_HEADINGS)
        yield rectangle(head, solid, 2)
        keys = "sheet", "score", "place" if is_class else "running_total"
        for key, cell in zip(keys, cells(head), strict=True):
            style = setup.type(11 if blocks == 1 else 8.5, "bold", on_solid)
            heading = setup.words.language(f"cover.{key}")
            yield from fit(heading, cell.inset(0.8, 0), style, LEFT if key == "sheet" else CENTRE)
        for position, (number, label) in enumerate(rows[index * each :][:each]):
            row, rest = rest.split_top(height)
            if position % 2:
                yield rectangle(row, Style(setup.pale_fill(setup.accent, 0.09)), 2)
            name, *blanks = cells(row)
            badge, name = name.split_left(size * 0.65, 1.5)
            yield from fit(str(number), badge, setup.type(size, "bold", setup.accent), CENTRE)
            style = setup.type(size, "bold")
            yield from fit(shortened(setup, label, name, style), name, style)
            for blank, width in zip(blanks, (0.2, 0.45), strict=True):
                yield rectangle(
                    blank.inset(1.2, height * 0.12), Style(WHITE, setup.ink, width), 1.5
                )


def _foot(setup: PageSetup, box: Box, with_total: bool) -> Iterator[Shape]:
    """Draw the code by which a picture of this page is passed over, the credit, and the total."""
    code, rest = box.split_left(_CODE, 3)
    total, credit = rest.split_right(box.width * 0.42, 3)
    yield draw_qr(qr_rows(TABLE), code)
    faint = setup.type(7, colour=tint(setup.ink, 0.8))
    yield from setup.setter.fit(setup.words("credit"), credit, faint)
    if with_total:
        blank, label = total.split_right(total.width * 0.5, 3)
        style = setup.type(22, "title", setup.accent)
        yield from setup.setter.fit(setup.words.language("cover.total"), label, style, 1)
        yield rectangle(blank.inset(1.2, 0.4), Style(WHITE, setup.accent, 0.8), 2.5)
