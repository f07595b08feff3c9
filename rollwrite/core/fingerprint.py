"""The six characters that pin a spec file's rules in a `game:` line, as in `club.toml XXV4RX`.

Users have them on paper and in logs, so the same rules must always give the same ones.
"""

import json
import re
from typing import Any

from rollwrite.core.letters import ALPHABET, check_letters

_LENGTH = 5  # and a check letter, which tells a slip of the pen from a change of the rules
_AFTER_TOML = re.compile(r"(?is)(.+\.toml)[\s,;(-]*+([a-z0-9][a-z0-9\s-]{2,12})\)?")


def fingerprint_of(game: str, rules: dict[str, Any], standard: dict[str, Any]) -> str:
    """Hash the rules that differ from the standard game's, so new defaults change no hash."""
    import hashlib

    text = json.dumps([game, differences(rules, standard)], sort_keys=True, separators=(",", ":"))
    number = int.from_bytes(hashlib.sha256(text.encode()).digest())
    base = len(ALPHABET)
    letters = "".join(ALPHABET[number // base**place % base] for place in range(_LENGTH))
    return letters + check_letters(letters)[0]


def differences(data: dict[str, Any], standard: dict[str, Any]) -> dict[str, Any]:
    """Return the keys whose values are not the standard ones, table by table."""
    return {
        key: differences(value, standard.get(key, {})) if isinstance(value, dict) else value
        for key, value in data.items()
        if value != standard.get(key)
    }


def split_fingerprint(reference: str) -> tuple[str, str]:
    """Split a reference into the file's name and the fingerprint after it, in capitals."""
    if found := _AFTER_TOML.fullmatch(reference.strip()):
        return found[1], re.sub(r"[\s-]", "", found[2]).upper()
    name, _, last = reference.strip().rpartition(" ")  # as in "club.txt XXV4RX"
    is_pinned = "." in name and is_fingerprint(last.upper())
    return (name.rstrip(), last.upper()) if is_pinned else (reference, "")


def is_fingerprint(text: str) -> bool:
    """Say whether this has a fingerprint's form and the right check letter."""
    is_spelt = len(text) == _LENGTH + 1 and set(text) <= set(ALPHABET)
    return is_spelt and check_letters(text[:-1])[0] == text[-1]
