"""What all games' grammars share: the lines about a game, and saying why a line is unreadable."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial

from msgspec import Struct

from rollwrite.language import Message, Quoted, Sentences, Text
from rollwrite.language.spelling import nearest, printable
from rollwrite.log.lines import CELL_ERROR, IS, LONGEST_LINE, Line, plain, typed_value

Span = tuple[int, int]

# The keys of the lines about a game, without their accents.
ABOUT_KEYS = {
    **dict.fromkeys(("player", "name", "player name", "gracz", "imie"), "player"),
    **dict.fromkeys(("imie i nazwisko", "nazwisko i imie", "imie gracza"), "player"),
    **dict.fromkeys(("date", "data"), "date"),
    **dict.fromkeys(("note", "notes", "uwaga", "uwagi", "notatka", "notatki"), "note"),
}
_ABOUT = re.compile(r"([^:=,;\t]{4,20})(?:[ \t]*+[:=,;]|\t|$)[ \t,;]*+")
_ROUND_OR_DOUBT = re.compile(r"(?i)(?:(round|runda)|doubt|w[aą]tpliwo[sś][cć]) ?:[ \t,;]*+")
_MONTHS = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|sty|lut|kwi|maj|cze|lip|sie|wrz|paź|lis|gru"
)
_DATE = (
    r"(?i)(?<![\w/])(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}"
    r"|[0-9]{1,2}/[0-9]{1,2}(?:/[0-9]{2})?|[0-9]{1,2}\.[0-9]{2}\.[0-9]{2}"
    r"|(?:[0-9]{1,2}-){1,2}0[0-9]|0[1-9][-.][0-9]{2}"
    rf"|[0-9]{{1,2}}[-. ](?:{_MONTHS})|(?:{_MONTHS})[-. ][0-9]{{1,2}}|[345][0-9]{{4}})(?![\w/])"
)
# Midnight is what a date cell gets, and "6:12" may be a roll and a hole.
_TIME = r"(?<![0-9:])(?!00?:00)(?:[012][0-9]:[0-5][0-9](?![0-9])|[0-9]:[0-5][0-9](?= ?[AaPp][Mm]))"
_DAY_SENT = r"^\[?[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}\]?(?=,? (?:- )?[^\W\d]{2}[^:]*: )"


class Unreadable(Exception):
    """A line that the grammar does not know. The span is in the line's clean form."""

    def __init__(self, message: Text, span: Span | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.span = span


class About(Struct):
    """`player:`, `date:`, `note:`, `round:` or `doubt:`."""

    key: str
    value: str


class Refused(Line, kw_only=True):
    """A line that the reader knows to be wrong. Its text is empty, so no game can read it."""

    why: Unreadable


def refused(line: Line, why: Text) -> Refused:
    """Mark a line as wrong, so that its referee reports `why`."""
    return Refused(line.number, "", line.raw, line.indent, why=Unreadable(why, (0, len(line.text))))


def parse_about(line: Line) -> About | None:
    """Read a `player:`, `date:` or `note:` line."""
    found = _ABOUT.match(line.text)
    if not found or not (key := ABOUT_KEYS.get(plain(found[1]))):
        return None
    return About(key, typed_value(line, found.end()))


def parse_round_or_doubt(line: Line) -> About | None:
    """Read a `round:` or a `doubt:` line. Unlike other keys, these need their colon."""
    found = _ROUND_OR_DOUBT.match(line.text)
    return found and About("round" if found[1] else "doubt", typed_value(line, found.end()))


def common_slip(line: Line) -> Unreadable | None:
    """Name the cause of an unreadable line, where it is one that any game's log can have."""
    text = line.text
    if isinstance(line, Refused):
        return line.why
    if not text:
        return Unreadable(Message("log.long_line", most=LONGEST_LINE))
    if time := re.search(_TIME, text) or re.search(_DAY_SENT, text):
        return Unreadable(Message("log.time", time=Quoted(time[0])), time.span())
    if date := re.search(_DATE, text):
        return Unreadable(Message("log.date_cell", date=Quoted(date[0])), date.span())
    if formula := re.search(CELL_ERROR, text):
        return Unreadable(Message("log.formula_cell"), formula.span())
    if broken := re.search("[\ufffd\x00-\x08\x0e-\x1f]|â€|Ã.|Â", text):
        return Unreadable(Message("log.damaged"), broken.span())
    if "#" in text:
        at = text.index("#")
        return Unreadable(Message("log.comment"), (at, at + 1))
    return None


def unknown_line(line: Line, keys: Iterable[str], expected: Text) -> Unreadable:
    """Make the error for an unknown line. It offers the nearest key, or says what is expected."""
    return _Unknown(partial(_explain_unknown, line, keys, expected))


class _Unknown(Unreadable):
    """Finding the nearest key is slow, and of many such lines only the first are shown."""

    def __init__(self, explain: Callable[[], Unreadable]) -> None:
        self._explain = explain

    @cached_property
    def message(self) -> Text:  # type: ignore[override]
        return self._explain().message

    @cached_property
    def span(self) -> Span | None:  # type: ignore[override]
        return self._explain().span


def _explain_unknown(line: Line, keys: Iterable[str], expected: Text) -> Unreadable:
    word = re.match(rf"[^\W\d]+(?: [^\W\d]{{2,}})*(?={IS}|$)", line.text)
    keys = [*keys, "game:", "date:", "note:", "gra:", "uwaga:"]
    unknown = Message("log.not_understood")
    for guess in (word[0], word[0].split()[0]) if word else ():
        if key := nearest(guess, keys, 0.7):
            hint = Message("language.did_you_mean", match=Quoted(key))
            return Unreadable(Sentences(unknown, hint), (0, len(guess)))
    return Unreadable(Sentences(unknown, expected))


def note_at(file: str, line: int, text: Text) -> Text:
    """Put a file and a line in front of a note."""
    return Message("log.note", file=printable(file), line=str(line), text=text)
