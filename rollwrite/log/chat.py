"""The times and senders that come along when a log is copied from a chat."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rollwrite.language.spelling import nearest
from rollwrite.log.lines import Line, clean_line, fold, pattern, plain, unaccented
from rollwrite.log.marks import without_marks
from rollwrite.log.vocabulary import Vocabulary

_MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|sty|lut|kwi|maj|cze|lip|sie|wrz|paz|lis|gru)"
    r"[a-z]{0,9}+\.?"
)
_MONTH_IN_FULL = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch|zec|ca)?|apr(?:il)?|maja?|may|june?|july?|aug(?:ust)?"
    "|sept?|september|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|sty(?:czen|cznia)?|lut(?:y|ego)?"
    "|kwi(?:ecien|etnia)?|cze(?:rwiec|rwca)?|lip(?:iec|ca)?|sie(?:rpien|rpnia)?|wrz(?:esien|esnia)?"
    "|paz(?:dziernika?)?|lis(?:topada?)?|gru(?:dzien|dnia)?"
)
_DAY = (
    "(?:today|yesterday|dzis(?:iaj)?|wczoraj|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)"
    "(?:day)?|pon(?:iedzialek)?|wt(?:orek)?|sr(?:oda)?|czw(?:artek)?|pt|piatek|sob(?:ota)?"
    r"|niedz(?:iela)?|nd)\b\.?"
)
_WORDED_DATE = (
    rf"(?:[0-9]{{1,2}}(?:st|nd|rd|th|\.)? {_MONTH}|{_MONTH} [0-9]{{1,2}}(?:st|nd|rd|th)?)"
    r"(?:,? [0-9]{4})?"
)
_FULL_DATE = r"[0-9]{1,4}[-./] ?[0-9]{1,2}[-./] ?[0-9]{1,4}\.?"
_DATE = rf"(?:{_FULL_DATE}|[0-9]{{1,2}}[-./][0-9]{{1,2}}\.?|{_WORDED_DATE}|{_DAY})"
_JOIN = r"(?: r\.)?(?:T|[ ,;\t-]{1,4}+(?:(?:at|o|godz\.|um|klo|a las|à|às) ){0,2}+)"
_CLOCK = r"[0-5][0-9](?:[:.][0-5][0-9])?(?![0-9])(?: ?[ap]\.? ?m\b\.?)?"
_STAMP = (
    r"[\[(](?=[^\])]{0,40}?[0-9][:.][0-5][0-9])[^\[\]()]{4,50}[\])]"
    rf"|(?<![\w:./])(?:(?:{_DATE}{_JOIN}){{0,2}}[012]?[0-9]:{_CLOCK}(?:,? {_FULL_DATE})?"
    rf"|{_FULL_DATE}{_JOIN}[012]?[0-9]\.{_CLOCK})(?=[ \t,;:]|$)"
)
_SENDER = r"<([^<>]{1,60})> |\[([^\[\]]{1,60})\]:? |([^:]{1,60}):(?:[ \t]|$)"
_SENDER_IN_CELL = r"([^:,;\t]{1,60})[,;\t]"
# What the programs themselves write between messages.
_ASIDE = (
    r"<[^<>]*(?:omitted|attached|pominieto)[^<>]*>|(?:image|video|audio|sticker|gif) omitted"
    r"|\[(?:in reply to|forwarded from|w odpowiedzi|photo|sticker|zdjecie|naklejka)[^\]]*\]"
    r"|(?:this message was|you) deleted(?: this message)?\.?|(?:ta )?wiadomosc zostala usunieta\.?"
    r"|you sent|sent|seen|read|delivered|edited|\(edited\)|enter|wyslano|wyslal[ae]s|wyswietlono"
    rf"|dostarczono|-|(?:{_DAY},? )?{_WORDED_DATE}|{_DAY}"
)
_EDITED = r" *(?:\((?:edited|edytowan[eo])\)|<[^<>]{0,40}(?:edited|edytowan)[^<>]{0,9}>) *$"
_PHONE = r"\+[0-9][0-9 ()-]{6,}"
_LONGEST_PREFIX = 140
_MOST_SENDERS = 1000


class Said(NamedTuple):
    """Where a line's message stands. None of it is a message if `start` is its end."""

    start: int
    end: int
    sender: str = ""


