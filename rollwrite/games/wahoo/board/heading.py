"""The board's title, between two feathered arrows."""

from rollwrite.games.wahoo.board.middle import feathered
from rollwrite.games.wahoo.board.palette import Palette
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.page.heading import title
from rollwrite.page.setup import PageSetup
from rollwrite.page.shapes import Box, Group, Shape, TextRun, bounds
from rollwrite.page.text import CENTRE


def heading(spec: WahooSpec, setup: PageSetup, box: Box) -> list[Shape]:
    for_teams = spec.board.teams and "tagline" not in spec.layout.text
    shapes = title(setup, box, spec.title, CENTRE, "tagline_teams" if for_teams else "tagline")
    texts = [shape for shape in shapes if isinstance(shape, TextRun)]
    rows = [bounds(text) for text in texts if text.size == texts[0].size]
    scale = box.height * 0.55
    room = (box.width - max((row.width for row in rows), default=box.width)) / 2
    if len(rows) == 1 and room > 4.2 * scale:
        arrow = [*feathered([(-3.4, 0), (0, 0)], Palette(spec, setup).track, 0.06)]
        y = rows[0].y + rows[0].height * 0.52
        for x, turn in ((rows[0].x - scale * 0.55, 0), (rows[0].right + scale * 0.55, 180)):
            shapes.append(Group(arrow, x, y, scale, turn=turn))
    return shapes
