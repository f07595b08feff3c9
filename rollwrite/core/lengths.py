"""Lengths as people write them. Inside rollwrite every length is in millimetres."""

import re

from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message, Quoted

INCH = 25.4
POINT = INCH / 72
_UNITS = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "pt": POINT}
_UNITS |= dict.fromkeys(
    ("in", "inch", "inches", "cal", "cala", "cale", "cali", '"', "″", "”"), INCH
)
_EIGHTHS = "⅛¼⅜½⅝¾⅞"
UNIT = "(?:" + "|".join(sorted(_UNITS, key=len, reverse=True)) + ")"
_LENGTH = (
    r"(?:(?P<decimal>[0-9]{0,9}[.,][0-9]{1,20}|[0-9]{1,9})"
    r"|(?:(?P<whole>[0-9]{1,9})[ -])?(?P<over>[0-9]{1,3})/(?P<under>[1-9][0-9]{0,2})"
    rf"|(?P<before>[0-9]{{0,9}}) ?(?P<eighths>[{_EIGHTHS}])) ?(?P<unit>{UNIT})"
)


def parse_length(text: str) -> float:
    """Convert a length such as `16mm`, `1.6 cm`, `5/8in` or `1⅛ in` to millimetres."""
    clean = " ".join(text.lower().split())
    if clean == "0":
        return 0.0
    if re.fullmatch("[0-9]{1,9}mm", clean):  # the usual margin, without compiling _LENGTH
        return float(clean[:-2])
    found = re.fullmatch(_LENGTH, clean)
    if not found:
        raise RollwriteError(Message("spec.not_a_length", text=Quoted(text)))
    if found["decimal"]:
        number = float(found["decimal"].replace(",", "."))
    elif found["over"]:
        number = int(found["whole"] or 0) + int(found["over"]) / int(found["under"])
    else:
        number = int(found["before"] or 0) + (_EIGHTHS.index(found["eighths"]) + 1) / 8
    return number * _UNITS[found["unit"]]


def format_number(number: float, places: int = 1) -> str:
    """Format a number without trailing zeros."""
    text = f"{number:.{places}f}".rstrip("0").rstrip(".") if places else f"{number:.0f}"
    return "0" if text == "-0" else text
