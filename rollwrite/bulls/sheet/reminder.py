"""The reminder of the rules with its small example, or in their place the key to a played game."""

from collections.abc import Sequence

from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.bulls.sheet import art
from rollwrite.bulls.sheet.field_view import scallops
from rollwrite.bulls.sheet.geometry import QUIET, beside_qr
from rollwrite.bulls.sheet.pens import SHADES
from rollwrite.core.colours import WHITE, parse_colour, tint
from rollwrite.language import Message
from rollwrite.page.parts import problem_paragraphs, text_columns, text_height
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Path, Shape, Style, line, polygon
from rollwrite.page.text import CENTRE, DoesNotFit
from rollwrite.result import Result

_EXAMPLE = Box(0, 0, 31.0, 22.5)
_MEADOW = Box(0, 0, 31.0, 19.3)
_WIDE = 120.0  # from here on the example stands beside the text, and not under it


def reminder_height(spec: BullsSpec, setup: PageSetup, width: float) -> float:
    text = text_height(setup, _paragraphs(spec, setup), rules_text(Box(0, 0, width, 0)).width)
    return text + _EXAMPLE.height + 2 if width < _WIDE else max(_EXAMPLE.height, text)


def rules_text(panel: Box) -> Box:
    """The part of the panel that its words need."""
    return _parts(panel)[1]


def _parts(panel: Box) -> tuple[Box, Box]:
    if panel.width < _WIDE:
        example, text = panel.split_bottom(_EXAMPLE.height, 2)
    else:
        example, text = panel.split_right(_EXAMPLE.width, 3)
    return example.centred(_EXAMPLE.width, _EXAMPLE.height), text


def draw_reminder(
    spec: BullsSpec, setup: PageSetup, panel: Box, qr: Box | None
) -> tuple[Sequence[Shape], Box | None]:
    """The words, and the example's place if the QR code leaves it one."""
    paragraphs = _paragraphs(spec, setup)
    for box in (panel, beside_qr(panel, qr._replace(x=qr.x - 1)) if qr else panel):
        example, text = _parts(box)
        if panel.width < _WIDE:
            text = rules_text(panel)
        if box.width < _EXAMPLE.width or (qr and qr.inset(-QUIET).meets(example)):
            continue
        if text_height(setup, paragraphs, text.width) <= text.height + 1e-6:
            return text_columns(setup, paragraphs, text), example
    return text_columns(setup, paragraphs, rules_text(panel)), None


def _paragraphs(spec: BullsSpec, setup: PageSetup) -> list[str]:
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


def draw_key(setup: PageSetup, result: Result, panel: Box, qr: Box | None) -> Sequence[Shape]:
    """In the rules' place, so that the fields lie exactly where the paper has them."""
    box = rules_text(panel) if qr and qr.inset(-QUIET).meets(panel) else panel
    for most in range(6, -1, -1):
        problems = [(problem.line, problem.message) for problem in result.problems[:most]]
        text = [
            setup.words("played_key"),
            *problem_paragraphs(setup, problems, result.problem_count),
        ]
        if text_height(setup, text, box.width) <= box.height:
            return text_columns(setup, text, box)
    raise DoesNotFit(Message("bulls-sheet.no_room_for_key"))


def draw_example(spec: BullsSpec, setup: PageSetup, box: Box) -> list[Shape]:
    """One bull with fences all round, and one whose pen is open to the hedge."""
    green = parse_colour(spec.layout.hedge)
    fences = [[(2.5, 14.3), (28.5, 14.3)], [(4, 16.9), (13.2, 2.4)], [(8.2, 2.4), (20.3, 16.9)]]
    colours = setup.accent, setup.ink, setup.ink_saver
    hedge = Style(setup.pale_fill(green, 0.27), tint(green, 0.8))
    pen = Style(setup.pale_fill(SHADES[0], 1))
    picture: list[Shape] = [
        Path(scallops(_MEADOW.inset(0.8), 3, 0.6), hedge),
        Path(scallops(_MEADOW.inset(2.2), 2.2, -0.4), Style(WHITE)),
        polygon([(5.65, 14.3), (11.04, 5.8), (18.13, 14.3)], pen),
        art.place(art.bull(*colours), 11.4, 11.3, 4.8),
        art.place(art.bull(*colours), 22.3, 8.4, 4.8),
        *(line(fence, Style(None, setup.ink, 0.35)) for fence in fences),
        *(art.place(art.post(*colours), *end, 1.5) for fence in fences for end in fence),
    ]
    captions, meadow = box.split_bottom(3.2)
    scale = meadow.height / _MEADOW.height
    meadow = meadow.centred(_MEADOW.width * scale, meadow.height)
    shapes: list[Shape] = [Group(picture, meadow.x, meadow.y, scale)]
    cells = captions.split_left(box.width * 0.63)
    for key, cell in zip(("example_penned", "example_loose"), cells, strict=True):
        shapes += setup.setter.fit(setup.words(key), cell, setup.type(7, "bold"), CENTRE)
    return shapes
