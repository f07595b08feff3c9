"""A log's text, under the `game:` line that leads from where it is saved to its spec."""

import os
from collections.abc import Iterable

from msgspec.structs import replace

from rollwrite.core.model import Spec
from rollwrite.language import ENGLISH, Language


def log_text(spec: Spec, output: str, lines: Iterable[str], language: Language = ENGLISH) -> str:
    key = "gra" if language.code == "pl" else "game"
    return "\n".join([f"{key}: {_reference_from(spec, output)}", *lines, ""])


def _reference_from(spec: Spec, output: str) -> str:
    """How a file written to `output` names this spec."""
    origin = spec.origin
    if origin.path:
        origin = replace(origin, reference=path_from(origin.path, output))
    return origin.pinned


def path_from(path: str, output: str) -> str:
    try:
        path = os.path.relpath(path, os.path.dirname(os.path.abspath(output)))
    except ValueError:  # on another Windows drive
        path = os.path.abspath(path)
    return path.replace(os.sep, "/")
