"""Posts, fences and bulls as people type them. The text has had its accents taken off."""

import re
from functools import cache, lru_cache

from rollwrite.bulls.log.entries import Bulls, Fences
from rollwrite.bulls.rules.model import Fence, Post, Spot
from rollwrite.language import Message, Quoted
from rollwrite.log.lines import DASH, GAP, NUMBER, Line, unaccented
from rollwrite.log.syntax import Span, Unreadable

_SIDE_WORDS = {
    "N": "north top polnoc gora",
    "E": "east right wschod prawo",
    "S": "south bottom poludnie dol",
    "W": "west left zachod lewo",
}
_COMPASS = {word: side for side, words in _SIDE_WORDS.items() for word in words.split()}
_WORD = "|".join(_COMPASS)
_COMPASS |= dict(zip("neswtrbl", "NESWNESW", strict=True))

SIDE_FIRST = rf"(?:{_WORD}|[neswtrbl]){GAP}*+{NUMBER}"
# Not T, R, B or L, since "3B" is more often a class than a post.
_SIDE_AFTER = rf"(?:{_WORD}|[nesw])(?![a-z])"
_POST = rf"{SIDE_FIRST}|{NUMBER}{_SIDE_AFTER}"
_SPACED = rf"{NUMBER} ++{_SIDE_AFTER}"
JOIN = rf"(?:{DASH}|/){GAP}*+"
# The dash may be missing, as where each post has a cell: posts pair up in only one way.
FENCE = rf"(?:({_POST}){GAP}*+(?:{JOIN})?({_POST})|({_SPACED}){GAP}*+{JOIN}({_SPACED}))"
_PLAIN_FENCE = r"([nesw][0-9]{1,2})-([nesw][0-9]{1,2})(?![0-9])"

_SPOT = (
    rf"[(\[]{GAP}*+{NUMBER}{GAP}++{NUMBER}{GAP}*+[)\]]"
    rf"|(?:r(?:ow)?|w(?:iersz)?) *+{NUMBER}{GAP}*+(?:c(?:ol(?:umn)?)?|k(?:olumna)?) *+{NUMBER}"
)
# Each finds a spot, or else the empty text where something other stands.
_SPOT_IN_TEXT = rf"({NUMBER} *+[,.] *+{NUMBER}(?![,.][0-9])|{_SPOT}){GAP}*+|.+"
_SPOT_IN_CELLS = rf"({NUMBER} *+[,.;\t] *+{NUMBER}|{_SPOT}){GAP}*+|.+"
_PLAIN_SPOTS = {f"{r},{c}": Spot(r, c) for r in range(1, 7) for c in range(1, 7)}


class UnreadableBulls(Unreadable):
    """Without its bulls, none of a field's turns can be judged."""


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """On first use, since one log needs few of these."""
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def parse_post(text: str) -> Post | None:
    found = compiled(_POST).fullmatch(unaccented(text.strip()))
    return _post(found[0]) if found else None


def fence_at(text: str, start: int = 0) -> tuple[Fence, int] | None:
    """The fence that starts here, and where it ends."""
    if found := _match_fence(text, start):
        return Fence(*map(_post, filter(None, found.groups()))), found.end()
    return None


def parse_fences(text: str, start: int, typed: str) -> Fences:
    result = Fences([], [])
    while start < len(text):
        if not (found := fence_at(text, start)):
            message = Message("bulls-log.not_a_fence", text=Quoted(typed[start:]))
            raise Unreadable(message, (start, len(text)))
        fence, end = found
        result.fences.append(fence)
        result.spans.append((start, end))
        start = end
        while text[start : start + 1] in (" ", "\t", ",", ";", "/"):
            start += 1
    return result


def post_span(line: Line, fence: Span, first: bool) -> Span:
    found = _match_fence(unaccented(line.text), fence[0])
    if not found or not found.lastindex:
        return fence
    return found.span(found.lastindex - first)


def plain_bulls(text: str) -> Bulls | None:
    """The usual form, which needs no pattern."""
    texts = text.split(" ")
    try:
        return Bulls([_PLAIN_SPOTS[spot] for spot in texts], texts)
    except KeyError:
        return None


def parse_bulls(text: str, start: int) -> Bulls:
    if bulls := plain_bulls(text[start:]):
        return bulls
    # In a spreadsheet's row each number may have a cell of its own, so any border parts bulls.
    in_cells = text[:start].rstrip(" ")[-1:] in (",", ";", "\t")
    texts = compiled(_SPOT_IN_CELLS if in_cells else _SPOT_IN_TEXT).findall(text, start)
    if not all(texts):
        raise UnreadableBulls(Message("bulls-log.not_bulls"), (start, len(text)))
    return Bulls([_spot(spot) for spot in texts], texts)


def bull_span(line: Line, bulls: Bulls, index: int) -> Span:
    start = end = 0
    for text in bulls.texts[: index + 1]:
        start = line.text.index(text, end)
        end = start + len(text)
    return start, end


def _match_fence(text: str, start: int) -> re.Match[str] | None:
    """The usual form first, which spares most logs the compiling of all the others."""
    return compiled(_PLAIN_FENCE).match(text, start) or compiled(FENCE).match(text, start)


@lru_cache(maxsize=512)
def _post(text: str) -> Post:
    side = text.strip("0123456789 \t,;")
    return Post(_COMPASS[side.lower()], int(text.replace(side, "").strip(" \t,;")))


@lru_cache(maxsize=512)
def _spot(text: str) -> Spot:
    return Spot(*map(int, re.findall("[0-9]+", text)))
