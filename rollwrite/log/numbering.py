"""Finds the number in front of a turn, which may look like a die or like a comment."""

import re
from collections.abc import Callable

from rollwrite.language import Message, Text
from rollwrite.log.lines import Line, Row, pattern
from rollwrite.log.vocabulary import Vocabulary

_HASH_NUMBER = (
    r"[ \t,;]*+(?:[-*•] *+)?#([0-9]{1,6}+)"
    r"(?:([.):…]++|[ \t]++-(?= ))[ \t,;]*+|[ \t,;]++|(?=[^\W\d]))"
)
_NUMBER = (
    r"(?:(?:turn|move|roll|no|nr|ruch|rzut|tura|kolejka)\.? *+#?(?P<worded>[0-9]{1,6})[ \t,;.:)-]++"
    r"|\[(?P<bracketed>[0-9]{1,6})\]"
    r"|(?P<bare>[0-9]{1,5})(?: *+(?P<border>[,;\t]|$)|(?::|/| ++[-|]|-) ))[ \t,;]*+"
)
_LIST_NUMBER = r"[ \t]*+[0-9]{1,6}[.)] "


class Numbering:
    """Remembers the last number, since the next one in order is surely no die."""

    def __init__(self, tell: Callable[[int, Text], None]) -> None:
        self._tell = tell
        self._last: int | None = None
        self._last_hash: int | None = None
        self._has_list = False  # whether some row was numbered as "1. " or "1) "

    def restart(self) -> None:
        """Forget the numbers, at the start of a game."""
        self._last = self._last_hash = None

    def continues_column(self, line: Line) -> bool:
        """Say whether the line's first cell holds the next number.

        Then `4;3;5;N3-E5` lacks a die, though it reads as a turn.
        """
        if line.indent and pattern(_LIST_NUMBER).match(line.raw):
            self._has_list = True
        if self._last is None or not (found := pattern(_NUMBER).match(line.text)):
            return False
        return found["border"] is not None and int(found["bare"]) == self._last + 1

    def without_number(self, line: Line, words: Vocabulary) -> Line | None:
        """Return what follows a number such as `3;` or `Turn 3:`, if the line has one."""
        if not (found := pattern(_NUMBER).match(line.text)):
            return None
        number = int(found["worded"] or found["bracketed"] or found["bare"])
        rest = line.part(found.end())
        is_next, in_cell = self._last == number - 1, found["border"] is not None
        if is_next and in_cell:
            is_number = True
        elif words.as_turn(rest):
            # "55: N3-E5" may be dice with one missing.
            has_dice = rest.text[0].isdecimal() or ":" in rest.text
            limit = 1000 if has_dice else 100 if in_cell else 0
            is_number = is_next or number == 1 or not found["bare"] or number < limit
        elif words.first_key(rest.text):
            is_number = words.is_log_line(rest)
        else:
            is_number = is_next and words.is_play(rest)
        if not is_number:
            return None
        self._last = number
        return rest

    def without_hash(self, row: Row, below: Row, words: Vocabulary) -> Line | None:
        """Return what follows a number such as `#12`, unless the row is a comment."""
        found = pattern(_HASH_NUMBER).match(row.text)
        if found and self._is_hash_number(found, row, below, words):
            self._last_hash = int(found[1])
            return row.line(found.end())
        found = pattern(r"[ \t,;]*+# ?([0-9]{1,6})[.):]?[ \t,;]++").match(row.text)
        if found and not words.as_turn(row.line(found.start(1))):
            rest = row.line(found.end())
            if words.is_log_line(rest) or words.holds_turn(rest.text):
                self._tell(row.number, Message("log.hash_comment"))
        return None

    def _is_hash_number(
        self, found: re.Match[str], row: Row, below: Row, words: Vocabulary
    ) -> bool:
        number, rest = int(found[1]), words.for_referee(row.line(found.end()))
        is_next = self._last_hash == number - 1
        # Only a number's place matters here, so a chat's prefix is skipped roughly.
        next_text = below.text[below.text.find(": #") + 2 :] if ": #" in below.text else below.text
        with_number = row.text[found.start(1) : rest.indent + len(rest.text)]
        may_be_die = words.as_turn(Line(0, with_number, with_number))  # as in "#3 3 5: N3-S3"
        if found[2] in (".", ")"):
            if self._has_list or pattern(_LIST_NUMBER).match(next_text):
                return False  # one line of a numbered list, put out of play
        elif may_be_die and not is_next:
            return False
        if words.as_turn(rest):
            return True
        # Among numbered turns, a slip in one must not make a comment of it.
        following = pattern(_HASH_NUMBER).match(next_text)
        is_among = self._last_hash is not None or (
            following and 0 <= int(following[1]) - number < 2
        )
        if may_be_die or not is_among:
            return False
        has_digit = bool(re.search("[0-9]", rest.text))
        return (is_next and has_digit) or words.is_log_line(rest) or words.holds_turn(rest.text)
