"""The panels beside the fields: hammers and total, the ranks, and the reminder of the rules."""

import math
from collections.abc import Sequence

from rollwrite.bulls.drawing import art
from rollwrite.bulls.drawing.field_view import scallops
from rollwrite.bulls.drawing.sums import Blank, Label, Part, Sign, draw_blank, draw_sum
from rollwrite.bulls.model import BullsSpec
from rollwrite.bulls.report import BullsReport
from rollwrite.core.colours import WHITE, parse_colour, tint
from rollwrite.page.furniture import HANDWRITING, problem_paragraphs, text_columns, text_height
from rollwrite.page.press import Press
from rollwrite.page.shapes import (
    Box,
    Group,
    Path,
    Shape,
    Style,
    crossed_out,
    line,
    polygon,
    rectangle,
)
from rollwrite.page.text import CENTRE, RIGHT, SMALLEST, DoesNotFit

_SCORE_ROW = 12.5
_RANK_ROW = 8.6
_PICTURE = Box(0, 0, 31.0, 22.5)
_PEN = Style(None, HANDWRITING, 0.6)


class Panels:
    """Each panel says how tall it is at a width, and draws itself in a box."""

    def __init__(self, spec: BullsSpec, press: Press, report: BullsReport | None) -> None:
        self._spec = spec
        self._press = press
        self._report = report

    def height(self, panel: str, width: float) -> float:
        if panel == "score":
            return _SCORE_ROW * (1 if width >= 125 else 3 if width < 85 else 2)
        if panel == "ranks":
            return _RANK_ROW * self._rank_rows(width)
        paragraphs = self._paragraphs()
        if width < 120:
            return text_height(self._press, paragraphs, width) + _PICTURE.height + 2
        return max(
            _PICTURE.height, text_height(self._press, paragraphs, width - _PICTURE.width - 3)
        )

    def draw(self, panel: str, box: Box) -> Sequence[Shape]:
        return {"score": self._score, "ranks": self._ranks, "rules": self._rules}[panel](box)

    def _score(self, box: Box) -> list[Shape]:
        press, rules, report = self._press, self._spec.rules, self._report
        game = report.play if report else None
        hammers_wide = min(rules.hammers, 5) * 10.5
        if box.height < 2 * _SCORE_ROW:
            total, rest = box.split_right(box.width * 0.22)
            tally, top = rest.split_right(box.width * 0.3)
        elif box.height < 3 * _SCORE_ROW:
            top, rest = box.split_top(_SCORE_ROW)
            total, tally = rest.split_right(box.width * 0.42)
        else:
            top, tally, total = box.cells(1, 3)
        hammers, tick = top.inset(1.5, 1).split_left(min(hammers_wide, top.width * 0.5), 1.5)
        frame = Style(press.wash(press.accent, 0.08), tint(press.accent, 0.45), 0.25)
        shapes = [rectangle(box.inset(0.15), frame, 2), *self._hammers(hammers)]
        square, caption = tick.split_left(4.6, 1.3)
        square = square.centred(4.6, 4.6)
        shapes += draw_blank(press, square, Blank())
        shapes += press.setter.fit(
            press.words("out_of_hammers"),
            caption._replace(width=min(caption.width, 32)),
            press.type(7.5),
        )
        if game and game.ended_by_pass:
            shapes.append(crossed_out(square.inset(0.6), _PEN))
        if rules.hammers:
            left = game.hammers if game else None
            points = game.hammer_score if game and game.finished else None
            parts: list[Part] = [
                Label(press.words("hammers")),
                Blank(left),
                Sign(f"× {rules.hammer_points} ="),
                Blank(points, True),
            ]
            shapes += draw_sum(press, tally.inset(0.5, 2.4), parts)
        blank, caption = total.inset(1.4).split_right(min(20, total.width * 0.48), 1.5)
        shapes += press.setter.fit(
            press.words("total"), caption, press.type(15, "title", press.accent), RIGHT
        )
        return shapes + draw_blank(press, blank, Blank(game.total if game else None, True))

    def _hammers(self, box: Box) -> list[Shape]:
        press, count = self._press, self._spec.rules.hammers
        if not count:
            return []
        rows = 1 if count <= 7 else 2
        cells = box.cells(math.ceil(count / rows), rows)[:count]
        size = min(cells[0].width, cells[0].height)
        picture = art.hammer(press.accent, press.ink, press.ink_saver)
        spent = count - self._report.play.hammers if self._report else 0
        return [
            *(art.place(picture, *cell.centre, size) for cell in cells),
            *(crossed_out(cell.centred(size * 0.75, size * 0.75), _PEN) for cell in cells[:spent]),
        ]

    def _widest_rank(self) -> float:
        """In millimetres for each point of size."""
        press = self._press
        names = (press.words.name(rank.name) for rank in self._spec.ranks)
        return max(0.1, *(press.setter.width(name, press.type(1, "bold")) for name in names))

    def _rank_rows(self, width: float) -> int:
        widest = self._widest_rank() * SMALLEST
        return math.ceil(len(self._spec.ranks) / max(1, int(width // max(15.5, widest + 0.45))))

    def _ranks(self, box: Box) -> list[Shape]:
        press, ranks = self._press, self._spec.ranks
        rows = self._rank_rows(box.width)
        reached = self._report.play.rank if self._report else None
        shapes: list[Shape] = []
        cells = box.cells(math.ceil(len(ranks) / rows), rows)
        size = max(SMALLEST, min(8, (cells[0].width - 2) / self._widest_rank()))
        style = press.type(round(size, 2), "bold", press.accent)
        for index, (rank, cell) in enumerate(zip(ranks, cells, strict=False)):
            fill = press.wash(press.accent, 0.06 + 0.2 * index / len(ranks))
            edge = tint(press.accent, 0.45) if press.ink_saver else None
            shapes.append(rectangle(cell.inset(0.15, 0.3), Style(fill, edge), 1.4))
            points, name = cell.inset(0.2, 0.8).split_top(3.3)
            shapes += press.setter.fit(
                self._rank_range(index, points.width), points, press.type(7), CENTRE
            )
            shapes += press.setter.fit(press.words.name(rank.name), name, style, CENTRE)
            if rank == reached:
                shapes.append(rectangle(cell.inset(0.3), _PEN, 2.5))
        return shapes

    def _rank_range(self, index: int, width: float) -> str:
        press, ranks = self._press, self._spec.ranks
        low = ranks[index].lowest
        if index == len(ranks) - 1:
            text = press.words("rank_from", n=low if index else 0)
            winking = f"{text} {press.words('rank_wink')}"
            return (
                winking if index and press.setter.width(winking, press.type(6)) <= width else text
            )
        above = ranks[index + 1].lowest
        if not index:
            return press.words("rank_under", n=above)
        return press.words("rank_between", low=low, high=above - 1) if above > low + 1 else str(low)

    def _paragraphs(self) -> list[str]:
        words, rules, fields = self._press.words, self._spec.rules, self._spec.fields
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

    def _rules(self, box: Box) -> Sequence[Shape]:
        if self._report:
            return self._key(self._report, box)
        if box.width < 120:
            picture, text = box.split_bottom(_PICTURE.height, 2)
        else:
            picture, text = box.split_right(_PICTURE.width, 3)
        picture = picture.centred(_PICTURE.width, _PICTURE.height)
        return [
            *text_columns(self._press, self._paragraphs(), text),
            Group(self._picture(), picture.x, picture.y),
        ]

    def _key(self, report: BullsReport, box: Box) -> Sequence[Shape]:
        """In the rules' place, so that the fields lie exactly where the paper has them."""
        press = self._press
        for most in range(6, -1, -1):
            text = [
                press.words("played_key"),
                *problem_paragraphs(press, report.problems[:most], report.problem_count),
            ]
            if text_height(press, text, box.width) <= box.height:
                return text_columns(press, text, box)
        raise DoesNotFit("there is no room for the key")

    def _picture(self) -> list[Shape]:
        """One bull with fences all round, and one whose pen is open to the hedge."""
        press = self._press
        green = parse_colour(self._spec.layout.hedge)
        captions, meadow = _PICTURE.split_bottom(3.2)
        fences = [[(2.5, 14.3), (28.5, 14.3)], [(4, 16.9), (13.2, 2.4)], [(8.2, 2.4), (20.3, 16.9)]]
        colours = press.accent, press.ink, press.ink_saver
        shapes: list[Shape] = [
            Path(
                scallops(meadow.inset(0.8), 3, 0.6),
                Style(press.wash(green, 0.27), tint(green, 0.8)),
            ),
            Path(scallops(meadow.inset(2.2), 2.2, -0.4), Style(WHITE)),
            polygon(
                [(5.65, 14.3), (11.04, 5.8), (18.13, 14.3)], Style(press.wash("#e9b820", 0.45))
            ),
            art.place(art.standing_bull(*colours), 11.4, 11.3, 5.4),
            art.place(art.standing_bull(*colours), 22.3, 8.4, 5.4),
            *(line(fence, Style(None, press.ink, 0.35)) for fence in fences),
            *(art.place(art.post(*colours), *end, 1.5) for fence in fences for end in fence),
        ]
        for key, cell in zip(
            ("example_penned", "example_loose"), captions.split_left(19.5), strict=True
        ):
            shapes += press.setter.fit(press.words(key), cell, press.type(7, "bold"), CENTRE)
        return shapes