class Chat:
    """`next_text` looks at the next line that is not blank."""

    def __init__(self, next_text: Callable[[], str]) -> None:
        self._next_text = next_text
        self._senders: set[str] = set()
        self._after_stamp = False
        self._stamped = False

    def remember(self, sender: str) -> None:
        if len(self._senders) < _MOST_SENDERS:
            self._senders.add(fold(sender))

    def message(self, text: str, words: Vocabulary) -> Said | None:
        """None if nothing in this line comes from a chat."""
        after_stamp, self._after_stamp = self._after_stamp, False
        line = clean_line(0, text, text)
        edited = pattern(_EDITED).search(text, max(0, len(text) - 60))
        end = edited.start() if edited else len(text)
        if not line.text:
            return None
        if _is_turn(text[:end], words):
            return Said(0, end) if edited and self._stamped else None
        found = self._with_stamp(text, line, words) or self._without(line, words, after_stamp)
        # Messenger's copies may hold no time at all.
        self._stamped |= plain(line.text) in ("you sent", "enter", "wyslales", "wyslalas")
        if found is None and not self._stamped:
            return None
        start, sender = found or (0, "")
        if not text[start:].strip(" \t,;") and _speaks_of_play(sender, words):
            return None
        if sender:
            self.remember(sender)
        end = max(start, end)
        rest = text[start:end].strip(" \t,;")
        if not rest or (self._stamped and self._is_aside(rest, words)):
            return Said(end, end, sender)
        return Said(start, end, sender) if found or edited else None

    def _is_aside(self, text: str, words: Vocabulary) -> bool:
        return bool(pattern(_ASIDE).fullmatch(unaccented(text))) and not (
            fold(text) in words.names
            or words.holds_turn(text)
            or _may_be_roll(text, words)
            or re.search("^[0-9]+ ...$", text)
        )

    def _with_stamp(self, text: str, line: Line, words: Vocabulary) -> tuple[int, str] | None:
        stamp = _stamp(text)
        if not stamp or stamp.start() >= line.indent + len(line.text):
            return None
        if words.holds_turn(stamp[0]):
            return None
        start = _skip(r"(?:[ \t,;]|[-|:](?= |$))*+", text, stamp.end())
        if _hides_roll(stamp[0], words) and ":" not in text[start:]:
            return None
        before = text[: stamp.start()].strip(" \t,;->[]*~")
        if before:
            is_bare = bool(re.fullmatch("[0-9]:[0-9]+", stamp[0]))  # as in "red 6:12"
            if is_bare and not (fold(before) in self._senders and not words.is_play(line)):
                return None
            rest = clean_line(0, text, text, start)
            marked = stamp[0][0] in "[(" or text[stamp.end() : start].strip(" ") in (":", "-")
            if not _may_be_sender(before, words) or (
                rest.text and not (marked or words.is_item(rest))
            ):
                return None
            found = start, before
        else:
            found = self._after(text, start, words)
            # A spreadsheet adds midnight to the date that it made of some dice.
            if not found[1] and re.search(r"(?<![0-9:])(?:00?:00|12:00(?::00)? AM)", stamp[0]):
                return None
            self._after_stamp = start == len(text)
        self._stamped = True
        return found

    def _after(self, text: str, start: int, words: Vocabulary) -> tuple[int, str]:
        """Past the sender who follows a time, if there is one."""
        rest = clean_line(0, text, text, start)
        if not rest.text or _is_turn(pattern(_EDITED).sub("", rest.text), words):
            return start, ""
        for form in (_SENDER_IN_CELL, _SENDER):
            if not (found := pattern(form).match(text, start)):
                continue
            name = found[found.lastindex or 0].strip()
            message = clean_line(0, text, text, found.end())
            keys = list(words.keys_in(name))
            if form == _SENDER_IN_CELL:
                fits = _may_be_sender(name, words) and not words.first_key(name)
                fits = fits and bool(words.first_key(message.text) or words.is_turn(message))
                fits = fits or (fold(name) in self._senders and found[0][-1] == "\t")
            elif keys and keys[-1].end == len(name):  # "Jo Field" or "Player", unlike "Jo total"
                fits = fold(name) in ("player", "gracz") or _may_be_sender(name, words)
                fits = fits and words.is_item(message)
            else:
                fits = _may_be_sender(name, words) and not _ends_in_roll(name, message, words)
            if fits:
                return found.end(), name
        if self._is_lone_sender(rest.text, words):
            return len(text), rest.text
        return start, ""

    def _without(self, line: Line, words: Vocabulary, after_stamp: bool) -> tuple[int, str] | None:
        """A sender with no time on the same line."""
        name, colon, _ = line.text.partition(":")
        if fold(name) in self._senders and _may_be_sender(name, words):
            return line.indent + len(name + colon), name
        name = line.text.removesuffix(":")
        if self._is_lone_sender(name, words) and (after_stamp or self._stamp_follows()):
            return line.indent + len(line.text), name
        return None

    def _stamp_follows(self) -> bool:
        text = self._next_text().strip(" \t,;-")
        return bool((stamp := _stamp(text)) and stamp[0] == text)

    def _is_lone_sender(self, name: str, words: Vocabulary) -> bool:
        """With so little to go by, it must not be what a slip in typing a log's word could give."""
        if fold(name) in self._senders:
            return _may_be_sender(name, words)
        return (
            bool(re.fullmatch(r"[^\W\d][^\s\d:]*+(?: [^\s\d:]++){0,3}", name))
            and not any(word[0].islower() for word in (name, name.split()[-1]))
            and not words.first_key(name)
            and _may_be_sender(name, words)
            and not nearest(plain(name), words.keys, 0.7)
        )


