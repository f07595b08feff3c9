"""A zip file of XML parts, read within limits, since a small one can unpack to any size."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message

MOST_BYTES = 50_000_000
# What a cell holds where a formula has no result, as a spreadsheet would show it.
NO_VALUE = "#VALUE!"
_BLOCK = 1 << 18
_ROW_COST = 50

# A tag that opens, with its attributes; one that closes, with None; or "" and some text.
Event = tuple[str, dict[str, str] | str | None]
Row = tuple[int, list[str]]


class Worksheet(NamedTuple):
    name: str
    rows: Iterator[Row]  # those that hold something, each with its number
    hidden: bool = False


class Package:
    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive = archive
        self.name = name
        self.parts = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}
        self._unpacked = 0
        self._given = 0

    @staticmethod
    def too_big(name: str) -> RollwriteError:
        return RollwriteError(Message("encoding.workbook_too_big", most=MOST_BYTES // 10**6), name)

    def spend(self, characters: int) -> None:
        """Count text that is given out. A few bytes can ask for a cell a million times."""
        self._given += characters
        if self._given > MOST_BYTES:
            raise self.too_big(self.name)

    def spend_row(self, cells: list[str], times: int = 1) -> None:
        self.spend((sum(map(len, cells)) + _ROW_COST * (1 + "".join(cells).count("\n"))) * times)

    def blocks(self, path: str) -> Iterator[bytes]:
        part = self.parts[path.lower()]
        self._unpacked += part.file_size  # zipfile gives no more than a part declares
        if self._unpacked > MOST_BYTES:
            raise self.too_big(self.name)
        if part.flag_bits & 1:
            raise RollwriteError(Message("encoding.workbook_locked"), self.name)
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError(part.compress_type)
        with self._archive.open(part) as stream:
            while block := stream.read(_BLOCK):
                yield block

    def events(self, path: str) -> Iterator[Event]:
        """Names come without their prefixes, which each program chooses for itself."""
        events: list[Event] = []

        def opened(tag: str, attributes: dict[str, str]) -> None:
            # The first of a name wins: LibreOffice repeats some under a prefix of its own.
            plain = {key.rpartition(":")[2]: value for key, value in reversed(attributes.items())}
            events.append((tag.rpartition(":")[2], plain))

        def refuse_entities(*_: object) -> None:
            raise ValueError("a workbook has no DOCTYPE")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = opened
        parser.EndElementHandler = lambda tag: events.append((tag.rpartition(":")[2], None))
        parser.CharacterDataHandler = lambda text: events.append(("", text))
        parser.StartDoctypeDeclHandler = refuse_entities
        for block in self.blocks(path):
            parser.Parse(block)
            yield from events
            events.clear()
        parser.Parse(b"", True)
        yield from events

    def elements(self, path: str) -> Iterator[tuple[str, dict[str, str]]]:
        if path.lower() in self.parts:
            yield from ((tag, data) for tag, data in self.events(path) if isinstance(data, dict))


def number_text(value: str) -> str:
    """A number as a spreadsheet shows it: 3, not 3.0, and 2.3, not 2.2999999999999998."""
    return f"{float(value):.15g}"
