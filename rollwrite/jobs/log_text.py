"""A log's text, under the `game:` line that leads from where it is saved to its spec."""

import os
from collections.abc import Iterable

from rollwrite.core.model import Spec
from rollwrite.language import ENGLISH, Language
from rollwrite.spec.templates import template_named


def log_text(spec: Spec, output: str, lines: Iterable[str], language: Language = ENGLISH) -> str:
    key = "gra" if language.code == "pl" else "game"
    return "\n".join([f"{key}: {_reference_from(spec, output)}", *lines, ""])


def _reference_from(spec: Spec, output: str) -> str:
    """How a file written to `output` names this spec."""
    path = spec.origin.path
    if not path:
        return spec.origin.reference
    relative = path_from(path, output)
    return ("./" if template_named(relative) else "") + relative


def path_from(path: str, output: str) -> str:
    try:
        path = os.path.relpath(path, os.path.dirname(os.path.abspath(output)))
    except ValueError:  # on another Windows drive
        path = os.path.abspath(path)
    return path.replace(os.sep, "/")
