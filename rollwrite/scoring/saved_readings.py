"""Readings of pictures kept as logs, for a person to correct.

A saved log ends in a comment: `# rollwrite reading TEXT-READING picture CONTENT TIME`. TEXT is the
checksum of the rest of the log, and tells whether it was edited. READING is that of the player and
the marks. CONTENT and TIME are the picture's, and the first release did not write them.
"""

import os
import re
from contextlib import suppress
from functools import cached_property
from itertools import chain, count

from rollwrite.core.files import allow_editing, write_text
from rollwrite.language import Language, Message, Text
from rollwrite.language.spelling import printable
from rollwrite.log.writing import log_text
from rollwrite.printing.saving import checksum, make_folder
from rollwrite.result import Provenance, Result

_MARK = re.compile(
    r"(?m)^# rollwrite reading ([0-9a-f]{8})-([0-9a-f]{8})(?: picture (\S+) ?(\S*))? *\n?"
)
_LONGEST = 1_000_000  # bytes of a saved log


def provenance_of(text: str) -> Provenance:
    """The picture that a log was saved from, if it is one saved reading."""
    if len(text) > _LONGEST or len(marks := _MARK.findall(text := text.replace("\r\n", "\n"))) != 1:
        return Provenance()
    [(written, reading, picture, taken)] = marks
    is_edited = written != checksum(_MARK.sub("", text).encode(errors="replace"))
    return Provenance("", picture, taken, is_edited, reading)


def reading_checksum(result: Result) -> str:
    """A checksum of the player and the marks. Saved logs hold it, so this text must not change."""
    marks = result.marks
    assert marks
    fields = ", ".join(f"FieldMarks(bulls={f.bulls}, fences={f.fences})" for f in marks.fields)
    rest = f"hammers_left={marks.hammers_left}, game_over={marks.game_over}"
    text = f"({result.player!r}, Marks(fields=[{fields}], {rest}))"
    return checksum(text.encode(errors="replace"))


def log_name(result: Result) -> str:
    """`IMG_2041.log`, or `class-03.log` for a page and `class-03-2.log` for one of its sheets."""
    source, name = result.source, re.split(r"[/\\]", result.source.file)[-1]
    page = f"-{source.page:0{len(str(source.pages))}}" if source.pages > 1 else ""
    sheet = f"-{source.sheet}" if source.sheet else ""
    return f"{os.path.splitext(name)[0].strip('-<>') or 'picture'}{page}{sheet}.log"


def saved_log(result: Result, path: str, language: Language) -> str:
    """A sheet's marks as a log. A doubt that matters stands until its line is deleted."""
    assert result.spec
    key = "wątpliwość:" if language.code == "pl" else "doubt:"
    doubts = (
        f"{key if doubt.matters else '#'} {printable(language.show(doubt.text))}"
        for doubt in result.doubts
    )
    text = log_text(result.spec, path, [*(line.text for line in result.log), *doubts], language)
    _, picture, taken, is_by_hand, _ = result.provenance
    if not picture:
        return text
    # A checksum that does not fit the text says that a person corrected it.
    written = checksum(b"" if is_by_hand else text.encode(errors="replace"))
    mark = f"# rollwrite reading {written}-{reading_checksum(result)} picture {picture} {taken}"
    return f"{text}{mark.strip()}\n"


class ReadingFolder:
    """The folder of `--save`. It is made before the pictures are read, so a refusal comes first."""

    def __init__(self, folder: str, language: Language) -> None:
        self._folder, self._language = folder, language
        self._saved: set[str] = set()
        self.written = 0
        make_folder(folder, "--save")

    @cached_property
    def _there(self) -> dict[str, Provenance]:
        """Every log in the folder, by its name."""
        found = {}
        for name in sorted(os.listdir(self._folder)):
            with suppress(OSError):
                if name.lower().endswith(".log") and os.path.isfile(path := self._path(name)):
                    with open(path, encoding="utf-8-sig", errors="replace") as file:
                        found[name] = provenance_of(file.read(_LONGEST + 1))
        return found

    def save(self, result: Result) -> Text | None:
        """Save a picture's reading, over nothing but its own unedited log. Else give a note."""
        picture = result.provenance.picture
        if not (result.marks and result.spec) or picture in self._saved:
            return None
        self._saved.add(picture)
        name = self._own_log(result)
        if name and self._there[name].is_by_hand:
            return Message("inputs.corrected", log=self._path(name))
        if name and not self._there[name].picture:
            return None  # the first release saved it, and its doubts stay settled
        path = self._path(name or self._free_name(log_name(result)))
        allow_editing(path)  # it is this picture's own, and unedited
        write_text(path, saved_log(result, path, self._language))
        self.written += 1
        return None

    def _own_log(self, result: Result) -> str | None:
        usual, reading = log_name(result), reading_checksum(result)
        own = [
            name
            for name, saved in self._there.items()
            if saved.picture == result.provenance.picture
            or (not saved.picture and (name, saved.reading) == (usual, reading))
        ]
        return max(own, key=lambda name: self._there[name].is_by_hand, default=None)

    def _free_name(self, name: str) -> str:
        """Two folders, or two weeks, may each hold an IMG_0001."""
        taken = {other.casefold() for other in os.listdir(self._folder)}
        names = chain([name], (f"{name[:-4]} ({number}).log" for number in count(2)))
        return next(name for name in names if name.casefold() not in taken)

    def _path(self, name: str) -> str:
        return os.path.join(self._folder, name)
