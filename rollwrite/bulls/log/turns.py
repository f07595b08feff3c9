"""A turn as people type it: three dice, and a fence or a pass."""

import re
from functools import lru_cache

from rollwrite.bulls.log.places import compiled, fence_at
from rollwrite.bulls.log.words import PASS_WORDS
from rollwrite.bulls.rules.model import Dice, Fence
from rollwrite.bulls.rules.moves import Turn
from rollwrite.language import Message, Quoted
from rollwrite.log.lines import GAP, Line, unaccented
from rollwrite.log.syntax import Span, Unreadable

PASS = rf"(?:{'|'.join(PASS_WORDS)})"
_DIE = r"(?:0|[1-9][0-9]{0,2})(?![0-9])"
DICE = rf"[(\[]?{_DIE}(?:(?:{GAP}*+-{GAP}*+|{GAP}++){_DIE})*+[)\]]?"
_ROLL = rf"({DICE}){GAP}*+(?::|-+>?|>)?{GAP}*+"
_FACES = {str(face): face for face in range(1, 10)}


def parse_turn(text: str, die: int, typed: str) -> Turn | None:
    """None if the line does not start with dice."""
    # The usual form first, which spares most logs the compiling of all the others.
    if text[1:6:2] == "  :" and text[6:7] == " ":
        try:
            return Turn((_FACES[text[0]], _FACES[text[2]], _FACES[text[4]]), _move(text[7:]))
        except (KeyError, ValueError):
            pass
    if text[:1].isalpha() or not (roll := _roll(text)):
        return None
    try:
        return Turn(_dice(roll[1], die <= 9), _move(text[roll.end() :]))
    except ValueError:
        raise _bad_turn(text, roll, die, typed) from None


def turn_spans(line: Line) -> tuple[Span, Span]:
    """Where a turn's dice and its move stand."""
    roll, end = _roll(unaccented(line.text)), len(line.text)
    return (roll.span(1), (roll.end(), end)) if roll else ((0, end), (0, end))


def _roll(text: str) -> re.Match[str] | None:
    """In `4 3 3 3N-3S` the last number is a post's, and `3N-3S` has no dice at all."""
    roll = compiled(_ROLL).match(text)
    if not roll or ":" in roll[0]:
        return roll
    try:
        _move(text[roll.end() :])
    except ValueError:
        last_number = len(roll[1].rstrip("0123456789"))
        if fence_at(text, last_number):
            return compiled(_ROLL).match(text, 0, last_number)
    return roll


@lru_cache(maxsize=1024)
def _dice(text: str, may_be_joined: bool) -> Dice:
    numbers = re.findall("[0-9]+", text)
    first, second, third = numbers[0] if len(numbers) == 1 and may_be_joined else numbers
    return int(first), int(second), int(third)


@lru_cache(maxsize=1024)
def _move(text: str) -> Fence | None:
    if text.lower() in PASS_WORDS:
        return None
    if (found := fence_at(text)) and found[1] == len(text):
        return found[0]
    raise ValueError(text)


def _bad_turn(text: str, roll: re.Match[str], die: int, typed: str) -> Unreadable:
    try:
        _dice(roll[1], die <= 9)
    except ValueError:
        numbers = re.findall("[0-9]+", roll[1])
        if len(numbers) == 1 and die > 9:
            return Unreadable(Message("bulls-log.joined_dice", die=die), roll.span(1))
        count = len(numbers[0]) if len(numbers) == 1 else len(numbers)
        return Unreadable(Message("bulls-log.three_dice", count=count), roll.span(1))
    fence, passing = fence_at(text, roll.end()), compiled(rf"{PASS}\b").match(text, roll.end())
    if end := fence[1] if fence else passing and passing.end():
        rest = typed[end:].lstrip(" \t,;")
        message = Message("bulls-log.after_turn", text=Quoted(rest))
        return Unreadable(message, (len(text) - len(rest), len(text)))
    return Unreadable(Message("bulls-log.no_move"), (roll.end(), len(text)))
