"""What the reader of logs asks of Raging Bulls before it knows that a log is this game's."""

from collections.abc import Iterable

from rollwrite.bulls.log.entries import Claim, FieldName
from rollwrite.bulls.log.grammar import parse
from rollwrite.bulls.log.places import JOIN, SIDE_FIRST, compiled, fence_at, parse_fences
from rollwrite.bulls.log.turns import DICE, PASS, parse_turn
from rollwrite.bulls.log.words import KEYS, PASS_WORDS
from rollwrite.bulls.log.writing import blank
from rollwrite.bulls.rules.model import BullsSpec
from rollwrite.language import translations
from rollwrite.log.lines import GAP, NUMBER, Line, fold, plain, unaccented
from rollwrite.log.syntax import About, Unreadable

__all__ = ["blank", "field_index", "holds_turn", "is_play", "is_turn", "keys", "names"]

_A_TURN = (
    rf"(?<![a-z]){SIDE_FIRST}{GAP}*+(?:{JOIN})?{SIDE_FIRST}"
    # On two sides, unlike the classes 3E-4E.
    rf"|\b{NUMBER} ?([nesw]){GAP}*+{JOIN}{NUMBER} ?(?!\1)[nesw]\b"
    rf"|\b(?:[0-9]{{3}}|(?:{NUMBER}[ \t,;-]++){{2}}{NUMBER})[ \t,;:>)\]-]*+{PASS}\b"
)
_DAMAGED_PLAY = rf"{DICE}{GAP}*+:?{GAP}*+{SIDE_FIRST}|(?:bulls?|byki?){GAP}*+(?::|[0-9]+,[0-9])"


def keys(spec: BullsSpec) -> Iterable[str]:
    """Every spelling of the keys that take a value."""
    return KEYS.keys()


def names(spec: BullsSpec) -> Iterable[str]:
    """The spec's own words."""
    yield from (field.name for field in spec.fields)
    for rank in spec.given_ranks:
        yield from sorted(translations(rank.name))


def is_turn(line: Line, spec: BullsSpec) -> bool:
    """Whether this line is one whole turn, or a list of fences."""
    text = unaccented(line.text)
    try:
        if text.lower() in PASS_WORDS or parse_turn(text, spec.rules.die, text):
            return True
        return bool(fence_at(text) and parse_fences(text, 0, text))
    except Unreadable:
        return False


def holds_turn(text: str, spec: BullsSpec) -> bool:
    """Whether a fence, or a roll with its pass, stands anywhere in this text."""
    return bool(compiled(_A_TURN).search(unaccented(text)))


def is_play(line: Line, spec: BullsSpec) -> bool:
    """Whether this line can only be part of a game, and so is no title."""
    try:
        entry = parse(line, spec.rules.die)
    except Unreadable:
        return holds_turn(line.text, spec) or bool(compiled(_DAMAGED_PLAY).match(line.text))
    if isinstance(entry, FieldName):
        return field_index(spec, entry.name) is not None
    if isinstance(entry, Claim):
        return ":" in line.text
    return not (entry is None or isinstance(entry, About))


def field_index(spec: BullsSpec, name: str) -> int | None:
    """In any letter case, and without its accents where that leaves no doubt."""
    for index, field in enumerate(spec.fields):
        if field.name == name:
            return index
    for form in (fold, plain):
        found = [i for i, field in enumerate(spec.fields) if form(field.name) == form(name)]
        if len(found) == 1:
            return found[0]
    return None
