"""Print pen-and-paper games, and check how they were played.

The names in `__all__` are the public API. Everything in the subpackages is internal.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollwrite.api import (
        League,
        Par,
        Printed,
        Problem,
        Result,
        Spec,
        booklet,
        build,
        check,
        check_text,
        draw,
        generate,
        league,
        load_spec,
        review,
        simulate,
        solve,
    )
    from rollwrite.core.errors import RollwriteError

__version__ = "1.0.0"
__all__ = [
    "League",
    "Par",
    "Printed",
    "Problem",
    "Result",
    "RollwriteError",
    "Spec",
    "booklet",
    "build",
    "check",
    "check_text",
    "draw",
    "generate",
    "league",
    "load_spec",
    "review",
    "simulate",
    "solve",
]


def __getattr__(name: str) -> object:
    """Load the API on first use, so that a command pays only for its own job."""
    if name not in __all__:
        raise AttributeError(f"module 'rollwrite' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("rollwrite.api"), name)
