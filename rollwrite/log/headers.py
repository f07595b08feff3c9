"""Several keys on one line, and keys in one row with their values in the next."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from rollwrite.log.lines import Line, fold, pattern, plain, unquoted
from rollwrite.log.marks import without_marks
from rollwrite.log.vocabulary import GAME_KEYS, Key, Vocabulary

_MOST_KEYS = 100
# Columns that people add beside ours.
_OTHER_HEADINGS = frozenset(
    {"class", "klasa", "table", "stol", "round", "runda", "school", "szkola", "lp", "nr", "no"}
)


class Part(Struct):
    line: Line
    key: Key | None
    is_guess: bool = False  # no colon shows that its first word is a key


def parts(line: Line, words: Vocabulary, is_spec: Callable[[str], bool]) -> list[Part]:
    """The line cut before each further key, so that no value swallows one."""
    text = line.text
    keys = [key for key, _ in zip(words.keys_in(text), range(_MOST_KEYS), strict=False)]
    first = keys.pop(0) if keys and keys[0].start == 0 else None
    result = [Part(line, first)]
    current = first
    for index, key in enumerate(keys):
        if current and current.kind == "note" and (current.has_colon or current.ends_cell):
            break
        if fold(text[key.start : key.end]) in words.names:
            continue
        start = current.start if current else 0
        head = _trimmed(line.part(start, key.start))
        before = text[start + len(head.text) : key.start]
        ends = [later.start for later in keys[index + 1 : index + 2]]
        values = [_trimmed(line.part(key.value, end)).text for end in (*ends, len(text))]
        values = [value.rstrip(".!?)") for value in values]
        starts_cell = any(border in before for border in ";\t") or before.endswith((",", ",  "))
        is_plain = key.has_colon or (starts_cell and (key.ends_cell or key.end == len(text)))
        if key.kind == "game":
            is_key = any(map(is_spec, (v for v in values if 0 < len(v) < 400))) or (
                is_plain and key.word in GAME_KEYS and bool(current) and not values[0][:1].isdigit()
            )
        else:
            is_key = is_plain or (bool(before) and any(words.has_value(key, v) for v in values))
        if is_key and head.text and _may_end(head, current, key, before, words):
            result[-1].line = head
            rest = line.part(key.start, -1 if "(" in before and text.endswith(")") else None)
            is_sure = key.has_colon or (is_plain and not (current and current.has_colon))
            result.append(Part(rest, words.first_key(rest.text), not is_sure))
            current = key
    return result


def _trimmed(line: Line) -> Line:
    """Without what people put between two keys."""
    text = line.text.rstrip(" \t,;|(/·•")
    return line.part(0, len(text[:-1].rstrip(" ") if text.endswith(" -") else text))


def _may_end(head: Line, own: Key | None, key: Key, before: str, words: Vocabulary) -> bool:
    """Whether an item can end here, before `key`."""
    if own and own.value >= key.start:  # as in "player:,date:", unlike "total score: 9"
        has_value = key.has_colon or (key.value > key.end and key.ends_cell)
        return (own.has_colon or own.ends_cell) and (has_value or before.strip(" ") not in ",;\t")
    if own and (own.has_colon or own.ends_cell or own.kind == "game"):
        return True
    if words.is_item(without_marks(head, words)):
        return key.has_colon or bool(own) or before != " "
    # After a title. In "Best player: Ola" the word is no key of ours.
    set_apart = before != " " or not head.text[-1].isalpha()
    is_capital = head.raw[head.indent + key.start - (own.start if own else 0)].isupper()
    return key.kind != "own" and (set_apart or (is_capital and key.word != "name"))


class KeyRow(Struct):
    border: str
    headings: list[str]  # for each column
    has_colon: bool


def key_row(line: Line, words: Vocabulary) -> KeyRow | None:
    """If the line is nothing but keys, each in a cell."""
    if len(line.text) > 400 or pattern("[0-9]").search(line.text):
        return None
    border = next((border for border in "\t;," if border in line.text), "")
    before = line.raw[: line.indent].count(border) if border else 0
    cells = [cell.strip(" :.") for cell in (line.text.split(border) if border else [line.text])]
    filled = [plain(cell) for cell in cells if cell]
    known = [cell for cell in filled if cell in words.keys and cell not in words.names]
    if len(filled) == 1:
        is_row = bool(known)
    elif len(known) < 2:
        is_row = bool(known) and all(
            cell in _OTHER_HEADINGS for cell in filled if cell not in known
        )
    else:  # in "player,Ola,date" no two keys are neighbours
        is_row = ":" not in line.text and all(plain(cell) in known for cell in cells[:2])
        is_row = is_row or all(cell in known or cell in _OTHER_HEADINGS for cell in filled)
    return KeyRow(border, [""] * before + cells, ":" in line.text) if is_row else None


def values_below(row: KeyRow, number: int, raw: str) -> Iterator[tuple[str, Line]]:
    """Each heading with the cell below it, if that holds something. The last takes the rest."""
    border = row.border or "\0"
    cell = pattern(rf' *+"(?:[^"]|"")*+" *+(?={border}|$)|[^{border}]*+')
    text, start = unquoted(raw), 0
    for index, heading in enumerate(row.headings, 1):
        found = cell.match(raw, start)
        end = found.end() if found and index < len(row.headings) else len(raw)
        value = text[start:end].rstrip(" \t,;")
        if value:
            indent = len(value) - len(value.lstrip(" \t,;"))
            yield heading, Line(number, value[indent:], raw, start + indent)
        start = end + 1
