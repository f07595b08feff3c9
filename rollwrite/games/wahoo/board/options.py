"""The flags of `build` that only a board has."""

from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.games.wahoo.board.sizes import parse_size
from rollwrite.games.wahoo.rules.model import WahooSpec
from rollwrite.language import Message

_SETS_THE_SIZE = ("board", "marble", "pitch")


def with_options(
    spec: WahooSpec, drill: bool = False, coins: bool = False, **sizes: str
) -> WahooSpec:
    """`sizes` are board, marble, pitch and hole."""
    for key, text in sizes.items():
        try:
            parse_size(text, key)
        except RollwriteError as error:
            raise RollwriteError(
                Message("wahoo-board.flag", key=key, reason=error.reason)
            ) from None
    if coins:
        if sizes.keys() & _SETS_THE_SIZE:
            raise RollwriteError(Message("wahoo-board.coins"))
        sizes["pitch"] = spec.layout.coin_pitch
    if sizes.keys() & _SETS_THE_SIZE:
        # A new size replaces the spec's whole, or the spec's pitch would overrule a new marble.
        sizes = dict.fromkeys((*_SETS_THE_SIZE, "hole"), "auto") | sizes
    return replace(spec, layout=replace(spec.layout, drill=drill or spec.layout.drill, **sizes))
