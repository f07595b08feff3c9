"""Loading, making and weighing specs."""

from collections.abc import Sequence
from typing import Any, Literal

from rollwrite.api import arguments
from rollwrite.api.arguments import StrPath, optional, whole, wholes
from rollwrite.api.results import Par, Spec
from rollwrite.core import model
from rollwrite.core.chance import fresh_seed
from rollwrite.engine.simulation.running import BOTS
from rollwrite.engine.variants import Request
from rollwrite.games import STANDARD
from rollwrite.language import Message
from rollwrite.printing import generate as generator
from rollwrite.printing import simulate as simulator
from rollwrite.printing import solve as solver


def load_spec(spec: StrPath) -> Spec:
    """A template's name, the path of a TOML file, a sheet's code, or a spec's `reference`."""
    return _public(arguments.spec("spec", spec))


def generate(
    spec: Spec | StrPath = STANDARD,
    *,
    seed: str | int | None = None,
    count: int = 1,
    bulls: Sequence[int] | int | None = None,
    die: int | None = None,
    size: tuple[int, int] | None = None,
    ponds: int | None = None,
    missing_posts: int | None = None,
    difficulty: Literal["easy", "medium", "hard", "any"] | None = None,
    symmetry: Literal["none", "any", "mirror", "turn"] | bool = "none",
    rolls: str | int | None = None,
) -> list[Spec]:
    """New sheets, as `rollwrite generate` makes them. Each one's `reference` is its code."""
    request = Request(
        _seed(seed),
        whole("count", count),
        optional(wholes, "bulls", bulls),
        optional(whole, "die", die),
        optional(_size, "size", size),
        optional(whole, "ponds", ponds),
        optional(whole, "missing_posts", missing_posts),
        None if difficulty is None else str(difficulty).lower(),
        ("none", "any")[symmetry] if isinstance(symmetry, bool) else str(symmetry).lower(),
        optional(arguments.seed, "rolls", rolls),
    )
    chosen = arguments.spec("spec", spec)
    run, command = generator.generate(chosen, request), generator.command_for(chosen, request)
    return [_public(sheet, *map(str, run.notes), command=command) for sheet in run.sheets]


def solve(spec: Spec | StrPath) -> list[Par]:
    """The par of each field of a sheet whose bulls are fixed, and its best play if it has rolls."""
    return [
        Par(
            field.name,
            field.par,
            field.fences,
            field.proven,
            str(field.reason) if field.reason else None,
            field.best.as_json() if field.best else None,
        )
        for field in solver.solve(arguments.spec("spec", spec), rate=False).fields
    ]


def simulate(
    spec: Spec | StrPath,
    *,
    games: int = 1000,
    seed: str | int | None = None,
    bot: Literal["greedy", "strong"] = "greedy",
) -> dict[str, Any]:
    """The object that `rollwrite simulate --json` prints."""
    chosen, player = arguments.spec("spec", spec), arguments.choice("bot", bot, BOTS)
    return simulator.simulate(chosen, whole("games", games), _seed(seed), player).as_json()


def _seed(seed: object) -> str:
    return fresh_seed() if seed is None else arguments.seed("seed", seed).strip()


def _size(name: str, size: object) -> tuple[int, int]:
    lengths = wholes(name, size)
    if len(lengths) not in (1, 2):
        raise arguments.refusal(name, size, Message("spec.rows_columns"))
    return lengths[0], lengths[-1]


def _public(spec: model.Spec, *notes: str, command: str = "") -> Spec:
    warnings = (*map(str, spec.origin.warnings), *notes)
    return Spec(spec.game, spec.title, spec.origin.pinned, warnings, spec, command)
