"""Finds the times and senders that come along when a log is copied from a chat."""

import re
from typing import NamedTuple

from rollwrite.language.spelling import nearest
from rollwrite.log.lines import Line, Row, as_line, fold, pattern, plain, unaccented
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
_TIMESTAMP = (
    r"[\[(](?=[^\])]{0,40}?[0-9][:.][0-5][0-9])[^\[\]()]{4,50}[\])]"
    rf"|(?<![\w:./])(?:(?:{_DATE}{_JOIN}){{0,2}}[012]?[0-9]:{_CLOCK}(?:,? {_FULL_DATE})?"
    rf"|{_FULL_DATE}{_JOIN}[012]?[0-9]\.{_CLOCK})(?=[ \t,;:]|$)"
)
_SENDER = r"<([^<>]{1,60})> |\[([^\[\]]{1,60})\]:? |([^:]{1,60}):(?:[ \t]|$)"
_SENDER_IN_CELL = r"([^:,;\t]{1,60})[,;\t]"
_EDITED = r"\((?:edited|edytowan[eo])\)|<[^<>]{0,40}(?:edited|edytowan)[^<>]{0,9}>"
# What the programs themselves write between messages.
_CHAT_NOTICE = (
    r"<[^<>]*(?:omitted|attached|pominieto)[^<>]*>|(?:image|video|audio|sticker|gif) omitted"
    r"|\[(?:in reply to|forwarded from|w odpowiedzi|photo|sticker|zdjecie|naklejka)[^\]]*\]"
    r"|(?:this message was|you) deleted(?: this message)?\.?|(?:ta )?wiadomosc zostala usunieta\.?"
    r"|you sent|sent|seen|read|delivered|edited|enter|wyslano|wyslal[ae]s|wyswietlono"
    rf"|dostarczono|-|{_EDITED}|(?:{_DAY},? )?{_WORDED_DATE}|{_DAY}"
)
# Messenger's copies may hold no time at all, but they hold one of these.
_MESSENGER_NOTICES = ("you sent", "enter", "wyslales", "wyslalas")
_LIKE_A_TIME = re.compile("[0-9][:.][0-5][0-9]")
_MIDNIGHT = r"(?<![0-9:])(?:00?:00|12:00(?::00)? (?-i:AM))"
_PHONE = r"\+[0-9][0-9 ()-]{6,}"
_LONGEST_PREFIX = 140
_MOST_SENDERS = 1000


class ChatPrefix(NamedTuple):
    """What a chat put in front of a message. It ends with the row if there is no message."""

    end: int
    sender: str = ""


