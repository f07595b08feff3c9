"""Readings of pictures kept as logs, for a person to correct."""

import os
import re
from itertools import chain, count

from rollwrite.core.files import write_text
from rollwrite.language import Language, Message, Text
from rollwrite.language.spelling import printable
from rollwrite.log.writing import log_text
from rollwrite.printing.saving import checksum, make_folder, move_aside
from rollwrite.result import Result

# The second number tells the same reading again, in whichever language it was saved.
_MARK = re.compile(rb"(?m)^# rollwrite reading ([0-9a-f]{8})-([0-9a-f]{8})\r?\n?")
_LONGEST = 1_000_000


class ReadingFolder:
    """Made before the pictures are read, so that a refusal comes first."""

    def __init__(self, folder: str, language: Language) -> None:
        self._folder, self._language = folder, language
        self._taken: set[str] = set()
        self.written = 0
        make_folder(folder, "--save")

    def save(self, result: Result) -> Text | None:
        """A note, if a file was in the way. Someone's corrections are never undone."""
        if not result.marks or not result.spec:
            return None
        path, note = self._free_path(_log_name(result)), None
        old = _content(path)
        if mark := _MARK.search(old):
            is_edited = mark[1].decode() != checksum(_MARK.sub(b"", old))
            if is_edited and mark[2].decode() == _fingerprint(result):
                return Message("inputs.corrected", log=path)
        if os.path.lexists(path) and (not mark or is_edited):
            note = Message("files.kept", path=path, kept=move_aside(path))
        doubts = (f"# {printable(self._language.show(doubt.text))}" for doubt in result.doubts)
        lines = [*(line.text for line in result.log), *doubts]
        text = log_text(result.spec, path, lines, self._language)
        sums = f"{checksum(text.encode(errors='replace'))}-{_fingerprint(result)}"
        write_text(path, f"{text}# rollwrite reading {sums}\n")
        self.written += 1
        return note

    def _free_path(self, name: str) -> str:
        """Two folders may each hold an IMG_0001."""
        names = chain([name], (f"{name[:-4]} ({number}).log" for number in count(2)))
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return os.path.join(self._folder, name)


def saved_beside(result: Result) -> str | None:
    """The log that `--save` made of this sheet, if it lies in the picture's own folder."""
    if not result.marks:
        return None
    path = os.path.join(os.path.dirname(result.source.file), _log_name(result))
    mark = _MARK.search(_content(path))
    return path if mark and mark[2].decode() == _fingerprint(result) else None


def _log_name(result: Result) -> str:
    """`IMG_2041.log`, or `class-03.log` for a page and `class-03-2.log` for one of its sheets."""
    source, name = result.source, re.split(r"[/\\]", result.source.file)[-1]
    page = f"-{source.page:0{len(str(source.pages))}}" if source.pages > 1 else ""
    sheet = f"-{source.sheet}" if source.sheet else ""
    return f"{os.path.splitext(name)[0].strip('-<>') or 'picture'}{page}{sheet}.log"


def _fingerprint(result: Result) -> str:
    """A checksum of the player and the marks. Saved logs hold it, so this text must not change."""
    marks = result.marks
    assert marks
    fields = ", ".join(f"FieldMarks(bulls={f.bulls}, fences={f.fences})" for f in marks.fields)
    rest = f"hammers_left={marks.hammers_left}, game_over={marks.game_over}"
    return checksum(
        f"({result.player!r}, Marks(fields=[{fields}], {rest}))".encode(errors="replace")
    )


def _content(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(_LONGEST)
    except OSError:
        return b""
