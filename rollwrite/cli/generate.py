"""`rollwrite generate`."""

import json
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import click
from msgspec.structs import replace

from rollwrite.bulls.model import GAME, BullsSpec
from rollwrite.bulls.variants.difficulty import BANDS, needs_of, tightness
from rollwrite.bulls.variants.generate import Run, generate
from rollwrite.bulls.variants.request import Request
from rollwrite.bulls.variants.scatter import SYMMETRIES
from rollwrite.bulls.variants.solver import Solution
from rollwrite.cli import console, options
from rollwrite.core.chance import fresh_seed
from rollwrite.core.errors import RollwriteError
from rollwrite.core.files import check_writable, refuse_to_overwrite, write_text
from rollwrite.core.phrases import counted, printable, quoted
from rollwrite.jobs.booklet import print_booklet
from rollwrite.jobs.build import LAYOUT_FLAGS, Printing
from rollwrite.jobs.new import spec_text
from rollwrite.jobs.variants import as_sheet, solve_sheets
from rollwrite.page.output import PICTURES, format_of, refuse_too_many


def _numbers(
    pattern: str, example: str, _: object, __: object, text: str | None
) -> tuple[int, ...] | None:
    if text is None:
        return None
    if not re.fullmatch(pattern.replace("N", " *[0-9]{1,6} *"), text.lower()):
        raise click.BadParameter(f"{quoted(text)} is not understood. Write it like {example}.")
    return tuple(map(int, re.findall("[0-9]+", text)))


@click.command("generate", short_help="Make new sheets, with the bulls already placed.")
@click.argument("reference", metavar="[SPEC]", default=GAME)
@click.option(
    "-o", "--output", metavar="FILE", help="A .pdf booklet, .svg, .png, or one .toml spec."
)
@click.option(
    "--seed", metavar="S", help="Any word or number. The same seed gives the same sheets."
)
@click.option("--count", type=int, default=1, metavar="N", help="How many sheets. [default: 1]")
@click.option(
    "--bulls",
    metavar="3,4,5,6",
    callback=partial(_numbers, "N(?:[,; ]N)*", "3,4,5,6"),
    help="The bulls of each field.",
)
@click.option("--die", type=int, metavar="N", help="The dice's faces, 4 to 12.")
@click.option(
    "--size", metavar="4x6", callback=partial(_numbers, "N[x×,]N", "4x6"), help="Rows x columns."
)
@click.option("--ponds", type=int, metavar="N", help="Ponds in each field.")
@click.option("--missing-posts", type=int, metavar="N", help="Posts missing from each field.")
@click.option("--difficulty", type=click.Choice(list(BANDS), False), help="[default: medium]")
@click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES, False),
    is_flag=False,
    flag_value="any",
    default="none",
    help="Symmetrical fields: mirrored, half turned, or (alone) either.",
)
@click.option("--rolls", metavar="SEED", help="Print the same list of rolls for everyone.")
@click.option("--answers", is_flag=True, help="Add key pages, with a par solution for each field.")
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each sheet.")
@options.force
@options.cores
@options.printing
def command(
    reference: str,
    output: str | None,
    answers: bool,
    as_json: bool,
    force: bool,
    cores: int,
    **flags: Any,
) -> None:
    """Make new Raging Bulls sheets: all different, all solvable, and equally hard.

    SPEC gives the rules, the look and anything that no option changes.

    \b
    Examples:
      rollwrite generate --count 30 --difficulty easy --answers -o class.pdf
      rollwrite generate --ponds 2 --seed picnic -o picnic.toml
    """
    spec = as_sheet(options.load(reference), "generate")
    flags["seed"] = (flags["seed"] or fresh_seed()).strip()
    request = Request(**{key: flags.pop(key) for key in Request.__struct_fields__})
    printing = Printing(**flags)
    if not (output or as_json):
        output = f"{spec.origin.name}-{re.sub(r'[^A-Za-z0-9]+', '-', request.seed)[:40]}.pdf"
    as_spec = bool(output and _check_output(output, spec, request, printing, force) == "toml")
    run = generate(spec, request, cores, partial(console.progress, label="Weighing fields"))
    if run.difficulty != (request.difficulty or "medium"):
        console.tell(
            "note: There are too few medium fields of this kind, so all difficulties are used."
        )
    die, longest = run.sheets[0].rules.die, max(max(field.size) for field in run.sheets[0].fields)
    if max(longest, 4) < die:
        console.tell(
            f"note: No post is numbered above {longest}, so these dice will often force a pass. "
            f"For an easier game add --die {max(longest, 4)}, or keep the full size."
        )
    solved = solve_sheets(run.sheets if answers else [], cores)
    keys = list(console.progress(solved, len(run.sheets), "Solving")) if answers else []
    summary = (
        f"Seed {request.seed}: {counted(len(run.sheets), 'sheet')}, difficulty {run.difficulty}."
    )
    (console.tell if as_json else console.say)(printable(summary))
    if output and as_spec:
        write_text(
            output, spec_text(printing.laid_out(run.sheets[0]), output, _remark(run, request, keys))
        )
        console.wrote(output, as_json)
    elif output:
        console.announce(print_booklet(run.sheets, keys, output, printing), as_json)
    if as_json:
        for index, sheet in enumerate(run.sheets):
            facts = {"sheet": index + 1, "seed": request.seed, "difficulty": run.difficulty}
            console.say(json.dumps(facts | _as_json(sheet, keys[index] if keys else [])))
    elif len(run.sheets) == 1:
        console.say(f"Its code is {run.sheets[0].origin.reference}")


def _check_output(
    output: str, spec: BullsSpec, request: Request, printing: Printing, force: bool
) -> str:
    """Refuse now what would be refused after the work."""
    kind = format_of(output, (*PICTURES, "toml"))
    if kind == "toml":
        if request.count > 1:
            raise RollwriteError(
                "A spec holds one sheet. Leave out --count, or write a .pdf.", output
            )
        if replace(printing, **dict.fromkeys(LAYOUT_FLAGS)) != Printing():
            raise RollwriteError(
                "A spec holds no --copies, --per-page, --log-page, --font or --dpi. "
                'Give those to "rollwrite build".',
                output,
            )
        if not force:
            refuse_to_overwrite(output)
    else:
        refuse_too_many(request.count * printing.copies // printing.per_page)
    printing.press(spec, kind)
    check_writable(output)
    return kind


def _remark(run: Run, request: Request, keys: Sequence[Sequence[Solution]]) -> str:
    sheet = run.sheets[0]
    lines = [
        f"Generated from the seed {quoted(request.seed)}.",
        f"Unchanged, its code is {sheet.origin.reference}",
    ]
    for field, key in zip(sheet.fields, keys[0] if keys else [], strict=False):
        lines.append(f"An answer to field {field.name}: {' '.join(map(str, key.fences))}")
    return "\n".join(lines)


def _as_json(sheet: BullsSpec, keys: Sequence[Solution]) -> dict[str, Any]:
    fields = [
        {
            **{key: getattr(field, key) for key in field.__struct_fields__},
            "tightness": tightness(needs_of(field, sheet.rules)),
            **(keys[index].as_json() if keys else {}),
        }
        for index, field in enumerate(sheet.fields)
    ]
    ranks = [{"from": rank.lowest, "name": rank.name} for rank in sheet.ranks]
    return {"code": sheet.origin.reference, "fields": fields, "ranks": ranks}
