"""What the reader of logs asks about Wahoo, and the log to fill in."""

import re
from collections.abc import Iterable

from rollwrite.language import Language
from rollwrite.log.lines import GAP, Line, unaccented
from rollwrite.log.syntax import Unreadable
from rollwrite.wahoo.log.entries import At, First, Players, RollLine, Teams, Winner
from rollwrite.wahoo.log.grammar import ROLL, grammar_of
from rollwrite.wahoo.log.headings import AFTER, KEYS, WORD
from rollwrite.wahoo.log.holes import BETWEEN, HOLE, OUT, PASS
from rollwrite.wahoo.log.seats import SeatNames, is_colour
from rollwrite.wahoo.log.words import LogWords
from rollwrite.wahoo.rules.model import WahooSpec

_TURN_ANYWHERE = (
    rf"(?i)(?<![^\W_])(?=(?:({WORD}){AFTER}[0-9]|[0-9]{GAP}*+({WORD}))(?![0-9]){AFTER}(?:-++ *+)?"
    rf"(?:({HOLE})(?:{BETWEEN}|{GAP}++)({HOLE})|{PASS}|{OUT})(?!\w))"
)


def keys(spec: WahooSpec) -> Iterable[str]:
    """Not `team`, since "Team: Owls" is a title or a name unless colours follow."""
    spellings = (spelling for spellings in KEYS.values() for spelling in spellings)
    return [spelling for spelling in spellings if spelling not in ("team", "drużyna")]


def names(spec: WahooSpec) -> Iterable[str]:
    return spec.board.seats


def is_play(line: Line, spec: WahooSpec) -> bool:
    """Whether this line can only be part of a game, and so is no title."""
    grammar = grammar_of(spec.board.seats)
    try:
        entry = grammar.parse(line)
    except Unreadable:
        roll = ROLL.match(line.text)
        return bool(
            roll and _is_seat(roll[1] or roll[4], grammar.names) and len(roll[2] or roll[3]) == 1
        )
    match entry:
        case RollLine(colour=word):
            return _is_seat(word.text, grammar.names) or bool(entry.move)
        case At(colour=word):
            words = [word]
        case Players() | First() | Winner():
            words = entry.colours
        case Teams():
            words = [word for team in entry.teams for word in team]
        case _:
            words = []
    return any(_is_seat(word.text, grammar.names) for word in words)


def is_turn(line: Line, spec: WahooSpec) -> bool:
    """Whether this line is one whole roll."""
    roll, grammar = ROLL.match(line.text), grammar_of(spec.board.seats)
    if not roll or not (grammar.names.named(word := roll[1] or roll[4]) or is_colour(word)):
        return False
    try:
        return isinstance(grammar.parse(line), RollLine)
    except Unreadable:
        return False


def holds_turn(text: str, spec: WahooSpec) -> bool:
    """Whether a roll with its move stands anywhere in this text, unlike `Week 3 10-12`."""
    seats = grammar_of(spec.board.seats).names
    for found in re.finditer(_TURN_ANYWHERE, unaccented(text)):
        word, holes = found[1] or found[2], (found[3] or "0") + (found[4] or "0")
        if _is_seat(word, seats) or is_colour(word) or not holes.isdecimal():
            return True
    return False


def blank(spec: WahooSpec, language: Language) -> list[str]:
    """The body of a log to fill in."""
    words, board = LogWords(spec, language), spec.board
    if board.teams:
        who = [f"# {language('wahoo-log.keep_teams')}", words.teams(board.team_seats())]
    else:
        everyone = words.keyed("players", words.colours(range(len(board.seats))))
        who = [f"# {language('wahoo-log.keep_colours')}", everyone]
    entering = words.roll(0, spec.rules.enter[-1], ("base", "1"))
    remarks = [
        language("wahoo-log.each_roll", move=entering, no_move=words.roll(0, 2, ())),
        language("wahoo-log.holes"),
        *([language("wahoo-log.helping")] if board.teams and spec.rules.finished_helps else []),
        language("wahoo-log.position"),
        "  " + words.at(0, ["7", "H1", *["base"] * (board.marbles - 2)]),
    ]
    body = [f"# {remark}" for remark in remarks]
    return [words.keyed("date"), *who, "", *body, "", words.keyed("winner")]


def _is_seat(word: str, seats: SeatNames) -> bool:
    """A Polish initial is too little to go by: N3 is a post in another game."""
    return seats.is_own(word) or (len(word) > 1 and bool(seats.named(word)))
