"""Which files of a folder hold games."""

import csv
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from rollwrite.bulls.photo.vision.formats import PICTURE_ENDINGS
from rollwrite.core.decoding import decode
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import failure, identity, open_to_read
from rollwrite.core.worksheets import is_workbook, worksheets
from rollwrite.language import Message, Text, first_few
from rollwrite.language.catalogue import built_in, languages
from rollwrite.log.lines import LONGEST_LINE
from rollwrite.page.output import is_ours
from rollwrite.scoring.round import natural_order
from rollwrite.scoring.tables import headings

# What systems and office programs leave behind, which no user put there.
_LITTER = r"(?i)(?:\._|\.~|~\$|\.trashed-).*|thumbs\.db|desktop\.ini|icon\r|__macosx|.*\.aae"
_HIDDEN = rf"(?i)[.~](?!.*\.(?:{PICTURE_ENDINGS}|log|txt|csv|xlsx|ods)$).*"
_NO_GAME = r"(?i).*\.(?:toml|json|svg|dxf|ttf|mov|mp4|kept[0-9]*)"
_LARGEST_TABLE = 50_000_000


def games_in(folder: str, tell: Callable[[Text], None], class_list: str | None = None) -> list[str]:
    """In the order of their names, with 9 before 10. Folders inside are not opened."""
    try:
        # iCloud leaves `.NAME.icloud` in the place of a file that it has not downloaded.
        listed = {re.sub(r"^\.(.+)\.icloud$", r"\1", name) for name in os.listdir(folder)}
    except OSError as error:
        raise RollwriteError(failure("read", "", error).reason, folder) from None
    names = [n for n in listed if not is_litter(n)]
    games = []
    others: dict[str, list[str]] = defaultdict(list)  # by the key of their note
    for name in sorted(names, key=natural_order):
        path = os.path.join(folder, name)
        is_list = class_list is not None and identity(path) == identity(class_list)
        is_file = os.path.isfile(path) or not os.path.exists(path)  # then it is refused in its turn
        if is_file and not (is_list or holds_no_game(path)):
            games.append(path)
        else:
            others["inner_folders" if os.path.isdir(path) else "passed_over"].append(name)
    for key, left in others.items():
        shown = first_few(left, 8)
        tell(Message(f"inputs.{key}", folder=folder, names=shown))
    if not games:
        raise RollwriteError(Message("inputs.empty_folder"), folder)
    return games


def is_litter(name: str) -> bool:
    """Whether a system or an office program left this file, and no user."""
    return bool(re.fullmatch(_LITTER, name) or re.fullmatch(_HIDDEN, name))


def holds_no_game(path: str) -> bool:
    """Whether a folder's file is passed over: by its ending, or since rollwrite wrote it."""
    return bool(re.fullmatch(_NO_GAME, os.path.basename(path))) or _is_ours(path)


def _is_ours(path: str) -> bool:
    """A blank sheet, which would be scored as a game in which nobody drew, or a table."""
    kind = os.path.splitext(path)[1][1:].lower()
    if kind not in ("pdf", "png", "csv", "xlsx"):
        return False
    try:
        with open_to_read(path, is_input=False) as file:
            if kind in ("pdf", "png"):
                return is_ours(file)
            return _is_table_of_places(file.read(_LARGEST_TABLE), path)
    except (RollwriteError, OSError, csv.Error):
        return False


def _is_table_of_places(content: bytes, path: str) -> bool:
    """Told by its cells, since no mark would outlast a spreadsheet's saving."""
    if not is_workbook(content):
        lines = decode(content, path).lines(LONGEST_LINE)
        first = next(lines, "")
        return _are_places(csv.reader(chain([first], lines), delimiter=",;"[";" in first[:12]]))
    return all(_are_places(cells for _, cells in sheet.rows) for sheet in worksheets(content, path))


def _are_places(rows: Iterable[Sequence[str]]) -> bool:
    rows = (row for row in rows if any(row))
    top = tuple(next(rows, ()))
    for language in map(built_in, languages()):
        ours = headings(language)
        if top[: len(ours)] == ours or (
            top[:2] == ours[:2] and language("league.total") in top[-2:]
        ):
            return all(row[0].isdecimal() or not row[0] or _is_note(row) for row in rows)
    return False


def _is_note(row: Sequence[str]) -> bool:
    """A sentence below a table, which no line of a log looks like."""
    return not any(row[1:]) and row[0].endswith(".") and ":" not in row[0]
