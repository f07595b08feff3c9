"""The grammar of a Wahoo log. It knows the seats' names, and no rules."""

import re
from functools import lru_cache

from rollwrite.language import Message
from rollwrite.language.spelling import nearest
from rollwrite.log.lines import GAP, IS, NUMBER, Line, unaccented
from rollwrite.log.syntax import About, Unreadable, parse_about, unknown_line
from rollwrite.wahoo.log.entries import Entry, Players, RollLine, Word
from rollwrite.wahoo.log.headings import AFTER, KEYS, WORD, colours, parse_heading
from rollwrite.wahoo.log.holes import parse_move
from rollwrite.wahoo.log.seats import SeatNames, is_colour
from rollwrite.wahoo.rules.model import ALL_FACES

# No seat may have one of these names. Words that came later give way to a seat instead.
WORDS = frozenset(
    {"game", "spec", "date", "name", "note", "notes", "player", "players", "first", "at", "winner"}
    | {"base", "tribal", "grounds", "start", "centre", "center", "home"}
    | {"pass", "hammer", "mallet", "to", "and"}
)

ROLL = re.compile(
    rf"(?:({WORD}){AFTER}({NUMBER})|({NUMBER}){GAP}*+({WORD}))(?![-/.][0-9]){AFTER}(.*)"
)
_KEY_OF = {unaccented(spelling): key for key, all_ in KEYS.items() for spelling in all_}
_KEYED = re.compile(rf"([A-Za-z]++)(?:{IS}|$)")


class Grammar:
    def __init__(self, seats: tuple[str, ...]) -> None:
        self.names = SeatNames(seats)
        self._openings = {
            f"{name} {face}": (seat, face) for seat, name in enumerate(seats) for face in ALL_FACES
        }

    def tidy_roll(self, text: str) -> tuple[int, int, str] | None:
        """The seat, face and rest of a line like `red 6: base-1`, with no pattern to match."""
        opening, _, rest = text.partition(": ")
        rolled = self._openings.get(opening)
        return rolled and (*rolled, rest)

    def parse(self, line: Line) -> Entry | None:
        """What a line says; None for a key that was left blank."""
        roll = ROLL.match(line.text)
        word = roll and (roll[1] or roll[4])
        if roll and word and word.lower() not in WORDS and self.names.named(word):
            return _roll(roll)
        keyed = _KEYED.match(unaccented(line.text))
        key = keyed[1].lower() if keyed else ""
        if keyed and key in _KEY_OF:
            return parse_heading(_KEY_OF[key], line.text, keyed.end(), self.names)
        about = parse_about(line)
        if keyed and key in ("player", "gracz") and (players := self._players(line, keyed, about)):
            return players
        if about:
            return about
        if roll and word and word.lower() not in WORDS:
            return self._stranger(line, roll, word)
        raise _not_understood(line)

    def _players(self, line: Line, keyed: re.Match[str], about: About | None) -> Players | None:
        """`player: Ola` names who kept the log, but `player: red green` who played."""
        try:
            words = colours(line.text, keyed.end(), self.names)
        except Unreadable:
            return None
        if len(words) > 1 and all(self.names.named(w.text) or is_colour(w.text) for w in words):
            return Players(words, about.value if about else "")
        return None

    def _stranger(self, line: Line, roll: re.Match[str], word: str) -> RollLine:
        """A colour with no seat breaks a rule. `Round 2` only has the shape of a roll."""
        if is_colour(word):
            return _roll(roll)
        try:
            moves = _roll(roll).move is not None
        except Unreadable:
            moves = False
        if moves or len(word) == 1 or nearest(word, self.names.spellings(), 0.65):
            raise Unreadable(self.names.no_seat(word), roll.span(1 if roll[1] else 4))
        raise _not_understood(line)


grammar_of = lru_cache(maxsize=16)(Grammar)


def _roll(found: re.Match[str]) -> RollLine:
    colour, face = (1, 2) if found[1] else (4, 3)
    return RollLine(
        Word(found[colour], found.span(colour)),
        int(found[face]),
        found.span(face),
        parse_move(found.string, found.start(5)),
        found.span(5) if found[5] else found.span(),
    )


def _not_understood(line: Line) -> Unreadable:
    keys = ("players:", "teams:", "first:", "winner:", "gracze:", "drużyny:", "wygrywa:")
    return unknown_line(line, keys, Message("wahoo-log.expected_line"))
