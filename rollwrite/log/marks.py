"""Numbers in front of a turn and marks after it, where only the game can tell them from play."""

from collections.abc import Callable

from rollwrite.log.lines import Line, clean_line, fold, pattern
from rollwrite.log.vocabulary import Vocabulary

_HASH = (
    r"[ \t,;]*+(?:[-*•] *+)?#([0-9]{1,6}+)"
    r"(?:([.):…]++|[ \t]++-(?= ))[ \t,;]*+|[ \t,;]++|(?=[^\W\d]))"
)
_NUMBER = (
    r"(?:(?:turn|move|roll|no|nr|ruch|rzut|tura|kolejka)\.? *+#?([0-9]{1,6})[ \t,;.:)-]++"
    r"|\[([0-9]{1,6})\]|([0-9]{1,5})(?: *+([,;\t]|$)|(?::|/| ++[-|]|-) ))[ \t,;]*+"
)
_LISTED = r"[ \t]*+[0-9]{1,6}[.)] "


def without_marks(line: Line, words: Vocabulary) -> Line:
    """Without a final `.`, `!` or `?`, unless that is part of a name or of a cell's error."""
    if line.text[-1:] not in (".", "!", "?", "…"):
        return line
    text = line.text.rstrip(".!?…, \t;")
    if not (text[-1:].isalnum() or text.endswith((")", "]"))) or "#" in text:
        return line
    # In "red 4;?" the mark stands for something that is missing.
    if line.text[len(text) :].strip(" ")[0] in ",;\t":
        return line
    for end in range(min(len(line.text), len(text) + 3), len(text), -1):
        if fold(line.text[:end]).endswith(tuple(words.names)):
            return line.part(0, end)
    return line.part(0, len(text))


class Numbering:
    """`next_text` looks at the next line that is not blank."""

    def __init__(self, next_text: Callable[[], str]) -> None:
        self._next_text = next_text
        self._last_hash: int | None = None
        self._last: int | None = None
        self._listed = False

    def restart(self) -> None:
        self._last_hash = self._last = None

    def hashed(
        self, number: int, raw: str, text: str, start: int, words: Vocabulary
    ) -> Line | None:
        """What follows `#12`, unless the line is a comment."""
        found = pattern(_HASH).match(text, start)
        if not found:
            return None
        line = clean_line(number, raw, text, found.end())
        own = int(found[1])
        whole = Line(0, text[found.start(1) : line.indent + len(line.text)], raw)
        is_commented = words.is_turn(without_marks(whole, words))  # the number is one of its dice
        if found[2] in (".", ")"):
            if self._listed or pattern(_LISTED).match(self._next_text()):
                return None  # one line of a numbered list, put out of play
        elif is_commented and self._last_hash != own - 1:
            return None
        bare = without_marks(line, words)
        if not words.is_turn(bare) and (is_commented or not self._is_in_run(own, bare, words)):
            return None
        self._last_hash = own
        return line

    def _is_in_run(self, own: int, line: Line, words: Vocabulary) -> bool:
        """Among numbered turns, a slip in one must not make a comment of it."""
        following = pattern(_HASH).match(self._next_text())
        if self._last_hash is None and not (following and int(following[1]) in (own, own + 1)):
            return False
        is_next = self._last_hash == own - 1 and pattern("[0-9]").search(line.text)
        return bool(is_next) or words.is_item(line) or words.holds_turn(line.text)

    def is_hashed_play(self, text: str, start: int, words: Vocabulary) -> bool:
        """Whether a comment may have been meant as a numbered turn."""
        found = pattern(r"[ \t,;]*+# ?([0-9]{1,6})[.):]?[ \t,;]++").match(text, start)
        if not found or words.is_turn(clean_line(0, text, text, found.start(1))):
            return False
        line = clean_line(0, text, text, found.end())
        return words.is_item(line) or words.holds_turn(line.text)

    def may_count(self, line: Line) -> bool:
        """Whether how this line is read can depend on the numbers of others."""
        if line.indent and not self._listed and pattern(_LISTED).match(line.raw):
            self._listed = True
        is_worded = line.text[:2].lower() in ("tu", "mo", "ro", "no", "nr", "ru", "rz", "ko")
        return (is_worded or not line.text[:1].isalpha()) and bool(
            pattern(_NUMBER).match(line.text)
        )

    def unnumbered(self, line: Line, words: Vocabulary) -> Line:
        """Without a number in a cell of its own, or as in `Turn 3:`."""
        found = pattern(_NUMBER).match(line.text)
        if not found:
            return line
        own = int(found[1] or found[2] or found[3])
        rest = line.part(found.end())
        in_step = self._last == own - 1
        if not rest.text:
            is_number = in_step and found[4] is not None  # a row that was numbered and left empty
        elif words.is_turn(without_marks(line, words)):
            # In a numbered column, "4;3;5;N3-E5" lacks a die.
            is_number = in_step and found[4] is not None
        elif words.is_turn(without_marks(rest, words)):
            # "55: N3-E5" may be dice with one missing.
            in_cell = found[4] is not None and own < 100
            has_dice = rest.text[0].isdecimal() or ":" in rest.text
            is_number = in_step or own == 1 or not found[3] or in_cell or (has_dice and own < 1000)
        else:
            is_number = not rest.text[0].isdecimal() and words.first_key(rest.text) is not None
            is_number = words.is_item(rest) if is_number else in_step and words.is_play(rest)
        if not is_number:
            return line
        self._last = own
        return rest
