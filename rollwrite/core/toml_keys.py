"""Where each key stands in a TOML text, which tomllib does not keep."""

import re
from collections.abc import Iterator

Keys = tuple[str | int, ...]

# A string that is never closed matches too, or each later quote would start the search anew.
STRING = (
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?'
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?"
)
_TOKEN = rf"""#[^\n]*|{STRING}|[\[\]{{}},=\n]|[^\s\[\]{{}},=#"']+"""


def key_offsets(text: str) -> Iterator[tuple[Keys, int]]:
    """Yield the offset of each table, key and list item in valid TOML. tomllib keeps none."""
    table: Keys = ()
    repeats: dict[Keys, int] = {}
    brackets: list[tuple[Keys, int | None]] = []  # each with the items seen, if it is a list
    value: Keys = ()
    key, start, in_value = "", 0, False
    for found in re.finditer(_TOKEN, text, re.DOTALL):
        token = found[0]
        if token[0] == "#" or (token == "\n" and brackets):
            continue
        if token == "\n":
            if key:
                table = _key_parts(key.strip("[]"))
                if key.startswith("[["):
                    repeats[table] = repeats.get(table, -1) + 1
                    table = (*table, repeats[table])
                yield table, start
            key, in_value = "", False
        elif token in "]}" and brackets:
            brackets.pop()
            in_value = True
        elif token == "," and brackets:
            in_value = brackets[-1][1] is not None
        elif token == "=":
            value = (brackets[-1][0] if brackets else table) + _key_parts(key)
            yield value, start
            key, in_value = "", True
        elif not in_value:
            key, start = key + token, start if key else found.start()
        else:
            if brackets and (seen := brackets[-1][1]) is not None:
                value = (*brackets[-1][0], seen)
                brackets[-1] = (brackets[-1][0], seen + 1)
                yield value, found.start()
            if token in "[{":
                brackets.append((value, 0 if token == "[" else None))
                in_value = token == "["


def _key_parts(key: str) -> Keys:
    return tuple(part.strip("\"'") for part in re.findall(r""""[^"]*"|'[^']*'|[^.]+""", key))
