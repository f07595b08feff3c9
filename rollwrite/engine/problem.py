"""One fault in a log, and how it is pointed out."""

from msgspec import Struct

from rollwrite.core.tables import text_width
from rollwrite.language import Language, Text
from rollwrite.language.spelling import printable

_SHOWN = 100


class Problem(Struct, frozen=True):
    """Lines and columns count from 1 in the user's own file."""

    line: int
    column: int
    rule: str
    message: Text
    text: str = ""
    length: int = 1

    def lines(self, file: str, language: Language, place: str = "") -> tuple[str, str, str]:
        """The message, the user's line, and marks under the fault."""
        start = self.column - 1
        cut = max(0, start - _SHOWN // 2) if len(self.text) > _SHOWN else 0
        text = printable(self.text[cut : cut + _SHOWN])
        before, fault = text[: start - cut], text[start - cut :][: self.length]
        opening, closing = "…" if cut else "", "…" if len(self.text) > cut + _SHOWN else ""
        place = place or f"{file}:{self.line}:{self.column}"
        message = language.show(self.message)
        return (
            printable(f"{place}: {message} [{self.rule}]"),
            f"    {opening}{text.rstrip()}{closing}",
            f"    {' ' * text_width(opening + before)}{'^' * max(1, text_width(fault))}",
        )
