"""The flags of `build` that only a board has."""

from msgspec.structs import replace

from rollwrite.core.errors import RollwriteError
from rollwrite.wahoo.model import WahooSpec
from rollwrite.wahoo.sizes import parse_size


def with_options(
    spec: WahooSpec, drill: bool = False, coins: bool = False, **sizes: str
) -> WahooSpec:
    """`sizes` are marble, pitch and hole."""
    for key, text in sizes.items():
        try:
            parse_size(text)
        except RollwriteError as error:
            raise RollwriteError(f"--{key}: {error.message}") from None
    if coins:
        if sizes.keys() & {"marble", "pitch"}:
            raise RollwriteError("--coins sets the size itself. Leave out --marble and --pitch.")
        sizes["pitch"] = spec.layout.coin_pitch
    if sizes.keys() & {"marble", "pitch"}:
        # A new size replaces the spec's whole, or the spec's pitch would overrule a new marble.
        sizes = {"marble": "auto", "pitch": "auto", "hole": "auto"} | sizes
    layout = spec.layout
    return replace(
        spec,
        layout=replace(
            layout,
            drill=drill or layout.drill,
            marble=sizes.get("marble", layout.marble),
            pitch=sizes.get("pitch", layout.pitch),
            hole=sizes.get("hole", layout.hole),
        ),
    )
