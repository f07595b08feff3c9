"""Putting a rank table into a spec that someone wrote. Every other byte stays as it is."""

import re
from collections.abc import Callable, Iterator, Sequence

from rollwrite.core.decoding import editable
from rollwrite.core.errors import RollwriteError
from rollwrite.core.tomlfile import TomlFile
from rollwrite.language import Listed, Message

Ranks = Sequence[tuple[int, str]]
_KEY = "from"
_KEY_AND_NUMBER = rf"({_KEY}[^=]*=[^-+0-9]*)[-+]?[0-9][0-9A-Fa-f_xo]*"


def with_ranks(content: bytes, path: str, ranks: Ranks) -> bytes:
    """The result is read back, and refused unless the ranks are all that changed."""
    file = TomlFile.parse(content, path)
    # Latin-1 gives every byte back, so a wrong guess at a code page can do no harm.
    guess = editable(content, path).encoding
    codec = guess if guess.startswith(("utf-16", "utf-32")) else "latin-1"
    text = content.decode(codec, "surrogatepass")
    wanted = file.data | {"ranks": [{_KEY: lowest, "name": name} for lowest, name in ranks]}
    for edited in _edits(text, file, ranks, guess, codec):
        result = edited.encode(codec, "surrogatepass")
        try:
            if TomlFile.parse(result, path).data == wanted:
                return result
        except RollwriteError:
            continue
    table = Listed((f"{name} {lowest}" for lowest, name in ranks), ",")
    raise RollwriteError(Message("simulate.cannot_edit", ranks=table), path)


def _edits(text: str, file: TomlFile, ranks: Ranks, encoding: str, codec: str) -> Iterator[str]:
    if "ranks" in file.data:
        yield _renumbered(text, file, ranks)
        return
    if encoding.startswith("utf"):
        tables = _appended(text, ranks, str.isprintable)
        yield text + tables.encode(encoding).decode(codec)
    yield text + _appended(text, ranks, lambda letter: " " <= letter <= "~")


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


def _appended(text: str, ranks: Ranks, is_plain: Callable[[str], bool]) -> str:
    def quoted(name: str) -> str:
        letters = (c if is_plain(c) and c not in '"\\' else f"\\U{ord(c):08X}" for c in name)
        return f'"{"".join(letters)}"'

    tables = "".join(f"\n[[ranks]]\n{_KEY} = {low}\nname = {quoted(name)}\n" for low, name in ranks)
    line_end = re.search(r"\r\n?|\n", text)
    tables = tables if text.endswith(("\r", "\n")) else f"\n{tables}"
    return tables.replace("\n", line_end[0] if line_end else "\n")