def _stamp(text: str) -> re.Match[str] | None:
    start = text[:_LONGEST_PREFIX]
    if not pattern("[0-9][:.][0-5][0-9]").search(start):
        return None
    return pattern(_STAMP).search(unaccented(start))


def _is_turn(text: str, words: Vocabulary) -> bool:
    line = clean_line(0, text, text)
    return bool(line.text) and words.is_turn(without_marks(line, words))


def _may_be_roll(date: str, words: Vocabulary) -> bool:
    """Whether a date is a turn, or one with a slip: `czerwony 2` and `czerwny 2` are not June 2."""
    found = pattern(r"([a-z]{4,}) [0-9]|[0-9] ([a-z]{4,})").fullmatch(unaccented(date))
    is_no_month = found and not pattern(_MONTH_IN_FULL).fullmatch(found[1] or found[2])
    return bool(is_no_month) or _is_turn(date, words)


def _hides_roll(stamp: str, words: Vocabulary) -> bool:
    """Whether a time starts with a roll, as in `czerwony 2 19:04`, or a seat's `sun 6:12`."""
    text = stamp.strip("[]()")
    date = re.split(r"[ ,;\t-]*+(?:at |o )?[0-9]{1,2}:", text)[0]
    is_bare = re.fullmatch(r"\w+\W+[0-9]:[0-9]{2}", text)
    return words.is_play(Line(0, text, text)) if is_bare else _may_be_roll(date, words)


def _skip(source: str, text: str, start: int) -> int:
    found = pattern(source).match(text, start)
    return found.end() if found else start


def _ends_in_roll(name: str, message: Line, words: Vocabulary) -> bool:
    """As in `Ola 3 5 5: N3-E5`, where the colon is the turn's own."""
    tails = (f"{name[gap.end() :]}: {message.text}" for gap in re.finditer(r"\W+", name))
    return (
        name[-1].isdecimal()
        and not pattern(_PHONE).fullmatch(name)
        and any(words.is_turn(Line(0, tail, tail)) for tail in tails)
    )


def _speaks_of_play(name: str, words: Vocabulary) -> bool:
    """A line with no message is passed over whole, so it must hold no word such as `pass`."""
    parts = re.findall(r"[^\W_]+", name)
    runs = {" ".join(parts[at : at + count]) for at in range(len(parts)) for count in (1, 2, 3)}
    return any(not run[0].isdecimal() and words.is_item(Line(0, run, run)) for run in runs)


def _may_be_sender(name: str, words: Vocabulary) -> bool:
    """Anything at all, such as a phone number or an emoji, that is no part of a log."""
    if ":" in name or len(name) > 60 or not name:
        return False
    if pattern(_PHONE).fullmatch(name):
        return True
    # Neither the class in "4B Ola" nor the number in "Team # 2" is anything of ours.
    name = pattern(r"^[0-9][a-z] (?=[^\W\d]{3})|#").sub("_", name)
    line = clean_line(0, name, name)
    key = words.first_key(line.text)
    return not (
        re.match(r"[(\[]?[0-9]+(?:[ ,;\t-]|$)", line.text)
        or (key and key.end == len(line.text))
        or words.is_item(line)
        or words.holds_turn(name)
    )
