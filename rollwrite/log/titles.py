"""The lines above the first game. None that could change a verdict is passed over."""

import re

from rollwrite.language import Message, Quoted
from rollwrite.language.spelling import nearest
from rollwrite.log.kinds import Header, Specs
from rollwrite.log.lines import Line, fold, plain
from rollwrite.log.syntax import Refused, refused
from rollwrite.log.vocabulary import GAME_KEYS, Key, Vocabulary


def may_be_title(line: Line, words: Vocabulary, specs: Specs) -> bool:
    """No play, and no mistyped `game:` line, since passing over that would change the rules."""
    if not line.text or words.is_play(line) or words.holds_turn(line.text):
        return False
    key, colon, value = line.text.partition(":")
    return not (colon and nearest(key, ["game", "spec"], 0.5) and specs.is_like_spec(value.strip()))


def as_item(title: Line, words: Vocabulary, specs: Specs) -> Line | None:
    """Once the game is known: the line for its referee, if this was no title after all."""
    text = title.text
    for key in words.keys_in(text):
        value = text[key.value :]
        if not value or key.kind not in ("own", "player") or (key.word == "name" and key.start):
            continue
        if key.kind == "own" and (_ends_a_name(text, key, specs) or _is_prose(key, value, words)):
            continue
        if key.has_colon or (key.ends_cell and not key.start) or words.has_value(key, value):
            return _with_key(title, key) if key.start else title
    if words.mistyped_key(text):
        return title
    said = title.part(len(text) - len(text.rpartition(":")[2].lstrip()))  # as in "Ola: pass"
    if words.holds_turn(text) or (not re.search("[0-9]", said.text) and words.is_play(said)):
        return refused(title, Message("log.turn_in_title"))
    return None


def _ends_a_name(text: str, key: Key, specs: Specs) -> bool:
    """In `Raging Bulls: 25.12` the last word of the game's name is no key."""
    return key.start > 0 and bool(specs.named_alone(" ".join(text[: key.end].split()[-2:])))


def _is_prose(key: Key, value: str, words: Vocabulary) -> bool:
    """As in `Score: week 2`. A key of several words is no accident: `hammers left: two`."""
    if " " in key.word or not re.match(r"[^\W\d_]{3}", value) or words.has_value(key, value):
        return False
    names = [plain(name) for name in words.names]
    return not any(nearest(word, names, 0.75) for word in re.findall(r"\w+", plain(value))[:50])


def is_heading(line: Line, words: Vocabulary) -> bool:
    """Whether this line of a game says only how it is played, and may stand above `game:`."""
    key = words.first_key(line.text)
    if not words.is_play(line) or words.holds_turn(line.text) or words.is_turn(line):
        return False
    return fold(line.text[key.value :]) not in words.names if key else line.text[0].isalpha()


def doubt(titles: list[Line], first: Line, used: str, specs: Specs) -> Refused | None:
    """Where no `game:` line settles the game: a title that speaks of another than the one used."""
    words = specs.vocabulary(used)
    opening = words.first_key(first.text)
    for title in titles:
        named = specs.named_in(title.text, used)
        for key in words.keys_in(title.text):
            value = title.text[key.value :]
            name = re.match(r"[^\W_]*", value)
            is_missed = key.kind == "own" and not (opening and opening.word == key.word)
            if is_missed and name and fold(name[0]) in words.names:  # as in "field A, at last"
                return _with_key(title, key)
            if key.word in GAME_KEYS and key.ends_cell and value[:1].isalpha():
                named = named or (None if specs.named_alone(value) == used else value)
        if named:
            return refused(title, Message("log.other_game_in_title", name=Quoted(named), used=used))
    return None


def doubt_in_headers(headers: list[Header], used: str, specs: Specs) -> Refused | None:
    """As `doubt`, for a spec that follows a name or a date. `Team Wahoo` is only a name."""
    for header in headers:
        value = header.about.value if header.about.key != "note" else ""
        cells = re.split("[,;:]", value)[1:] + re.findall(r"\b\w++(?:[-.]\w++)+", value)
        for cell in cells[:10]:
            if (named := specs.named_alone(cell)) and specs.named_in(cell, used):
                message = Message("log.other_game_in_title", name=Quoted(named), used=used)
                return refused(header.line, message)
    return None


def _with_key(title: Line, key: Key) -> Refused:
    word = Quoted(title.text[key.start : key.end])
    return refused(title, Message("log.key_in_title", key=word))
