"""The lines of a log that are no rolls: `players:`, `teams:`, `first:`, `at` and `winner:`."""

import re
from itertools import pairwise

from rollwrite.language import Message, Quoted, Sentences, Text
from rollwrite.log.lines import GAP, NUMBER, unaccented
from rollwrite.log.syntax import Unreadable
from rollwrite.wahoo.log.entries import At, First, Heading, Players, Teams, Winner, Word
from rollwrite.wahoo.log.holes import HOLE, parse_hole
from rollwrite.wahoo.log.seats import SeatNames

WORD = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*+"
AFTER = rf"{GAP}*+:?{GAP}*+"
KEYS = {
    "players": ("players", "gracze"),
    "teams": ("teams", "team", "partners", "drużyny", "drużyna"),
    "first": ("first", "zaczyna"),
    "at": ("at", "pozycja"),
    "winner": ("winner", "winners", "wygrywa", "wygrywają", "zwycięzca", "zwycięzcy"),
}
_AND = ("and", "i", "oraz")
_VERSUS = ("vs", "v", "versus", "against", "kontra", "przeciw")
# What may stand between two names on a `teams:` line, from the widest parting to the closest.
_PARTINGS = (r"\w\w|v", r"[,;\t] *[,;\t]", ";", r"\|| /|/ |[()\[\]]", "\t", ",", " - ")


def parse_heading(key: str, text: str, start: int, names: SeatNames) -> Heading | None:
    """None for a key that was left blank."""
    if key == "at":
        return _at(text, start)
    if key == "players":
        return Players(colours(text, start, names))
    if start == len(text):
        return None
    if key == "teams":
        return _teams(text, start, names)
    if key == "first":
        return _first(text, start, names)
    return Winner(colours(text, start, names))


def colours(text: str, start: int, names: SeatNames) -> list[Word]:
    return _without_and(_words(text, start, WORD, Message("wahoo-log.expected_colour")), names)


def _at(text: str, start: int) -> At:
    colour = re.compile(rf"({WORD}){AFTER}").match(text, start)
    if not colour:
        raise Unreadable(Message("wahoo-log.expected_position"))
    expected = Message("wahoo-log.expected_hole")
    holes = _words(text, colour.end(), f"(?ai:{HOLE}|and|i)", expected)
    holes = [Word(unaccented(hole.text), hole.span) for hole in holes]
    plain = [Word(parse_hole(h.text), h.span) for h in holes if h.text.lower() not in _AND]
    return At(Word(colour[1], colour.span(1)), plain)


def _first(text: str, start: int, names: SeatNames) -> First:
    words = _words(text, start, f"{WORD}|{NUMBER}", Message("wahoo-log.expected_colour"))
    words = _without_and(words, names)
    named = [word for word in words if not word.text.isdecimal()]
    rolls = [word for word in words if word.text.isdecimal()]
    pairs = zip(words[::2], words[1::2], strict=False)
    paired = len(rolls) == len(named) and all(
        a.text.isdecimal() != b.text.isdecimal() for a, b in pairs
    )
    if not paired and not len(words) == len(named) == 1:
        raise Unreadable(Message("wahoo-log.expected_first"), (start, len(text)))
    return First(named, rolls)


def _teams(text: str, start: int, names: SeatNames) -> Teams:
    """Teams part where the names stand farthest apart: `red green, yellow blue`, `a+b vs c+d`."""
    words = []
    for found in re.compile(rf"({WORD})|[^ \t,;:&/+|()\[\].-]+").finditer(text, start):
        if not found[1]:
            raise _junk(text, found.start(), Message("wahoo-log.expected_teams"))
        if found[1].lower() not in (*_AND, *_VERSUS) or names.is_own(found[1]):
            words.append(Word(found[1], found.span()))
    widths = [_width(text[a.span[1] : b.span[0]].lower()) for a, b in pairwise(words)]
    widest = max(widths, default=0)
    if len(set(widths)) == 1 and widest <= 2:
        return Teams([words])
    # One name to a cell, or commas throughout, does not show who is with whom.
    if not words or (len(set(widths)) == 1 and widest < len(_PARTINGS) + 2):
        raise Unreadable(Message("wahoo-log.expected_teams"), (start, len(text)))
    teams = [words[:1]]
    for word, width in zip(words[1:], widths, strict=True):
        if width == widest:
            teams.append([])
        teams[-1].append(word)
    return Teams(teams)


def _width(gap: str) -> int:
    """0 for a sign that joins, 1 for a space, 2 for `and`, and more for what parts."""
    marks = re.sub("|".join(_AND), "", gap)
    for index, parting in enumerate(_PARTINGS):
        if re.search(parting, marks):
            return len(_PARTINGS) + 2 - index
    return 2 if marks != gap else int(gap.isspace())


def _without_and(words: list[Word], names: SeatNames) -> list[Word]:
    inner = [w for w in words[1:-1] if w.text.lower() not in _AND or names.is_own(w.text)]
    return words[:1] + inner + words[1:][-1:]


def _words(text: str, start: int, pattern: str, expected: Text) -> list[Word]:
    words, plain = [], unaccented(text)
    next_word = re.compile(rf"({pattern})(?:[ \t,;:&/+]++|$|(?<!\d)(?=\d))")
    while start < len(text):
        found = next_word.match(plain, start)
        if not found:
            raise _junk(text, start, expected)
        words.append(Word(text[start : found.end(1)], found.span(1)))
        start = found.end()
    return words


def _junk(text: str, start: int, expected: Text) -> Unreadable:
    junk = re.split(GAP, text[start:])[0]
    message = Sentences(Message("wahoo-log.not_understood", junk=Quoted(junk)), expected)
    return Unreadable(message, (start, start + len(junk)))
