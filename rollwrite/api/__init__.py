"""The public Python API. Every refusal is a `RollwriteError`."""

from rollwrite.api.checking import check, check_text, draw, league, review
from rollwrite.api.printing import PrintOptions, booklet, build
from rollwrite.api.results import League, Par, Printed, Problem, Result, Spec
from rollwrite.api.specs import generate, load_spec, simulate, solve
from rollwrite.core.errors import RollwriteError

__all__ = [
    "League",
    "Par",
    "PrintOptions",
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
