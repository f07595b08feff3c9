"""The board's colours, all mixed from the few that a spec gives."""

from typing import NamedTuple

from rollwrite.core.colours import (
    NAMED,
    WHITE,
    channels,
    deepened,
    lightness,
    mix,
    parse_colour,
    tint,
)
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.language import translations
from rollwrite.log.lines import fold
from rollwrite.page.setup import PageSetup

_AMBER = "#753600"
_SPARE = ("red", "yellow", "green", "blue", "orange", "purple", "teal", "brown")


class Tones(NamedTuple):
    """One colour, as inlaid wood has it."""

    own: str
    shade: str  # the facet that is turned from the light
    edge: str
    pale: str
    on: str  # for marks on the colour itself

    @classmethod
    def of(cls, colour: str) -> "Tones":
        light, (red, _, blue) = lightness(colour), channels(colour)
        shade, edge = deepened(colour, light * 0.78), deepened(colour, min(0.4, light * 0.62))
        if light > 0.6 and red > blue + 60:
            # Black would turn a yellow olive, so it darkens toward amber.
            shade, edge = mix(colour, _AMBER, 0.74), mix(colour, _AMBER, 0.24)
        return cls(colour, shade, edge, tint(colour, 0.13), edge if light > 0.6 else WHITE)


class Palette:
    def __init__(self, spec: WahooSpec, setup: PageSetup) -> None:
        wood = parse_colour(spec.layout.wood)
        self.saves_ink = setup.ink_saver
        self.ink = setup.ink
        self.plank = tint(wood, 0.46)
        self.grain = tint(wood, 0.68)
        self.cream = tint(wood, 0.12)
        self.gold = Tones.of(wood)
        self.track = mix(wood, setup.accent, 0.58)
        self.dark = mix(setup.accent, setup.ink, 0.62)
        self.arrows = Tones.of(parse_colour(spec.layout.arrows))
        self.seats = [Tones.of(colour) for colour in seat_colours(spec)]

    def fill(self, colour: str) -> str:
        """For an area, which the ink saver leaves white."""
        return WHITE if self.saves_ink else colour

    def mark(self, tones: Tones) -> str:
        """For a mark on an area of these tones."""
        return tones.edge if self.saves_ink else tones.on


def seat_colours(spec: WahooSpec) -> list[str]:
    """From the spec, else from the seat's name in a language we know, else one not yet taken."""
    if spec.layout.seat_colours:
        return [parse_colour(colour) for colour in spec.layout.seat_colours]
    named = [_named_colour(fold(seat)) for seat in spec.board.seats]
    spare = (NAMED[name] for name in _SPARE if NAMED[name] not in named)
    return [colour or next(spare) for colour in named]


def _named_colour(word: str) -> str | None:
    return NAMED.get(word) or next(
        (NAMED[name] for name in NAMED if word in translations(name)), None
    )
