"""Which language the command speaks."""

import os
import re
import sys
from collections.abc import Sequence

from rollwrite.cli import console
from rollwrite.language import built_in, languages


def choose_language(arguments: Sequence[str]) -> None:
    """`--lang`, then ROLLWRITE_LANG, then the system's for a person and English for a pipe."""
    if sys.stdout.isatty() and (code := _system_language()) in languages():
        console.speak(built_in(code), asked_for=False)
    if name := _flag(arguments) or os.environ.get("ROLLWRITE_LANG", "").strip():
        from rollwrite.core.language_file import load_language

        console.speak(load_language(name), asked_for=True)


def _flag(arguments: Sequence[str]) -> str:
    name = ""
    for before, argument in zip(["", *arguments], arguments, strict=False):
        if before == "--":
            break
        if before == "--lang":
            name = argument
        elif argument.startswith("--lang="):
            name = argument.partition("=")[2]
    return name


def _system_language() -> str:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, settings), "")
    if setting and not re.match(r"(?:C|POSIX)\b", setting):
        setting = os.environ.get("LANGUAGE") or setting
    if not setting and sys.platform == "win32":
        import ctypes
        import locale

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return re.split("[-_.:@]", setting)[0].lower()
