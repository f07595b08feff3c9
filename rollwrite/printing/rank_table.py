"""Putting a rank table into a spec that someone wrote. The rest of its text stays as it is."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rollwrite.core.decoding import TextFile, decode
from rollwrite.core.errors import RollwriteError
from rollwrite.core.tomlfile import TomlFile
from rollwrite.language import Listed, Message

Ranks = Sequence[tuple[int, str]]
_KEY = "from"
_KEY_AND_NUMBER = rf"({_KEY}[^=]*=[^-+0-9]*)[-+]?[0-9][0-9A-Fa-f_xo]*"


def with_ranks(content: bytes, path: str, ranks: Ranks) -> bytes:
    """Return a spec's file with these ranks, after checking that nothing else changed."""
    file = TomlFile.parse(content, path)
    saved = decode(content, path)
    wanted = file.data | {"ranks": [{_KEY: lowest, "name": name} for lowest, name in ranks]}
    if "ranks" in file.data:
        edited = _renumbered(saved.text, file, ranks)
    else:
        edited = saved.text + _appended(saved, ranks)
    result = edited.encode(saved.encoding, "replace")
    with suppress(RollwriteError):
        if TomlFile.parse(result, path).data == wanted:
            return result
    table = Listed((f"{name} {lowest}" for lowest, name in ranks), ",")
    raise RollwriteError(Message("simulate.cannot_edit", ranks=table), path)


def _renumbered(text: str, file: TomlFile, ranks: Ranks) -> str:
    lines, as_read = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", text), file.text.split("\n")
    for index, (lowest, _) in enumerate(ranks[: len(file.data["ranks"])]):
        if file.data["ranks"][index].get(_KEY) == lowest:
            continue
        place = file.error(("ranks", index, _KEY), "")
        row, column = (place.line or 1) - 1, (place.column or 1) - 1
        # Columns differ between the two readings, but not how often the key came before.
        *before, rest = re.split(
            f"(?={_KEY})", lines[row], maxsplit=as_read[row].count(_KEY, 0, column) + 1
        )
        lines[row] = "".join(before) + re.sub(_KEY_AND_NUMBER, rf"\g<1>{lowest}", rest, count=1)
    return "".join(lines)


def _appended(saved: TextFile, ranks: Ranks) -> str:
    def is_plain(letter: str) -> bool:
        """A code page was only guessed, so nothing but ASCII is written in it."""
        return letter.isprintable() and (letter.isascii() or not saved.is_guess)

    def quoted(name: str) -> str:
        letters = (c if is_plain(c) and c not in '"\\' else f"\\U{ord(c):08X}" for c in name)
        return f'"{"".join(letters)}"'

    tables = "".join(f"\n[[ranks]]\n{_KEY} = {low}\nname = {quoted(name)}\n" for low, name in ranks)
    line_end = re.search(r"\r\n?|\n", saved.text)
    tables = tables if saved.text.endswith(("\r", "\n")) else f"\n{tables}"
    return tables.replace("\n", line_end[0] if line_end else "\n")
