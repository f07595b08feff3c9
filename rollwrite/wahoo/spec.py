"""Reading a Wahoo spec: the checks that go beyond keys and types."""

import unicodedata

from rollwrite.core.colours import parse_colour
from rollwrite.core.phrases import quoted
from rollwrite.log.lines import fold
from rollwrite.spec.checking import convert, no_repeats, parsed
from rollwrite.spec.source import Source
from rollwrite.wahoo.log import WORDS
from rollwrite.wahoo.model import WahooSpec
from rollwrite.wahoo.sizes import BadSize, parse_size, true_size


def read(source: Source) -> WahooSpec:
    spec = convert(source, WahooSpec)
    board, layout = spec.board, spec.layout
    for index, seat in enumerate(board.seats):
        keys = ("board", "seats", index)
        if not unicodedata.normalize("NFC", seat).isalpha():
            raise source.error(keys, f"{quoted(seat)} must be one word, of letters only.")
        if fold(seat) in WORDS:
            raise source.error(keys, f"{quoted(seat)} is a word of the log. Choose another name.")
    no_repeats(source, ("board", "seats"), map(fold, board.seats))
    if board.marbles >= board.arm_length:
        own = source.files[0].data.get("board", {})
        raise source.error(
            ("board", "arm_length" if "arm_length" in own and "marbles" not in own else "marbles"),
            f"An arm of {board.arm_length} holes has a home for at most {board.arm_length - 1} "
            f"marbles, not {board.marbles}. Lower marbles, or raise arm_length.",
        )
    for key in ("enter", "roll_again", "centre_exit"):
        no_repeats(source, ("rules", key), getattr(spec.rules, key))
    for key in ("wood", "arrows"):
        parsed(source, ("layout", key), parse_colour, getattr(layout, key))
    for index, colour in enumerate(layout.seat_colours):
        parsed(source, ("layout", "seat_colours", index), parse_colour, colour)
    if len(layout.seat_colours) not in (0, len(board.seats)):
        message = f"Give one colour for each of the {len(board.seats)} seats."
        raise source.error(("layout", "seat_colours"), message)
    for key in ("marble", "pitch", "hole", "edge", "usual_marble", "coin_pitch"):
        size = parsed(source, ("layout", key), parse_size, getattr(layout, key))
        if not size and key in ("usual_marble", "coin_pitch"):
            raise source.error(("layout", key), 'Give a length, such as "16mm".')
    for key, least, most in (("pitch_per_marble", 1, 5), ("hole_per_marble", 0.1, 1.2)):
        if not least <= getattr(layout, key) <= most:
            raise source.error(("layout", key), f"Expected a number from {least} to {most}.")
    try:
        true_size(spec)
    except BadSize as error:
        raise source.error(("layout", error.key), error.message) from None
    return spec
