"""`rollwrite solve`."""

import json
from typing import Any

import click

from rollwrite.bulls.review.answers import solve
from rollwrite.bulls.rules.solutions import BUDGET
from rollwrite.cli import console, options
from rollwrite.cli.command import Command, Misuse, Whole
from rollwrite.games import bulls_spec
from rollwrite.language import Message
from rollwrite.page.output import writable_format
from rollwrite.printing import solve as job
from rollwrite.printing.options import PRINT_OPTIONS

_FOR_THE_PICTURE = ("paper", "orientation", "margin", "ink_saver", "font", "dpi")


@click.command("solve", cls=Command)
@click.argument("reference", metavar="SPEC")
@click.option("--json", "as_json", is_flag=True)
@click.option("--draw", "picture", metavar="FILE")
@click.option("--budget", type=Whole(1), default=BUDGET, metavar="STEPS")
@options.flags(option for option in PRINT_OPTIONS if option.name in _FOR_THE_PICTURE)
def command(reference: str, as_json: bool, picture: str | None, budget: int, **flags: Any) -> None:
    spec, language = bulls_spec(options.load(reference), "solve"), console.language()
    if picture is None and (given := [name for name, value in flags.items() if value is not None]):
        raise Misuse(Message("solve.needs_draw", flag="--" + given[0].replace("_", "-")))
    printing = options.take_printing(flags)
    console.will_write(picture)
    kind = "" if picture is None else writable_format(picture)
    if kind:
        printing.setup(spec, kind)
        options.note_unused_dpi(printing, kind)
    with console.progress_bar() as progress:
        solved = solve(spec, budget, progress=progress)
    if note := job.note_on_rolled(solved):
        console.note(note)
    if as_json:
        for field in solved.fields:
            console.say(json.dumps(field.as_json(language)))
    else:
        for line in job.lines(solved, language):
            console.say(line)
    if picture:
        console.deliver(job.draw(spec, solved, kind, printing), picture, as_json)
