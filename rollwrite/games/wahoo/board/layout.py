"""Checking the colours and sizes in a spec's [layout]."""

from functools import partial

from rollwrite.core.colours import parse_colour
from rollwrite.games.wahoo.board.sizes import BadSize, parse_size, true_size
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.language import Message
from rollwrite.spec.checking import parsed
from rollwrite.spec.source import Source


def check_layout(source: Source, spec: WahooSpec) -> None:
    board, layout = spec.board, spec.layout
    for key in ("wood", "arrows"):
        parsed(source, ("layout", key), parse_colour, getattr(layout, key))
    for index, colour in enumerate(layout.seat_colours):
        parsed(source, ("layout", "seat_colours", index), parse_colour, colour)
    if len(layout.seat_colours) not in (0, len(board.seats)):
        message = Message("wahoo-spec.seat_colours", n=len(board.seats))
        raise source.error(("layout", "seat_colours"), message)
    for key in ("board", "marble", "pitch", "hole", "edge", "usual_marble", "coin_pitch"):
        size = parsed(source, ("layout", key), partial(parse_size, key=key), getattr(layout, key))
        if not size and key in ("usual_marble", "coin_pitch"):
            raise source.error(("layout", key), Message("wahoo-spec.length_needed"))
    for key, least, most in (("pitch_per_marble", 1, 5), ("hole_per_marble", 0.1, 1.2)):
        if not least <= getattr(layout, key) <= most:
            raise source.error(
                ("layout", key), Message("wahoo-spec.out_of_range", least=least, most=most)
            )
    try:
        true_size(spec)
    except BadSize as error:
        raise source.error(("layout", error.key), error.reason) from None