class Chat:
    """Remembers the senders of one file, and how sure it is that the file comes from a chat."""

    def __init__(self) -> None:
        self._senders: set[str] = set()
        self.is_possible = False  # until a row looks like a time or a sender
        self._is_certain = False
        self._row_below_time: Row | None = None

    def add_sender(self, name: str) -> None:
        """Remember a name, so that it is known as a sender wherever it comes again."""
        self.is_possible = True
        if len(self._senders) < _MOST_SENDERS:
            self._senders.add(fold(name))

    def look_for_time(self, row: Row) -> None:
        """Take anything like a time as a sign that the file may come from a chat."""
        if _LIKE_A_TIME.search(row.text):
            self.is_possible = True

    def without_edit_mark(self, row: Row) -> Row | None:
        """Return the row without the `(edited)` at its end, if it has one."""
        found = pattern(rf"(?<=[^ ]) *+(?:{_EDITED}) *+$").search(row.text)
        return found and Row(row.number, row.raw, row.text[: found.start()])

    def prefix(self, row: Row, below: Row, words: Vocabulary) -> ChatPrefix | None:
        """Find the part of the row that a chat wrote."""
        line = row.line()
        prefix = self._time(row, below, words) or self._sender_alone(row, below, words)
        self._is_certain |= plain(line.text) in _MESSENGER_NOTICES
        end, sender = prefix or (0, "")
        message = row.text[end:].strip(" \t,;")
        if not message and _holds_log_word(sender, words):
            return None
        if sender:
            self.add_sender(sender)
        if self._is_certain and _is_chat_notice(message, words):
            return ChatPrefix(len(row.text), sender)
        return prefix

    def _time(self, row: Row, below: Row, words: Vocabulary) -> ChatPrefix | None:
        """Find a time, with the sender on either side of it."""
        text, line, stamp = row.text, row.line(), _timestamp(row.text)
        if not stamp or stamp.start() >= line.indent + len(line.text) or words.holds_turn(stamp[0]):
            return None
        gap = pattern(r"(?:[ \t,;]|[-|:](?= |$))*+").match(text, stamp.end())
        assert gap
        if ":" not in text[gap.end() :] and _starts_with_roll(stamp[0], words):
            return None
        if name := text[: stamp.start()].strip(" \t,;->[]*~"):
            # Only a known sender makes a time of the "6:12" in "red 6:12".
            is_bare = re.fullmatch("[0-9]:[0-9]+", stamp[0])
            if is_bare and (fold(name) not in self._senders or words.is_play(line)):
                return None
            message = row.line(gap.end())
            is_set_off = stamp[0][0] in "[(" or gap[0].strip(" ") in (":", "-")
            if message.text and not is_set_off and not words.is_log_line(message):
                return None
            if not _may_be_sender(name, words):
                return None
            prefix = ChatPrefix(gap.end(), name)
        else:
            prefix = self._sender_after_time(row, gap.end(), words) or ChatPrefix(gap.end())
            # A spreadsheet adds midnight to the date that it made of some dice.
            if not prefix.sender and pattern(_MIDNIGHT).search(stamp[0]):
                return None
            if gap.end() == len(text):
                self._row_below_time = below
        self._is_certain = True
        return prefix

    def _sender_after_time(self, row: Row, start: int, words: Vocabulary) -> ChatPrefix | None:
        rest = row.line(start)
        if not rest.text or words.as_turn(rest):  # as in "[19:04] Red: 6"
            return None
        if found := pattern(_SENDER_IN_CELL).match(row.text, start):
            name, message = found[1].strip(), row.line(found.end())
            is_name = _may_be_sender(name, words) and not words.first_key(name)
            if (is_name and (words.first_key(message.text) or words.as_turn(message))) or (
                fold(name) in self._senders and found[0].endswith("\t")
            ):
                return ChatPrefix(found.end(), name)
        if found := pattern(_SENDER).match(row.text, start):
            name, message = found[found.lastindex or 0].strip(), row.line(found.end())
            if _is_sender_of(message, name, words):
                return ChatPrefix(found.end(), name)
        if self._is_only_a_name(rest.text, words):
            return ChatPrefix(len(row.text), rest.text)
        return None

    def _sender_alone(self, row: Row, below: Row, words: Vocabulary) -> ChatPrefix | None:
        """Find a sender with no time: a known one, or a name just above or below a time."""
        line = row.line()
        name, colon, _ = line.text.partition(":")
        if fold(name) in self._senders and _may_be_sender(name, words):
            return ChatPrefix(line.indent + len(name + colon), name)
        name, next_text = line.text.removesuffix(":"), below.text.strip(" \t,;-")
        stamp = _timestamp(next_text)
        is_by_time = row is self._row_below_time or (stamp and stamp[0] == next_text)
        if is_by_time and self._is_only_a_name(name, words):
            return ChatPrefix(line.indent + len(line.text), name)
        return None

    def _is_only_a_name(self, text: str, words: Vocabulary) -> bool:
        """Say whether this is a known sender, or a name in capitals that is no mistyped key."""
        return _may_be_sender(text, words) and (
            fold(text) in self._senders
            or (
                bool(re.fullmatch(r"[^\W\d][^\s\d:]*+(?: [^\s\d:]++){0,3}", text))
                and not any(word[0].islower() for word in (text, text.split()[-1]))
                and not words.first_key(text)
                and not nearest(plain(text), words.keys, 0.7)
            )
        )


