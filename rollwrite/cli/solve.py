"""`rollwrite solve`."""

import json

import click

from rollwrite.bulls.variants.solver import BUDGET, Solution, solve
from rollwrite.cli import console, options
from rollwrite.core.errors import RollwriteError
from rollwrite.core.phrases import counted, listed, printable
from rollwrite.jobs.variants import as_sheet


@click.command("solve", short_help="Find each field's par: the fewest fences that pen every bull.")
@click.argument("reference", metavar="SPEC")
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each field.")
@click.option(
    "--budget",
    type=click.IntRange(1),
    default=BUDGET,
    metavar="STEPS",
    help=f"Search steps for a field, before settling for the best so far. [default: {BUDGET}]",
)
def command(reference: str, as_json: bool, budget: int) -> None:
    """Find each field's par: the fewest fences that pen every bull, with no post used twice.

    SPEC is a generated sheet's code, or a spec whose bulls are fixed.

    \b
    Example:
      rollwrite solve little-calves
    """
    sheet = as_sheet(options.load(reference), "solve")
    rolled = [field.name for field in sheet.fields if not field.fixed_bulls]
    message = (
        f"The player rolls the bulls of field{'s' * (len(rolled) > 1)} {listed(rolled)}, so there "
        "is no one par. Fix them in "
        'the spec, as in bulls = [[2, 3], [4, 4]], or solve a code from "rollwrite generate".'
    )
    if len(rolled) == len(sheet.fields):
        raise RollwriteError(message)
    if rolled:
        console.tell(f"note: {message}")
    for field in sheet.fields:
        solution = solve(field, sheet.rules, budget)
        if as_json:
            console.say(json.dumps({"name": field.name, **solution.as_json()}))
        else:
            console.say(
                printable(f"Field {field.name}: {_describe(solution, field.name in rolled)}")
            )
    if not as_json:
        console.say("Par uses no post twice. Pairs and triples do, so a lucky roll can beat par.")


def _describe(solution: Solution, rolled: bool) -> str:
    fences = " ".join(map(str, solution.fences))
    if rolled or (solution.proven and not fences):
        return f"no par. {solution.reason}"
    if solution.proven:
        return f"par {solution.par}: {fences}"
    found = (
        f"{counted(len(solution.fences), 'fence')} will do: {fences}"
        if fences
        else "no answer was found"
    )
    return f"not proven; {found}. {solution.reason} Raise --budget to search on."
