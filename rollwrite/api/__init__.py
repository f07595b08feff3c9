"""The public Python API, which `rollwrite.__all__` lists. Every refusal is a `RollwriteError`."""

# ruff: noqa: F401

from rollwrite.api.checking import check, check_text, draw, league, review
from rollwrite.api.printing import PrintOptions, booklet, build
from rollwrite.api.results import League, Par, Printed, Problem, Result, Spec
from rollwrite.api.specs import generate, load_spec, simulate, solve
from rollwrite.core.errors import RollwriteError