def _timestamp(text: str) -> re.Match[str] | None:
    start = text[:_LONGEST_PREFIX]
    return _LIKE_A_TIME.search(start) and pattern(_TIMESTAMP).search(unaccented(start))


def _is_chat_notice(text: str, words: Vocabulary) -> bool:
    """Say whether the chat itself wrote this, as it does `Seen` and `June 2`."""
    return bool(pattern(_CHAT_NOTICE).fullmatch(unaccented(text))) and not (
        fold(text) in words.names
        or words.holds_turn(text)
        or _may_be_roll(text, words)
        or re.fullmatch("[0-9]+ ...", text)  # what a spreadsheet makes of "5-3"
    )


def _may_be_roll(date: str, words: Vocabulary) -> bool:
    """Say whether a date may be a turn: neither `czerwony 2` nor `czerwny 2` is June 2."""
    found = pattern(r"([a-z]{4,}) [0-9]|[0-9] ([a-z]{4,})").fullmatch(unaccented(date))
    is_no_month = found and not pattern(_MONTH_IN_FULL).fullmatch(found[1] or found[2])
    return bool(is_no_month or words.as_turn(as_line(date)))


def _starts_with_roll(stamp: str, words: Vocabulary) -> bool:
    """Say whether a time hides a roll, as in `czerwony 2 19:04`, or a seat's `sun 6:12`."""
    text = stamp.strip("[]()")
    if re.fullmatch(r"\w+\W+[0-9]:[0-9]{2}", text):
        return words.is_play(as_line(text))
    return _may_be_roll(re.split(r"[ ,;\t-]*+(?:at |o )?[0-9]{1,2}:", text)[0], words)


def _is_sender_of(message: Line, name: str, words: Vocabulary) -> bool:
    """Say whether the text before a colon is a sender, so that the colon is not the log's own."""
    if any(key.end == len(name) for key in words.keys_in(name)):
        # "Jo Field: field A" has a sender, and "Jo total: 5" has not.
        is_name = fold(name) in ("player", "gracz") or _may_be_sender(name, words)
        return is_name and words.is_log_line(message)
    if name[-1:].isdecimal() and not pattern(_PHONE).fullmatch(name):
        # In "Ola 3 5 5: N3-E5" the dice are no part of a name.
        tails = (f"{name[gap.end() :]}: {message.text}" for gap in re.finditer(r"\W+", name))
        if any(words.as_turn(Line(0, tail, tail)) for tail in tails):
            return False
    return _may_be_sender(name, words)


def _holds_log_word(name: str, words: Vocabulary) -> bool:
    """Say whether a word such as `pass` is in a name, which must then not be passed over."""
    parts = re.findall(r"[^\W_]+", name)
    runs = {" ".join(parts[at : at + count]) for at in range(len(parts)) for count in (1, 2, 3)}
    return any(not run[0].isdecimal() and words.is_log_line(as_line(run)) for run in runs)


def _may_be_sender(name: str, words: Vocabulary) -> bool:
    """Say whether this is no part of a log. It may be anything else, even an emoji."""
    if ":" in name or len(name) > 60 or not name:
        return False
    if pattern(_PHONE).fullmatch(name):
        return True
    # The class in "4B Ola" is no roll, and the "#" in "Team # 2" is no comment.
    name = pattern(r"^[0-9][a-z] (?=[^\W\d]{3})|#").sub("_", name)
    line = as_line(name)
    key = words.first_key(line.text)
    return not (
        re.match(r"[(\[]?[0-9]+(?:[ ,;\t-]|$)", line.text)
        or (key and key.end == len(line.text))
        or words.is_log_line(line)
        or words.holds_turn(name)
    )
